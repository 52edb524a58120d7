#pragma once

#include "core/base/finding.h"
#include "core/checkpoint/roles/role.h"
#include "core/inference/model.h"

#include <QPalette>

namespace sw {

enum class Theme { System, Light, Dark };

/// What the window says with colour, apart from roles.
enum class Alert { None, Good, NeedsYou, Broken };

Alert alertOf(Origin origin);
Alert alertOf(Severity severity);
Alert alertOf(Verdict verdict);

/// Sets the application's style and palette.
void applyTheme(Theme theme);

/// The colours that carry meaning. Each reads as text, at 4.5:1 or better, on the palette's window and base.
class Colours {
public:
    explicit Colours(const QPalette& palette);

    QColor role(Role role) const;
    /// For text and marks, and the background that goes with it.
    QColor ink(Alert alert) const;
    QColor wash(Alert alert) const;
    QColor origin(Origin origin) const { return ink(alertOf(origin)); }
    QColor severity(Severity severity) const { return ink(alertOf(severity)); }
    QColor success() const { return ink(Alert::Good); }
    QColor accent() const;
    QColor muted() const;
    /// Between panes.
    QColor line() const { return tint(muted(), 0.22); }
    /// Behind what is selected.
    QColor marked() const { return tint(accent(), 0.09); }
    /// A pale background in the hue of `colour`.
    QColor tint(const QColor& colour, double strength = 0.14) const;

private:
    bool m_isDark;
    QColor m_base;
};

} // namespace sw
