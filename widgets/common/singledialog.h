#pragma once

#include <QDialog>

namespace sw {

/// Raises `parent`'s dialog of this class, or makes one that lasts until it is closed.
template <typename Dialog, typename... Arguments>
Dialog* showSingleDialog(QWidget* parent, Arguments&... arguments)
{
    auto* dialog = parent->findChild<Dialog*>();
    if (!dialog) {
        dialog = new Dialog(arguments..., parent);
        QObject::connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return dialog;
}

} // namespace sw
