#pragma once

#include "widgets/common/theme.h"

#include <QLabel>

namespace sw {

/// A plain-text label whose colour has a meaning, and follows the theme.
class ToneLabel : public QLabel {
public:
    using Tone = std::function<QColor(const Colours&)>;

    explicit ToneLabel(const QString& text = {}, QWidget* parent = nullptr);

    void setTone(Tone tone);

protected:
    bool event(QEvent* event) override;

private:
    void recolour();

    Tone m_tone;
};

/// Wrapped, muted and a little smaller.
ToneLabel* makeHint(const QString& text = {});
/// The bold title of a pane.
QLabel* makeHeading(const QString& text = {});

/// One line of plain text that gives way to its neighbours, with all of it in the tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

/// A width in average characters of the widget's font.
int charactersWide(const QWidget& widget, int count);

} // namespace sw
