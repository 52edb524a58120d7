#pragma once

#include "core/output/bundle.h"

namespace sw {

enum class ExportKind { File, Bundle };

/// An export that has been checked against its destination. The analysis must outlive it.
struct ExportPlan {
    /// What an export did.
    struct Outcome {
        /// How the weights got into the bundle; empty for a file.
        Text weights;
        /// The new config, if it is now the one beside the weights.
        std::shared_ptr<const JsonFile> ownConfig;
        Location bundle;
    };

    PreparedExport config;
    std::optional<Bundle> bundle;
    bool isOwnConfig = false;

    static Result<ExportPlan> prepare(const ExportSource& source, const Location& destination, ExportKind kind,
                                      const Job& job);
    Result<Outcome> write(Replace replace, const Job& job) const;
};

} // namespace sw
