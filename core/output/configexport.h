#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// A checkpoint with the user's choices resolved: all that an export needs.
struct ExportSource {
    const Analysis& analysis;
    const Context& context;
    const Resolution& resolution;
};

/// Why no config can be exported just now, as errors; empty if one can.
Findings exportRefusals(const ExportSource& source);

/// The text of config.json, whether or not an export would be refused. The preview, the window and the CLI all get
/// their bytes here. Keys that we do not know are kept from the existing config, and then from `replaced`.
Result<std::string> configText(const ExportSource& source, const Json& replaced = {});

/// A config that is ready to be written to its destination.
struct PreparedExport {
    Location destination;
    std::string text;
    bool replacesFile = false;
    /// Against the file that it replaces, if that is readable JSON.
    std::optional<std::vector<ConfigDifference>> differences;

    /// Who else is affected by the write; usually empty.
    Text caution() const;
};

/// Reads the destination and changes nothing. A folder means the config.json in it. It refuses to replace weights,
/// the target's config, or anything but a file.
Result<PreparedExport> prepareExport(const ExportSource& source, Location destination, const Job& job);

} // namespace sw
