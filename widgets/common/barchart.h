#pragma once

#include "core/evidence/statistics/inspection.h"

#include <QWidget>

namespace sw {

/// Upright bars, each with a tooltip.
class BarChart : public QWidget {
    Q_OBJECT

public:
    explicit BarChart(QWidget* parent = nullptr);

    /// The heights are logarithmic, so that rare outliers show. `withAxis` adds the ends of the range.
    void showHistogram(const Histogram& histogram, bool withAxis);
    /// `taps` is as `tapsOf` gives it, one for each magnitude.
    void showTaps(const std::vector<double>& magnitudes, const std::vector<Json>& taps);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Bar {
        double height = 0;
        QString label;
        QString tooltip;
    };

    void setBars(std::vector<Bar> bars, const QString& leftEnd = {}, const QString& rightEnd = {});

    std::vector<Bar> m_bars;
    QString m_leftEnd;
    QString m_rightEnd;
};

} // namespace sw
