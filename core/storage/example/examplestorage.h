#pragma once

#include "core/storage/locator.h"

namespace sw {

constexpr std::string_view kExamplePath = "example:";

/// The built-in example: a read-only folder with the header of z-lab/Qwen3.6-27B-DFlash and none of its weights.
std::shared_ptr<Scheme> exampleScheme();

} // namespace sw
