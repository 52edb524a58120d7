#pragma once

#include "core/safetensors/shardindex.h"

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

/// `path` is a weight file, any one shard, an index, a model folder, its config.json or a Hugging Face cache folder.
Result<WeightFolder> findWeights(const Location& path);

/// The current snapshot of a model in the Hugging Face cache; any other folder is returned as it is.
Location currentSnapshot(const Location& folder);

/// Whether the name is that of a weight file or of an index, which a loader would pick up.
bool isWeightsName(std::string_view name);
/// Whether loaders look for weights of this name, which so tells nothing of the model.
bool isStandardWeightsName(std::string_view name);

} // namespace sw
