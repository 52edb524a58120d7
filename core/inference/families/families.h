#pragma once

#include "core/inference/model.h"
#include "core/inference/shapes/weightset.h"

namespace sw {

/// A LoRA adapter, which gets no config; null for anything else, also for a whole model with adapters in it.
/// Its resolution has the fact `adapter`: `rank`, `ranks`, `modules`, `dora`, and what the base model must have.
std::unique_ptr<Model> recogniseAdapter(const WeightSet& weights);

/// The model of a speculative-decoding drafter, or null if the weights are not one. The checkpoint must outlive it.
std::unique_ptr<Model> recogniseDrafter(const Checkpoint& checkpoint, const WeightSet& weights);

/// Null unless the weights are those of a decoder family in `resources/models/`. They must outlive the model.
std::unique_ptr<Model> recogniseLanguageModel(const Checkpoint& checkpoint, const WeightSet& weights);

/// Says in a line what any other checkpoint is.
std::unique_ptr<Model> describeOtherModel(const Checkpoint& checkpoint, const WeightSet& weights);

/// For GGUF, whose architecture says what it is. One whose names we do not all know is only named.
std::unique_ptr<Model> recogniseConverted(const Checkpoint& checkpoint, const WeightSet& weights);
/// The error for a GGUF drafter that this engine does not load; nothing for any other checkpoint.
std::optional<Finding> refusalOfGguf(const Checkpoint& checkpoint, const Identity& identity, const Engine& engine);
/// A target as its GGUF header describes it.
Result<Target> targetFromGguf(const Checkpoint& checkpoint, const Record& record, const std::string& name,
                              const Job& job);

/// A drafter's target as far as its weights prove it. Fails with `bad-target` for any other kind of model.
Result<Target> targetFromWeights(const Model& model, const Catalogue& catalogue, const std::string& name);

} // namespace sw
