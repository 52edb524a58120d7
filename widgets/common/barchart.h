#pragma once

#include <QString>
#include <QWidget>

class QPainter;

namespace sw {

/// Upright bars with a scale, each with a tooltip.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        double height = 0;
        QString label;
        QString tooltip;
        /// Drawn in grey beside it.
        std::optional<double> before;
        bool isFaulty = false;
    };

    /// On the upright scale `at` is a height; on the level one, a share of the width.
    struct Tick {
        double at = 0;
        QString label;
    };

    explicit BarChart(QWidget* parent = nullptr);

    /// Round steps from zero to the tallest bar, with labels that are `factor` times the height.
    static std::vector<Tick> ticksFor(const std::vector<Bar>& bars, double factor = 1, const QString& unit = {});
    /// Without `across`, the bars' own labels are written under them.
    void setBars(std::vector<Bar> bars, std::vector<Tick> upwards, std::vector<Tick> across = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF plot() const;
    void paintLabelsAcross(QPainter& painter) const;

    std::vector<Bar> m_bars;
    std::vector<Tick> m_upwards;
    std::vector<Tick> m_across;
};

} // namespace sw
