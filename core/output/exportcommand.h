#pragma once

#include "core/output/configexport.h"

namespace sw {

/// What opens this target again, as `--target` takes it; empty for one that is only described in a recording.
std::string targetArgument(const Target& target);

/// The shapewright-cli command that exports with the same choices. `bundle` may be invalid.
std::string exportCommandLine(const ExportSource& source, const Location& bundle);

} // namespace sw
