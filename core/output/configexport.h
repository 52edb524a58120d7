#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// A checkpoint with the user's choices resolved: all that an export needs.
struct ExportSource {
    const Analysis& analysis;
    const Context& context;
    const Resolution& resolution;
    const Catalogue& catalogue;
};

/// Why no config can be exported just now, as errors; empty if one can. That includes a config which would fail our
/// own check.
Findings exportRefusals(const ExportSource& source);

/// The text of config.json, whether or not an export would be refused. The preview, the window and the CLI all get
/// their bytes here. It amends the config in use. Of `replaced` it keeps only the keys that we do not know.
Result<std::string> configText(const ExportSource& source, const Json& replaced = {});

/// The same, but it fails if `check` would find a fault in that config.
Result<std::string> auditedConfigText(const ExportSource& source, const Json& replaced = {});

} // namespace sw
