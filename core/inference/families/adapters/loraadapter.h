#pragma once

#include "core/inference/model.h"
#include "core/inference/shapes/weightset.h"

namespace sw {

/// A LoRA adapter, which gets no config; null for anything else, also for a whole model with adapters in it.
/// Its resolution has the fact `adapter`: `rank`, `ranks`, `modules`, `dora`, and what the base model must have.
std::unique_ptr<Model> recogniseAdapter(const WeightSet& weights);

} // namespace sw
