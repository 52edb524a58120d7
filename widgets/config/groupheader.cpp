#include "widgets/config/groupheader.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace sw {

GroupHeader::GroupHeader(const QString& title)
{
    setText(title);
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void GroupHeader::setSummary(const QString& summary)
{
    m_summary = summary;
    setAccessibleDescription(summary);
    update();
}

QSize GroupHeader::sizeHint() const
{
    return {charactersWide(*this, 20), 2 * fontMetrics().height()};
}

void GroupHeader::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    drawGlyph(painter, QRect(0, 0, pageMargin() - 2, height()), isChecked() ? Glyph::Expanded : Glyph::Collapsed,
              colours.muted());
    QRect rest = rect().adjusted(pageMargin(), 0, 0, 0);
    painter.setFont(scaledFont(1, true));
    painter.drawText(rest, Qt::AlignVCenter, text());
    rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(text()) + charactersWide(*this, 1));
    painter.setFont(font());
    painter.setPen(colours.muted());
    painter.drawText(rest, Qt::AlignVCenter, fontMetrics().elidedText(m_summary, Qt::ElideRight, rest.width()));
    drawFocusRing(painter, *this);
}

} // namespace sw
