#include "widgets/common/prompts.h"

#include <QAbstractButton>
#include <QDir>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace sw {

QString Prompts::askPath(QWidget* parent, PathKind kind, const QString& title, const QString& start)
{
    const QString json = tr("JSON files (*.json *.jsonl);;All files (*)");
    switch (kind) {
    case PathKind::Weights:
        return QFileDialog::getOpenFileName(
            parent, title, start,
            tr("Checkpoints (*.safetensors *.index.json *.bin *.pt *.pth *.ckpt *.gguf);;All files (*)"));
    case PathKind::Recording:
        return QFileDialog::getOpenFileName(parent, title, start,
                                            tr("Recordings (*.recording *.safetensors);;All files (*)"));
    case PathKind::Config: return QFileDialog::getOpenFileName(parent, title, start, json);
    case PathKind::Folder: return QFileDialog::getExistingDirectory(parent, title, start);
    case PathKind::NewFile: break;
    }
    return QFileDialog::getSaveFileName(parent, title, start, {}, nullptr,
                                        QFileDialog::DontConfirmOverwrite | QFileDialog::DontResolveSymlinks);
}

Prompts::Unsaved Prompts::askAboutEdits(QWidget* parent, const QString& name, bool canKeep)
{
    QMessageBox box(QMessageBox::Warning, tr("Edits not exported"),
                    tr("Your edits to %1 have not been exported.").arg(name), QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* discard = box.addButton(tr("&Discard edits"), QMessageBox::DestructiveRole);
    QPushButton* save = box.addButton(tr("&Export…"), QMessageBox::AcceptRole);
    QPushButton* keep = canKeep ? box.addButton(tr("&Keep for next time"), QMessageBox::AcceptRole) : nullptr;
    box.setDefaultButton(keep ? keep : save);
    box.exec();
    const QAbstractButton* clicked = box.clickedButton();
    return clicked == save           ? Unsaved::Export
           : clicked == discard      ? Unsaved::Discard
           : keep && clicked == keep ? Unsaved::Keep
                                     : Unsaved::Cancel;
}

bool Prompts::askToStopJob(QWidget* parent, const QString& name)
{
    QMessageBox box(QMessageBox::Warning, tr("Work in progress"),
                    tr("Work on %1 is still running, and its result would be lost.").arg(name), QMessageBox::Cancel,
                    parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* stop = box.addButton(tr("&Stop it"), QMessageBox::DestructiveRole);
    box.exec();
    return box.clickedButton() == stop;
}

} // namespace sw
