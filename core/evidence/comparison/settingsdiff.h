#pragma once

#include "core/inference/opening.h"

namespace sw {

/// How the settings differ, where at least one side is GGUF and has them in its header. Two files of one architecture
/// are compared key by key, and any others field by field. Nothing if one side states no settings.
std::optional<std::vector<ConfigDifference>> diffSettings(const Opened& before, const Opened& after);

} // namespace sw
