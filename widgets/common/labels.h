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
/// Wrapped and selectable. A long name from a file does not widen it.
ToneLabel* makeParagraph(const QString& text = {});
/// The bold title of a pane or a section, `scale` times the usual size.
ToneLabel* makeHeading(const QString& text = {}, double scale = 1);

/// One line of plain text that gives way to its neighbours, with all of it in the tooltip.
class ElidedLabel : public ToneLabel {
public:
    explicit ElidedLabel(Qt::TextElideMode mode = Qt::ElideRight) : m_mode(mode) {}

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

/// A width in average characters of the widget's font.
int charactersWide(const QWidget& widget, int count);

QFont scaledFont(double scale, bool isBold = false);
/// For keys, values and commands.
QFont fixedFont();
/// The margin of a page. Half of it parts related controls.
int pageMargin();

} // namespace sw
