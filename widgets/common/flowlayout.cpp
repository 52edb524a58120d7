#include "widgets/common/flowlayout.h"

namespace sw {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent)
{
    setContentsMargins({});
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

QSize FlowLayout::minimumSize() const
{
    QSize size;
    for (const QLayoutItem* item : m_items)
        size = size.expandedTo(item->sizeHint());
    return size;
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    arrange(area, true);
}

int FlowLayout::arrange(const QRect& area, bool moves) const
{
    QPoint at;
    int bottom = 0;
    for (QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint();
        if (at.x() > 0 && at.x() + size.width() > area.width())
            at = {0, bottom};
        if (moves)
            item->setGeometry({area.topLeft() + at, size});
        at.rx() += size.width();
        bottom = std::max(bottom, at.y() + size.height());
    }
    return bottom;
}

} // namespace sw
