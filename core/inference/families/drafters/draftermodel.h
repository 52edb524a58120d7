#pragma once

#include "core/inference/model.h"
#include "core/inference/shapes/weightset.h"

namespace sw {

/// The model of a speculative-decoding drafter, or null if the weights are not one. The checkpoint must outlive it.
std::unique_ptr<Model> recogniseDrafter(const Checkpoint& checkpoint, const WeightSet& weights);

} // namespace sw
