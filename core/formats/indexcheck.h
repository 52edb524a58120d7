#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/formats/shardindex.h"

namespace sw {

/// Compares an index with the headers. What it lists and no file holds joins `Checkpoint::lost`.
/// `wasRead` tells for each of `Checkpoint::files` whether its whole header was read.
void checkAgainstIndex(Checkpoint& checkpoint, const ShardIndex& index, const std::vector<bool>& wasRead);

} // namespace sw
