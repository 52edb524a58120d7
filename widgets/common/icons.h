#pragma once

#include <QIcon>

namespace sw {

// Drawn rather than loaded, so that they need no image plugin.

QIcon applicationIcon();
QIcon swatchIcon(const QColor& colour);
QIcon crossIcon(const QColor& colour);

} // namespace sw
