#include "widgets/common/theme.h"

#include "widgets/common/words.h"

#include <QApplication>
#include <QStyle>
#include <QToolTip>

#include <array>

namespace sw {

namespace {

struct Shade {
    QRgb light;
    QRgb dark;

    QColor on(bool isDark) const { return {isDark ? dark : light}; }
};

constexpr Shade kBlue{0x005FA8, 0x6CB6FF};
constexpr Shade kAmber{0x755400, 0xF0CB5A};
constexpr Shade kGreen{0x00694A, 0x4FD1A1};

constexpr Shade kRed{0xB3261E, 0xFF9185};

constexpr Shade kGrey{0x59616C, 0xA9B1BC};
constexpr Shade kSelection{0x1A63B8, 0x2B62A8};

/// They differ in lightness as well as hue, so that any two stay apart without red, green or blue cones.
Shade shadeOf(Role role)
{
    switch (role) {
    case Role::Embedding: return {0x097555, 0x7AD5AF};
    case Role::Attention: return {0x0F60A9, 0x72B7FF};
    case Role::LinearAttention: return {0x014754, 0x08DAFD};
    case Role::Mlp: return {0x9E4F02, 0xF5A545};
    case Role::Expert: return {0x5F4200, 0xFBDD62};
    case Role::Router: return {0xB83B31, 0xF4887D};
    case Role::Fusion: return {0x972C82, 0xE487D1};
    case Role::Head: return {0x6B4CC8, 0xDDCDE5};
    case Role::Convolution: return {0x353C15, 0xC0D76E};
    case Role::Vision: return {0x2B3E9F, 0x8099FF};
    case Role::Adapter: return {0x45332B, 0xFEBC91};
    case Role::Other: return {0x1B1E23, 0xF4F4F4};
    case Role::Norm: break;
    }
    return kGrey;
}

QPalette paletteFor(bool isDark)
{
    QPalette palette(Shade{0xF7F8FA, 0x34383E}.on(isDark), Shade{0xF1F2F4, 0x2A2D32}.on(isDark));
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, Shade shade,
                         QPalette::ColorGroup group = QPalette::All) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(group, role, shade.on(isDark));
    };
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}, {0x1B1E23, 0xE6E8EB});
    set({QPalette::Base, QPalette::ToolTipBase}, {0xFFFFFF, 0x1D1F23});
    set({QPalette::AlternateBase}, {0xF7F8FA, 0x23262A});
    set({QPalette::Highlight}, kSelection);
    set({QPalette::HighlightedText}, {0xFFFFFF, 0xFFFFFF});
    set({QPalette::Mid}, {0xC3C8CF, 0x4D535B});
    set({QPalette::Link, QPalette::LinkVisited}, kBlue);
    set({QPalette::PlaceholderText}, kGrey);
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText}, {0x9399A1, 0x7B828B}, QPalette::Disabled);
    return palette;
}

/// Where no desktop gives a palette, Qt's stock one selects in a blue on which white text has only 3.7:1.
QPalette withReadableSelection(QPalette palette)
{
    constexpr QRgb kStockSelection = 0x308CC6;
    if (palette.color(QPalette::Active, QPalette::Highlight) == QColor(kStockSelection))
        palette.setColor(QPalette::Highlight, kSelection.on(false));
    return palette;
}

} // namespace

Alert alertOf(Origin origin)
{
    return origin <= Origin::Guess ? Alert::NeedsYou : origin == Origin::Measured ? Alert::Good : Alert::None;
}

Alert alertOf(Severity severity)
{
    return std::array{Alert::Broken, Alert::NeedsYou, Alert::None}[static_cast<std::size_t>(severity)];
}

Alert alertOf(Verdict verdict)
{
    return std::array{Alert::Broken, Alert::NeedsYou, Alert::Good, Alert::None}[static_cast<std::size_t>(verdict)];
}

void applyTheme(Theme theme)
{
    static const QString systemStyle = QApplication::style()->name();
    static const QPalette systemPalette = withReadableSelection(QApplication::palette());
    static const QPalette systemTooltips = QToolTip::palette();
    const QString style = theme == Theme::System ? systemStyle : u"fusion"_s;
    if (QApplication::style()->name() != style)
        QApplication::setStyle(style);
    QApplication::setPalette(theme == Theme::System ? systemPalette : paletteFor(theme == Theme::Dark));
    if (theme == Theme::Dark) {
        // Fusion outlines these in a darker shade of the window, which cannot be seen.
        QPalette indicators = QApplication::palette();
        indicators.setColor(QPalette::Base, indicators.color(QPalette::Mid));
        indicators.setColor(QPalette::Text, QColor(Qt::white));
        QApplication::setPalette(indicators, "QCheckBox");
        QApplication::setPalette(indicators, "QRadioButton");
        QPalette editors = QApplication::palette();
        editors.setColor(QPalette::Window, QColor(0x7B828B));
        QApplication::setPalette(editors, "QLineEdit");
        QApplication::setPalette(editors, "QAbstractSpinBox");
    }
    QToolTip::setPalette(theme == Theme::System ? systemTooltips : QApplication::palette());
}

Colours::Colours(const QPalette& palette)
    : m_isDark(palette.color(QPalette::Window).lightness() <
               palette.color(QPalette::Active, QPalette::WindowText).lightness()),
      m_base(palette.color(QPalette::Active, QPalette::Base))
{
}

QColor Colours::role(Role role) const
{
    return shadeOf(role).on(m_isDark);
}

QColor Colours::ink(Alert alert) const
{
    return std::array{kGrey, kGreen, kAmber, kRed}[static_cast<std::size_t>(alert)].on(m_isDark);
}

QColor Colours::wash(Alert alert) const
{
    // An amber that is dark enough to read would give a muddy tint.
    return alert == Alert::NeedsYou && !m_isDark ? tint(QColor(0xFFC21A), 0.22)
                                                 : tint(ink(alert), m_isDark ? 0.14 : 0.11);
}

QColor Colours::accent() const
{
    return kBlue.on(m_isDark);
}

QColor Colours::muted() const
{
    return kGrey.on(m_isDark);
}

QColor Colours::tint(const QColor& colour, double strength) const
{
    const auto blend = [&](int base, int over) { return qRound(base + (over - base) * strength); };
    return {blend(m_base.red(), colour.red()), blend(m_base.green(), colour.green()),
            blend(m_base.blue(), colour.blue())};
}

} // namespace sw
