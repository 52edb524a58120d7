#pragma once

#include "core/evidence/acceptance/recording.h"

#include <QCoreApplication>
#include <QString>

class QWidget;

namespace sw {

/// The questions that block the window. Tests answer them with a subclass.
class Prompts {
    Q_DECLARE_TR_FUNCTIONS(Prompts)

public:
    enum class PathKind { Weights, Recording, Config, Folder, NewFile };
    enum class Unsaved { Export, Keep, Discard, Cancel };

    virtual ~Prompts() = default;

    /// Empty if the user cancels. Whether to replace a file is asked elsewhere, with the differences at hand.
    virtual QString askPath(QWidget* parent, PathKind kind, const QString& title, const QString& start);
    /// `canKeep` says whether the edits come back when the checkpoint is next opened.
    virtual Unsaved askAboutEdits(QWidget* parent, const QString& name, bool canKeep);
    virtual bool askToStopJob(QWidget* parent, const QString& name);
};

} // namespace sw
