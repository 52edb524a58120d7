#pragma once

#include "core/storage/locator.h"
#include "widgets/common/prompts.h"

namespace sw {

/// Asks for a path, on this computer, on an SSH host or on the Hub. `use` is called later, unless the user cancels.
struct PathPicker {
    using Use = std::function<void(const QString&)>;

    Prompts& prompts;
    Locator locator;
    std::function<QStringList()> recentPaths;

    /// Without `start`, it starts beside the last checkpoint.
    void pickLocal(QWidget* parent, Prompts::PathKind kind, const QString& title, const Use& use,
                   const QString& start = {}) const;
    void pickRemote(QWidget* parent, Prompts::PathKind kind, const QString& title, const Use& use) const;
    void pickFromHub(QWidget* parent, const QString& title, const Use& use) const;
    /// Starts at a path, on the machine that it is on.
    void pickNear(const QString& start, QWidget* parent, Prompts::PathKind kind, const QString& title,
                  const Use& use) const;
};

} // namespace sw
