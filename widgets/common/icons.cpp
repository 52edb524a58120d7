#include "widgets/common/icons.h"

#include <QPainter>
#include <QPainterPath>
#include <QPalette>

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

/// On a grid of 16 by 16.
QPainterPath outlineOf(Glyph glyph)
{
    QPainterPath path;
    const auto lines = [&](std::initializer_list<QList<QPointF>> all) {
        for (const QList<QPointF>& points : all)
            path.addPolygon(points);
    };
    const auto ring = [&] { path.addEllipse(QPointF(8, 8), 6.3, 6.3); };
    const auto arc = [&](const QRectF& circle, double from, double sweep) {
        path.arcMoveTo(circle, from);
        path.arcTo(circle, from, sweep);
    };
    switch (glyph) {
    case Glyph::Config:
        lines({{{2, 4.5}, {8.5, 4.5}}, {{12.5, 4.5}, {14, 4.5}}, {{2, 11.5}, {3.5, 11.5}}, {{7.5, 11.5}, {14, 11.5}}});
        path.addEllipse(QPointF(10.5, 4.5), 2, 2);
        path.addEllipse(QPointF(5.5, 11.5), 2, 2);
        break;
    case Glyph::Tensors:
        lines({{{8, 2}, {14, 5}, {8, 8}, {2, 5}, {8, 2}}, {{2, 8}, {8, 11}, {14, 8}}, {{2, 11}, {8, 14}, {14, 11}}});
        break;
    case Glyph::Overview:
        for (const QRectF& tile :
             {QRectF(2, 2, 5, 7), QRectF(9.5, 2, 4.5, 3.5), QRectF(2, 11.5, 5, 2.5), QRectF(9.5, 8, 4.5, 6)})
            path.addRoundedRect(tile, 0.8, 0.8);
        break;
    case Glyph::Measure:
        arc({1.7, 3, 12.6, 12.6}, -35, 250);
        lines({{{8, 10}, {10.8, 6.5}}});
        break;
    case Glyph::Checks:
        lines({{{2, 4.5}, {3.5, 6}, {6, 3}},
               {{2, 11.5}, {3.5, 13}, {6, 10}},
               {{9, 4.5}, {14, 4.5}},
               {{9, 11.5}, {14, 11.5}}});
        break;
    case Glyph::Compare:
        lines({{{2.5, 5}, {13.5, 5}},
               {{11, 2.5}, {13.5, 5}, {11, 7.5}},
               {{13.5, 11}, {2.5, 11}},
               {{5, 8.5}, {2.5, 11}, {5, 13.5}}});
        break;
    case Glyph::Launch: lines({{{2.5, 4}, {6.5, 8}, {2.5, 12}}, {{8.5, 12}, {13.5, 12}}}); break;
    case Glyph::Tick:
        ring();
        lines({{{5.2, 8.2}, {7.2, 10.2}, {10.8, 6}}});
        break;
    case Glyph::Warning:
        lines({{{8, 2}, {14.6, 13.6}, {1.4, 13.6}, {8, 2}}, {{8, 6.5}, {8, 9.2}}, {{8, 11.3}, {8, 11.4}}});
        break;
    case Glyph::Error:
        ring();
        lines({{{5.8, 5.8}, {10.2, 10.2}}, {{5.8, 10.2}, {10.2, 5.8}}});
        break;
    case Glyph::Note:
        ring();
        lines({{{8, 7.5}, {8, 11}}, {{8, 5}, {8, 5.1}}});
        break;
    case Glyph::Cross: lines({{{4.5, 4.5}, {11.5, 11.5}}, {{4.5, 11.5}, {11.5, 4.5}}}); break;
    case Glyph::Plus: lines({{{8, 3.5}, {8, 12.5}}, {{3.5, 8}, {12.5, 8}}}); break;
    case Glyph::Reset:
        arc({3, 3, 10, 10}, 150, -310);
        lines({{{3, 2.5}, {3, 6}, {6.5, 6}}});
        break;
    case Glyph::OpenElsewhere:
        lines({{{6.5, 3.5}, {2.5, 3.5}, {2.5, 13.5}, {12.5, 13.5}, {12.5, 9.5}},
               {{7.5, 8.5}, {13.5, 2.5}},
               {{9.5, 2.5}, {13.5, 2.5}, {13.5, 6.5}}});
        break;
    case Glyph::LeftPane:
    case Glyph::RightPane:
        path.addRoundedRect(1.5, 3, 13, 10, 1.5, 1.5);
        path.addRect(glyph == Glyph::LeftPane ? 6 : 10, 3, 0, 10);
        break;
    case Glyph::Collapsed: lines({{{6, 4}, {10, 8}, {6, 12}}}); break;
    case Glyph::Expanded: lines({{{4, 6}, {8, 10}, {12, 6}}}); break;
    }
    return path;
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

Glyph glyphOf(Alert alert)
{
    return std::array{Glyph::Note, Glyph::Tick, Glyph::Warning, Glyph::Error}[static_cast<std::size_t>(alert)];
}

void drawGlyph(QPainter& painter, const QRectF& area, Glyph glyph, const QColor& colour)
{
    const double scale = std::min(area.width(), area.height()) / 16;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.center());
    painter.scale(scale, scale);
    painter.strokePath(outlineOf(glyph).translated(-8, -8),
                       QPen(colour, scale > 2 ? 0.9 : 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.restore();
}

QIcon glyphIcon(Glyph glyph, const QColor& colour)
{
    const auto inInk = [&](const QColor& ink) {
        return drawn(32, [&](QPainter& painter) { drawGlyph(painter, {0, 0, 16, 16}, glyph, ink); });
    };
    QIcon icon(inInk(colour));
    icon.addPixmap(inInk(QPalette().highlightedText().color()), QIcon::Selected);
    return icon;
}

} // namespace sw
