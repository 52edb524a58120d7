#pragma once

#include "core/base/finding.h"

#include <cstdint>

namespace sw {

/// How much of a file `identifyForeignFile` wants. A Git LFS pointer is always shorter.
constexpr std::size_t kForeignFileSample = 1024;

/// Says what a file really is, from its first bytes, or nothing if it looks like a damaged safetensors file.
/// Ask only after reading it failed: a valid file may start with any low byte.
std::optional<Finding> identifyForeignFile(std::string_view start, const std::string& file);

} // namespace sw
