#pragma once

#include "core/checkpoint/tensorstore.h"

namespace sw {

/// A tensor of an open checkpoint, and the name to save it under.
struct SavedTensor {
    const Tensor* source;
    std::string name;
};

/// The names under which every loader finds this many weight files.
std::vector<std::string> standardWeightNames(std::size_t count, const std::string& stem = "model");
inline const std::string kStandardIndexName = "model.safetensors.index.json";

/// Appends a whole safetensors file, a few megabytes at a time, and reports the bytes of data done.
Result<void> writeSafetensors(const WritableStorage::Append& append, const TensorStore& store,
                              std::vector<SavedTensor> tensors, const Metadata& metadata, const Job& job);

} // namespace sw
