#pragma once

#include "core/formats/shardindex.h"

namespace sw {

/// The files that make one checkpoint, whether or not they all exist.
struct WeightGroup {
    /// The file that stands for it: its index, its first shard or its only file.
    std::string name;
    std::vector<std::string> files;
    std::optional<ShardIndex> index;
};

/// The checkpoint that a path means, and what lies beside it.
struct WeightFolder {
    Location folder;
    std::vector<FileInfo> entries;
    WeightGroup chosen;
    /// The names of the other checkpoints in the folder.
    std::vector<std::string> others;
    Findings findings;
};

/// `path` is a weight file, any one shard, an index, a model folder, its config.json, a trainer's folder or a Hugging
/// Face cache folder.
Result<WeightFolder> findWeights(const Location& path, const Job& job);

} // namespace sw
