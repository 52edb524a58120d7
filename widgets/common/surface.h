#pragma once

#include "widgets/common/icons.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QWidget>

class QLabel;

namespace sw {

class ToneLabel;

/// A plain background, with a line along some of its edges.
class Surface : public QWidget {
public:
    explicit Surface(Qt::Edges lines = {}, QPalette::ColorRole background = QPalette::Base);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// What a page shows while it has nothing to show: a glyph, what the page is for, and how to begin.
class EmptyState : public QWidget {
public:
    EmptyState(Glyph glyph, const QString& title, const QString& text, const QWidgetList& buttons = {});

    void setText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Glyph m_glyph;
    ToneLabel* m_title;
    ToneLabel* m_text;
};

/// A frameless area in which a page scrolls downwards.
class ScrollingPage : public QScrollArea {
public:
    ScrollingPage();

    /// The layout of what scrolls, with the margins of a page.
    QBoxLayout* content() const { return m_content; }

private:
    QBoxLayout* m_content;
};

/// Widgets side by side, in which a null stands for room that stretches.
QBoxLayout* rowOf(const QWidgetList& widgets);
/// A label with a mnemonic for `control`.
QLabel* labelFor(const QString& text, QWidget* control);
/// Lets the wheel scroll the page, and not change the control under the pointer, unless that has the focus.
void ignoreStrayWheel(QWidget* control);

} // namespace sw
