#pragma once

#include "core/formats/format.h"

namespace sw {

/// Reads headers only. It fails where there is nothing to read, or at an outage; damage is in `Checkpoint::findings`.
Result<Checkpoint> openCheckpoint(const Location& path, const Job& job,
                                  std::span<const Format> formats = builtInFormats());

} // namespace sw
