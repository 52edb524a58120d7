#include "widgets/measure/tapmap.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace sw {

TapMap::TapMap()
{
    setObjectName("tapMap");
    setAccessibleName(tr("The target layer that each tap reads"));
    setAccessibleDescription(tr("Up and Down choose a tap. Left and Right move it."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void TapMap::setRows(std::vector<Row> rows, std::size_t layers)
{
    m_rows = std::move(rows);
    m_layers = std::max<std::size_t>(layers, 1);
    m_cursor = m_cursor < m_rows.size() ? m_cursor : 0;
    setFixedHeight(qRound(cellRect(m_rows.size(), 0).top()) + fontMetrics().height());
    update();
}

QRectF TapMap::cellRect(std::size_t tap, std::size_t layer) const
{
    const double left = charactersWide(*this, 7);
    const double high = std::round(fontMetrics().height() * 1.7);
    const double step =
        std::min((width() - left - charactersWide(*this, 24)) / static_cast<double>(m_layers), 2 * high);
    return {left + step * static_cast<double>(layer), (high + 4) * static_cast<double>(tap) + 1, step, high};
}

std::optional<std::pair<std::size_t, std::size_t>> TapMap::cellAt(const QPointF& point) const
{
    for (std::size_t tap = 0; tap < m_rows.size(); ++tap) {
        for (std::size_t layer = 0; layer < m_layers; ++layer) {
            if (cellRect(tap, layer).contains(point))
                return std::pair(tap, layer);
        }
    }
    return std::nullopt;
}

bool TapMap::isReachable(std::size_t tap, std::size_t layer) const
{
    return (tap == 0 || layer > m_rows[tap - 1].chosen) &&
           layer < (tap + 1 < m_rows.size() ? m_rows[tap + 1].chosen : m_layers);
}

QString TapMap::remarkOn(const Row& row)
{
    if (row.ties.empty())
        return {};
    return row.ties.size() == 1 ? tr("%1 is as good").arg(*row.ties.begin())
                                : tr("%1 others are as good").arg(row.ties.size());
}

void TapMap::paintRow(QPainter& painter, std::size_t tap) const
{
    const Colours colours(palette());
    const Row& row = m_rows[tap];
    double worst = 0;
    for (const auto& [layer, deficit] : row.deficits)
        worst = std::max(worst, deficit);
    for (std::size_t layer = 0; layer < m_layers; ++layer) {
        const QRectF cell = cellRect(tap, layer).adjusted(0, 0, -1, 0);
        const auto tried = row.deficits.find(layer);
        // The root spreads out the layers that are nearly the best.
        const double fit = tried == row.deficits.end() ? 0
                           : worst > 0                 ? 1 - std::sqrt(std::max(tried->second, 0.0) / worst)
                                                       : 1;
        painter.fillRect(cell, tried != row.deficits.end() ? colours.tint(colours.accent(), 0.1 + 0.8 * fit)
                               : row.deficits.empty() && layer == row.chosen
                                   ? colours.accent()
                                   : colours.tint(colours.muted(), isReachable(tap, layer) ? 0.16 : 0.05));
        if (row.ties.contains(layer))
            painter.fillRect(cell.adjusted(0, cell.height() - 3, 0, 0), palette().text());
    }
    const QRectF line = cellRect(tap, 0);
    const bool hasCursor = hasFocus() && tap == m_cursor;
    painter.setPen(hasCursor ? colours.accent() : colours.muted());
    painter.drawText(QRectF(0, line.top(), line.left(), line.height()), Qt::AlignVCenter, tr("Tap %1").arg(tap + 1));
    const QRectF after(cellRect(tap, m_layers).topLeft() + QPointF(8, 0), QSizeF(width(), line.height()));
    painter.setPen(colours.muted());
    painter.drawText(after.translated(charactersWide(*this, 3), 0), Qt::AlignVCenter, remarkOn(row));
    painter.setPen(QPen(palette().text(), hasCursor ? 3 : 1.5));
    painter.drawText(after, Qt::AlignVCenter, QString::number(row.chosen));
    if (row.chosen < m_layers)
        painter.drawRect(cellRect(tap, row.chosen).adjusted(0, 0, -1, 0));
}

void TapMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (std::size_t tap = 0; tap < m_rows.size(); ++tap)
        paintRow(painter, tap);
    painter.setFont(scaledFont(0.88));
    painter.setPen(Colours(palette()).muted());
    for (std::size_t layer = 0; layer < m_layers && !m_rows.empty(); layer += m_layers > 64 ? 10 : 5)
        painter.drawText(cellRect(m_rows.size(), layer), Qt::AlignHCenter | Qt::TextDontClip, QString::number(layer));
}

bool TapMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto cell = cellAt(help->pos());
    const QString text = !cell ? QString()
                         : isReachable(cell->first, cell->second)
                             ? tr("Target layer %1: click to try it").arg(cell->second)
                             : tr("Target layer %1 lies beyond the next tap. Move that one first.").arg(cell->second);
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

void TapMap::mousePressEvent(QMouseEvent* event)
{
    const auto cell = cellAt(event->position());
    if (!cell || !isReachable(cell->first, cell->second))
        return;
    m_cursor = cell->first;
    emit picked(cell->first, cell->second);
}

void TapMap::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_rows.empty() || key < Qt::Key_Left || key > Qt::Key_Down)
        return QWidget::keyPressEvent(event);
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        m_cursor = (m_cursor + (key == Qt::Key_Up ? m_rows.size() - 1 : 1)) % m_rows.size();
    else if (const std::size_t layer = m_rows[m_cursor].chosen + (key == Qt::Key_Left ? -1 : 1);
             isReachable(m_cursor, layer))
        emit picked(m_cursor, layer);
    update();
}

} // namespace sw
