#pragma once

#include "core/inference/shapes/weightset.h"

namespace sw {

/// "GPTQ 4-bit group 128 + BF16": the schemes, then the usual dtype of the rest. Empty if nothing is quantised.
Text describeStorage(const Checkpoint& checkpoint, const WeightSet& weights);

/// "5120×25600 as GPTQ 4-bit group 128"
Text describeCodes(const Packing& packing);

/// What the checkpoint's tensor with this index is to its quantised module; empty for an ordinary tensor.
Text explainPacking(const WeightSet& weights, std::size_t tensor);

/// The faults of quantised modules in themselves: absent and misshapen scales, and layouts that we cannot read.
Findings checkPackings(const Checkpoint& checkpoint, const WeightSet& weights);

} // namespace sw
