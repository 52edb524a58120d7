#pragma once

#include "core/output/configexport.h"

namespace sw {

/// A config that is ready to be written to its destination.
struct PreparedExport {
    Location destination;
    std::string text;
    /// The bytes of the file there, if there is one.
    std::optional<std::string> replaced;
    /// Against that file, if it is not empty.
    std::optional<std::vector<ConfigDifference>> differences;

    /// Whether the write needs consent. Writing what is already there does not.
    bool replacesFile() const { return replaced && *replaced != text; }
    /// Who else is affected by the write; usually empty.
    Text caution() const;
    /// Fails without consent, or if the file has changed since it was read.
    Result<void> checkMayWrite(Replace replace, const Job& job) const;
    /// Keeps the file that would be replaced, under a name that is free or already holds it. Invalid if there is
    /// nothing to keep.
    Result<Location> backUp(const Job& job) const;
};

/// Whether the caller has shown that any weights beside the destination are this checkpoint's.
enum class WeightsThere { Unchecked, Ours };

/// Reads the destination and changes nothing. A folder means the config.json in it. It refuses to replace anything but
/// a model's config, and to write config.json beside other weights.
Result<PreparedExport> prepareExport(const ExportSource& source, Location destination, const Job& job,
                                     WeightsThere weights = WeightsThere::Unchecked);

/// Fails unless the folder is new or empty.
Result<void> checkIsFree(const Location& folder, const Job& job);

/// A new folder for a copy of the checkpoint: beside it with `suffix` or, for a model of the Hub or its cache, in the
/// home folder. A copy that `isRewritten` can be made only on this machine.
Location suggestedFolder(const Checkpoint& checkpoint, const std::string& suffix, bool isRewritten);

/// The error for a place that must not be written.
Finding badDestination(const Location& destination, const Text& message,
                       const Text& remedy = say("Choose a new or empty folder."));

} // namespace sw
