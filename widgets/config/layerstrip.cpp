#include "widgets/config/layerstrip.h"

#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace sw {

LayerStrip::LayerStrip(Style style, QWidget* parent) : QWidget(parent), m_style(style)
{
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void LayerStrip::setCells(QList<Cell> cells)
{
    m_cells = std::move(cells);
    moveCursor(m_cursor);
}

QSize LayerStrip::sizeHint() const
{
    const int line = fontMetrics().height();
    return {line * 4, m_style == Style::Taps ? line * 2 + 2 : line + 8};
}

QRectF LayerStrip::cellRect(int layer) const
{
    const double cellHeight = m_style == Style::Taps ? fontMetrics().height() + 2 : height();
    const double cellWidth = std::min(static_cast<double>(width()) / std::max(count(), 1), cellHeight * 1.4);
    return {layer * cellWidth, 0, cellWidth, cellHeight};
}

int LayerStrip::layerAt(double x) const
{
    return static_cast<int>(std::floor(x / cellRect(0).width()));
}

void LayerStrip::moveCursor(int layer)
{
    m_cursor = std::max(std::min(layer, count() - 1), 0);
    setAccessibleDescription(m_cells.value(m_cursor).description);
    update();
}

bool LayerStrip::event(QEvent* event)
{
    if (event->type() == QEvent::FocusIn)
        m_showsCursor = static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason;
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), m_cells.value(layerAt(help->x())).description, this);
    return true;
}

void LayerStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isRoomy = cellRect(0).width() > fontMetrics().height();
    const double gap = isRoomy ? 3 : cellRect(0).width() > 3 ? 1 : 0;
    for (int layer = 0; layer < count(); ++layer) {
        const Cell& cell = m_cells[layer];
        // A marked cell is also taller, so that colour is not the only signal.
        const double inset = cell.isMarked || isRoomy ? 0 : cellRect(layer).height() / 5;
        const QRectF area = cellRect(layer).adjusted(0, inset, -gap, -inset);
        painter.setPen(Qt::NoPen);
        painter.setBrush(cell.isMarked ? colours.accent() : colours.tint(colours.muted(), 0.35));
        painter.drawRoundedRect(area, gap, gap);
        painter.setPen(palette().color(cell.isMarked ? QPalette::Base : QPalette::Text));
        if (isRoomy)
            painter.drawText(area, Qt::AlignCenter, cell.letter);
    }
    if (m_style == Style::Taps)
        paintNumbers(painter);
    if (hasFocus() && m_showsCursor && count() > 0) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(palette().color(QPalette::Text), 1.5));
        painter.drawRect(cellRect(m_cursor).adjusted(0.5, 0.75, 0.5 - gap, -0.75));
    }
}

void LayerStrip::paintNumbers(QPainter& painter) const
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(Colours(palette()).muted());
    double free = 0;
    for (int layer = 0; layer < count(); ++layer) {
        const QString number = QString::number(layer);
        const double textWidth = painter.fontMetrics().horizontalAdvance(number);
        const double left = std::max(0.0, std::min(cellRect(layer).center().x() - textWidth / 2, width() - textWidth));
        if (!m_cells[layer].isMarked || left < free)
            continue;
        painter.drawText(QPointF(left, cellRect(layer).bottom() + painter.fontMetrics().ascent() + 1), number);
        free = left + textWidth + 3;
    }
}

void LayerStrip::mousePressEvent(QMouseEvent* event)
{
    const int layer = layerAt(event->position().x());
    if (!(event->buttons() & Qt::LeftButton) || layer < 0 || layer >= count())
        return;
    m_showsCursor = false;
    moveCursor(layer);
    emit picked(layer);
}

void LayerStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (m_style == Style::Taps && layerAt(event->position().x()) != m_cursor)
        mousePressEvent(event);
}

void LayerStrip::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    emit pickingEnded();
}

void LayerStrip::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: moveCursor(m_cursor - 1); break;
    case Qt::Key_Right: moveCursor(m_cursor + 1); break;
    case Qt::Key_Home: moveCursor(0); break;
    case Qt::Key_End: moveCursor(count() - 1); break;
    case Qt::Key_Space:
    case Qt::Key_Return:
        if (count() > 0) {
            emit picked(m_cursor);
            emit pickingEnded();
        }
        break;
    default: QWidget::keyPressEvent(event); return;
    }
    m_showsCursor = true;
}

} // namespace sw
