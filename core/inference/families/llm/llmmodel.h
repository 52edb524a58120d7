#pragma once

#include "core/inference/model.h"
#include "core/inference/shapes/weightset.h"

namespace sw {

/// Null unless the weights are those of a decoder family in `resources/models/`. They must outlive the model.
std::unique_ptr<Model> recogniseLanguageModel(const Checkpoint& checkpoint, const WeightSet& weights);

/// Says in a line what any other checkpoint is.
Identity describeOtherModel(const WeightSet& weights);

/// A drafter's target as far as its weights prove it. Fails with `bad-target` for any other kind of model.
Result<Target> targetFromWeights(const Model& model, const Catalogue& catalogue, const std::string& name);

} // namespace sw
