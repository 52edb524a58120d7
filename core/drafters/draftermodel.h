#pragma once

#include "core/model/model.h"
#include "core/weights/weightset.h"

namespace sw {

/// The model of a speculative-decoding drafter, or null if the weights are not one. The checkpoint must outlive it.
std::unique_ptr<Model> recogniseDrafter(const Checkpoint& checkpoint, const WeightSet& weights);

} // namespace sw
