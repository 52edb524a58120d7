#pragma once

#include "core/inference/overview/legend.h"

#include <QWidget>

namespace sw {

class ToneLabel;

/// One large number, with its name above and its origin below.
class FigureTile : public QWidget {
public:
    explicit FigureTile(QWidget* parent = nullptr);

    void setFigure(const LabelledFigure& labelled);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ToneLabel* m_label;
    ToneLabel* m_value;
    ToneLabel* m_origin;
};

} // namespace sw
