#include "widgets/common/prompts.h"

#include <QDir>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace sw {

QString Prompts::askPath(QWidget* parent, PathKind kind, const QString& title, const QString& start)
{
    const QString json = tr("JSON files (*.json);;All files (*)");
    switch (kind) {
    case PathKind::Weights:
        return QFileDialog::getOpenFileName(parent, title, start,
                                            tr("Checkpoints (*.safetensors *.index.json);;All files (*)"));
    case PathKind::Config: return QFileDialog::getOpenFileName(parent, title, start, json);
    case PathKind::Folder: return QFileDialog::getExistingDirectory(parent, title, start);
    case PathKind::NewFile: break;
    }
    return QFileDialog::getSaveFileName(parent, title, start, json, nullptr,
                                        QFileDialog::DontConfirmOverwrite | QFileDialog::DontResolveSymlinks);
}

Prompts::Unsaved Prompts::askAboutEdits(QWidget* parent, const QString& name)
{
    QMessageBox box(QMessageBox::Warning, tr("Edits not exported"),
                    tr("Your edits to %1 have not been exported.").arg(name), QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* discard = box.addButton(tr("&Discard edits"), QMessageBox::DestructiveRole);
    QPushButton* save = box.addButton(tr("&Export…"), QMessageBox::AcceptRole);
    box.setDefaultButton(save);
    box.exec();
    return box.clickedButton() == save      ? Unsaved::Export
           : box.clickedButton() == discard ? Unsaved::Discard
                                            : Unsaved::Cancel;
}

} // namespace sw
