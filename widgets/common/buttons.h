#pragma once

#include "widgets/common/icons.h"

#include <QButtonGroup>
#include <QPushButton>
#include <QString>
#include <QToolButton>
#include <QWidget>

class QPainter;

namespace sw {

/// An ordinary button, with more room around its text than styles give.
class Button : public QPushButton {
public:
    using QPushButton::QPushButton;

    QSize sizeHint() const override;
};

/// The one button of a page that most users want.
class PrimaryButton : public Button {
public:
    explicit PrimaryButton(const QString& text = {});

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A button that looks like a link.
class LinkButton : public QPushButton {
public:
    explicit LinkButton(const QString& text = {});

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A flat button whose glyph follows the theme. `name` is its tooltip and its accessible name.
class GlyphButton : public QToolButton {
public:
    GlyphButton(Glyph glyph, const QString& name);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Glyph m_glyph;
};

/// A row of buttons of which one is on, the first at the start. Each is named `name` and its index.
class Segments : public QWidget {
public:
    Segments(const QStringList& labels, const QString& name);

    QButtonGroup& group() { return m_group; }

private:
    QButtonGroup m_group;
};

/// Makes a click copy `text()`, and the button say so for a moment.
void copyOnClick(QPushButton* button, std::function<QString()> text);
/// Outlines a button that has the focus, once the keyboard has been used to move it.
void drawFocusRing(QPainter& painter, const QWidget& button);

} // namespace sw
