#pragma once

#include "core/storage/location.h"

// How trainers lay out what they save, from `resources/saved-folders.json`.
namespace sw {

/// Whether a file with the extension of weights holds something else, such as an optimiser's state.
bool isSavedBesideWeights(std::string_view name);
/// The keys under which a PyTorch file keeps its weights among other state, the likeliest first.
const std::vector<std::string>& keysOfNestedWeights();
/// Whether the tensors under this key of such a file are known not to be weights.
bool isKeyOfTrainingState(const std::string& key);

/// The subfolder to open in place of `folder`, which holds `entries`; empty if there is none.
std::string subfolderWithWeights(const Location& folder, const std::vector<FileInfo>& entries, bool hasWeights);

/// The error for a folder of torch.distributed.checkpoint; nothing for any other.
std::optional<Finding> distributedCheckpoint(const Location& folder, const std::vector<FileInfo>& entries);

} // namespace sw
