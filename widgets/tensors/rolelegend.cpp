#include "widgets/tensors/rolelegend.h"

#include "widgets/common/flowlayout.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QEvent>
#include <QToolButton>

#include <array>

namespace sw {

RoleLegend::RoleLegend(QWidget* parent) : QWidget(parent)
{
    new FlowLayout(this);
}

void RoleLegend::setRoles(std::span<const Role> roles)
{
    qDeleteAll(std::exchange(m_buttons, {}));
    std::array<int, kRoleCount> counts{};
    for (const Role role : roles)
        ++counts[static_cast<std::size_t>(role)];
    for (std::size_t index = 0; index < kRoleCount; ++index) {
        if (counts[index] == 0)
            continue;
        const auto role = static_cast<Role>(index);
        auto* button = new QToolButton;
        button->setObjectName(u"role-"_s + shown(roleName(role)));
        button->setText(translated(roleLabel(role)));
        button->setToolTip(tr("Show only this role. Tensors: %L1").arg(counts[index]));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize(QSize(3, 3) * fontMetrics().height() / 4);
        button->setAutoRaise(true);
        button->setFont(scaledFont(0.9));
        button->setFixedWidth(button->fontMetrics().horizontalAdvance(button->text()) + button->iconSize().width() +
                              12);
        button->setCheckable(true);
        connect(button, &QToolButton::clicked, this, &RoleLegend::choiceChanged);
        layout()->addWidget(button);
        m_buttons.insert(role, button);
    }
    paintSwatches();
}

RoleSet RoleLegend::chosen() const
{
    RoleSet roles;
    for (auto button = m_buttons.begin(); button != m_buttons.end(); ++button)
        roles[static_cast<std::size_t>(button.key())] = (*button)->isChecked();
    return roles;
}

void RoleLegend::clearChoice()
{
    for (QToolButton* button : std::as_const(m_buttons))
        button->setChecked(false);
}

void RoleLegend::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        paintSwatches();
    QWidget::changeEvent(event);
}

void RoleLegend::paintSwatches()
{
    for (auto button = m_buttons.begin(); button != m_buttons.end(); ++button)
        (*button)->setIcon(swatchIcon(Colours(palette()).role(button.key())));
}

} // namespace sw
