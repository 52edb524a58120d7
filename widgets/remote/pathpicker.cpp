#include "widgets/remote/pathpicker.h"

#include "widgets/remote/hubdialog.h"
#include "widgets/remote/remotebrowser.h"

#include <QFileInfo>

#include <algorithm>

namespace sw {

void PathPicker::pickLocal(QWidget* parent, Prompts::PathKind kind, const QString& title, const Use& use,
                           const QString& start) const
{
    const QFileInfo last(recentPaths().value(0));
    if (const QString path =
            prompts.askPath(parent, kind, title, start.isEmpty() && last.exists() ? last.path() : start);
        !path.isEmpty())
        use(path);
}

void PathPicker::pickRemote(QWidget* parent, Prompts::PathKind kind, const QString& title, const Use& use) const
{
    const QStringList recent = recentPaths();
    const auto last = std::ranges::find_if(
        recent, [this](const QString& path) { return locator.traitsOf(path.toStdString()).isOnAnotherHost; });
    askRemotePath(parent, prompts, locator, kind, title, last == recent.end() ? QString() : *last, use);
}

void PathPicker::pickFromHub(QWidget* parent, const QString& title, const Use& use) const
{
    auto* dialog = new HubDialog(title, parent);
    QObject::connect(dialog, &HubDialog::chosen, parent, use);
    QObject::connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    dialog->open();
}

void PathPicker::pickNear(const QString& start, QWidget* parent, Prompts::PathKind kind, const QString& title,
                          const Use& use) const
{
    const StorageTraits traits = locator.traitsOf(start.toStdString());
    if (traits.isOnAnotherHost)
        askRemotePath(parent, prompts, locator, kind, title, start, use);
    else
        pickLocal(parent, kind, title, use, traits.isLocal ? start : QString());
}

} // namespace sw
