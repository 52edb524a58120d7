#pragma once

#include "core/checkpoint/tensorstore.h"
#include "core/inference/packing/moduletensors.h"

namespace sw {

/// At most this many shape records are read from a checkpoint, each of at most this size.
constexpr std::size_t kMaxShapeRecords = 64;
constexpr std::uint64_t kMaxShapeRecordBytes = 1024;

/// The side of a projection that is as wide as the model.
enum class HiddenSide { Unknown, Inputs, Outputs };

HiddenSide hiddenSideOf(std::string_view module);

/// One module that stands for all those with its packing.
struct PackingSample {
    ModuleTensors module;
    Packing* packing = nullptr;
};

/// Settles the packings whose own tensors leave the width open: from a neighbour, else from the shape that the writer
/// recorded, else from the modules already settled. Only the second reads tensor data, and it may find zeros.
Result<void> settleOpenWidths(const Checkpoint& checkpoint, std::span<const PackingSample> samples, const Job& job);

} // namespace sw
