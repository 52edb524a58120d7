#pragma once

#include "core/export/bundle.h"
#include "widgets/document/document.h"

namespace sw {

/// An export to a file or a bundle that has been checked against its destination. Both steps read or write files, so
/// they belong on a worker thread.
struct ExportPlan {
    /// What an export did.
    struct Outcome {
        Text message;
        /// The new config, if it is now the one beside the weights.
        std::shared_ptr<const JsonFile> ownConfig;
        Location bundle;
    };

    PreparedExport config;
    std::optional<Bundle> bundle;
    bool isOwnConfig = false;

    static Result<ExportPlan> prepare(const Snapshot& snapshot, const Locator& locator, const std::string& destination,
                                      bool isBundle, const Job& job);
    /// Replaces a file only if the plan showed that it would.
    Result<Outcome> write(const Job& job) const;
};

} // namespace sw
