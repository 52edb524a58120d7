#pragma once

#include "app/cli/frame/invocation.h"

namespace sw::cli {

/// Writes an `UnwrappedCopy` of the open checkpoint into the folder at `path`, and says what it holds.
Result<Text> writeUnwrappedCopy(const Invocation& run, const std::string& path);

} // namespace sw::cli
