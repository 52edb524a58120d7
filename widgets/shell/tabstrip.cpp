#include "widgets/shell/tabstrip.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace sw {

TabStrip::TabStrip()
{
    setObjectName("tabs");
    setAccessibleName(tr("Open checkpoints"));
    setExpanding(false);
    setDrawBase(false);
    setElideMode(Qt::ElideMiddle);
    setSelectionBehaviorOnRemove(SelectPreviousTab);
}

QSize TabStrip::tabSizeHint(int index) const
{
    // Room for the bold face and for the mark of an edit, so that neither moves the other tabs.
    const int text = QFontMetrics(scaledFont(1, true)).horizontalAdvance(tabText(index).remove(u" •"_s) + u" •"_s);
    return {std::min(text, charactersWide(*this, 36)) + pageMargin() * 7 / 2, pageMargin() * 2 + 2};
}

QSize TabStrip::minimumTabSizeHint(int index) const
{
    return tabSizeHint(index).boundedTo({charactersWide(*this, 24), QWIDGETSIZE_MAX});
}

void TabStrip::tabInserted(int index)
{
    auto* close = new GlyphButton(Glyph::Cross, tr("Close the tab"));
    close->setFocusPolicy(Qt::NoFocus);
    close->setFixedSize(pageMargin() + 6, pageMargin() + 6);
    connect(close, &QToolButton::clicked, this,
            [this, close] { emit tabCloseRequested(tabAt(close->geometry().center())); });
    setTabButton(index, RightSide, close);
}

void TabStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    for (int index = 0; index < count(); ++index) {
        const QRect tab = tabRect(index);
        const bool isCurrent = index == currentIndex();
        if (isCurrent)
            painter.fillRect(tab, palette().base());
        painter.fillRect(tab.right(), tab.top(), 1, tab.height(), colours.line());
        if (isCurrent)
            painter.fillRect(tab.left(), tab.top(), tab.width() - 1, hasFocus() ? 4 : 2, colours.accent());
        const QRect words = tab.adjusted(pageMargin(), 0, -pageMargin() * 2, 0);
        painter.setFont(scaledFont(1, isCurrent));
        painter.setPen(isCurrent ? palette().color(QPalette::Text) : colours.muted());
        painter.drawText(
            words, Qt::AlignVCenter,
            painter.fontMetrics().elidedText(tabText(index).replace(u"&&"_s, u"&"_s), Qt::ElideRight, words.width()));
    }
}

void TabStrip::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int index = tabAt(event->position().toPoint()); event->button() == Qt::MiddleButton && index >= 0)
        emit tabCloseRequested(index);
    else
        QTabBar::mouseReleaseEvent(event);
}

} // namespace sw
