#include "widgets/common/icons.h"

#include <QPainter>

namespace sw {

namespace {

QPixmap drawn(int side, const std::function<void(QPainter&)>& draw)
{
    QPixmap pixmap(side, side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.scale(side / 16.0, side / 16.0);
    draw(painter);
    return pixmap;
}

} // namespace

QIcon applicationIcon()
{
    return drawn(128, [](QPainter& painter) {
        const auto block = [&](QRgb colour, const QRectF& area, double radius) {
            painter.setBrush(QColor(colour));
            painter.drawRoundedRect(area, radius, radius);
        };
        block(0x1F2A3C, {0.5, 0.5, 15, 15}, 3);
        block(0xF08CCB, {3, 3.25, 10, 2.5}, 0.7);
        block(0x6CB6FF, {3, 6.75, 4.5, 2.5}, 0.7);
        block(0xF5A545, {8.5, 6.75, 4.5, 2.5}, 0.7);
        block(0x4FD1A1, {3, 10.25, 7, 2.5}, 0.7);
    });
}

QIcon swatchIcon(const QColor& colour)
{
    const QPixmap pixmap = drawn(32, [&](QPainter& painter) {
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(2, 2, 12, 12), 2.5, 2.5);
    });
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

QIcon crossIcon(const QColor& colour)
{
    return drawn(32, [&](QPainter& painter) {
        painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(4, 4, 12, 12);
        painter.drawLine(4, 12, 12, 4);
    });
}

} // namespace sw
