#pragma once

#include "core/formats/headerreading.h"

namespace sw {

/// There is an error for each file that the reference reader rejects, and for a repeated name, which the format
/// forbids.
Result<Header> readSafetensorsHeader(const ReadableFile& file, const std::string& name, const Job& job);

/// The header's length takes eight bytes, and then comes its JSON.
inline constexpr Format kSafetensors{"safetensors", ".safetensors",
                                     [](std::string_view start) { return start.find('{', 8) == 8; },
                                     readSafetensorsHeader};

} // namespace sw
