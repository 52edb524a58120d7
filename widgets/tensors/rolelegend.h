#pragma once

#include "core/checkpoint/roles/role.h"

#include <QMap>
#include <QWidget>

class QToolButton;

namespace sw {

/// The roles of a checkpoint with their colours. Pressing any shows only those.
class RoleLegend : public QWidget {
    Q_OBJECT

public:
    explicit RoleLegend(QWidget* parent = nullptr);

    void setRoles(std::span<const Role> roles);
    RoleSet chosen() const;
    /// Releases every button, without a signal.
    void clearChoice();

signals:
    void choiceChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    void paintSwatches();

    QMap<Role, QToolButton*> m_buttons;
};

} // namespace sw
