#pragma once

#include "core/inference/overview/overview.h"
#include "widgets/common/theme.h"

#include <QIcon>

class QPainter;

namespace sw {

// Drawn rather than loaded, so that they need no image plugin.

QIcon applicationIcon();
QIcon swatchIcon(const QColor& colour);

enum class Glyph {
    Config,
    Tensors,
    Overview,
    Measure,
    Checks,
    Compare,
    Launch,
    Tick,
    Warning,
    Error,
    Note,
    Cross,
    Plus,
    Reset,
    OpenElsewhere,
    LeftPane,
    RightPane,
    Collapsed,
    Expanded
};

Glyph glyphOf(Alert alert);
/// In the largest square at the centre of `area`.
void drawGlyph(QPainter& painter, const QRectF& area, Glyph glyph, const QColor& colour);
QIcon glyphIcon(Glyph glyph, const QColor& colour);

} // namespace sw
