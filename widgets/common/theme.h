#pragma once

#include "core/base/finding.h"
#include "core/checkpoint/roles/role.h"
#include "core/inference/fields/field.h"

#include <QPalette>

namespace sw {

enum class Theme { System, Light, Dark };

/// Sets the application's style and palette.
void applyTheme(Theme theme);

/// The colours that carry meaning. Each reads as text, at 4.5:1 or better, on the palette's window and base.
class Colours {
public:
    explicit Colours(const QPalette& palette);

    QColor role(Role role) const;
    QColor origin(Origin origin) const;
    QColor severity(Severity severity) const;
    QColor success() const;
    QColor accent() const;
    QColor muted() const;
    /// A pale background in the hue of `colour`.
    QColor tint(const QColor& colour, double strength = 0.14) const;

private:
    bool m_isDark;
    QColor m_base;
};

} // namespace sw
