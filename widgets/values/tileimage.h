#pragma once

#include "core/evidence/statistics/inspection.h"
#include "widgets/common/theme.h"

#include <QCoreApplication>
#include <QImage>

class QPainter;

namespace sw {

/// A tile in colour. Single values go from blue through the background to orange, pooled ones from the background to
/// blue, and what is not finite is magenta.
class TileImage {
    Q_DECLARE_TR_FUNCTIONS(TileImage)

public:
    TileImage(Tile tile, const QPalette& palette);

    const Tile& tile() const { return m_tile; }
    /// Draws the part that lies in `view`, which is in columns and rows of the tensor and fills `area`.
    void draw(QPainter& painter, const QRectF& view, const QRectF& area) const;
    /// What a cell is.
    QString legend() const;
    /// A bar of the colours, with their values under it.
    void drawScale(QPainter& painter, const QRectF& area) const;
    /// The cell at a column and row of the tensor; empty outside the tile.
    QString describeCell(const QPointF& place) const;

private:
    QRectF bounds() const;
    QColor colourOf(double cell) const;

    Tile m_tile;
    Colours m_colours;
    QImage m_image;
    double m_palest = 0;
    double m_strongest = 0;
};

} // namespace sw
