#pragma once

#include "core/model/model.h"
#include "core/weights/weightset.h"

namespace sw {

/// Adds quantization_config to a model's fields, its audit and its export, and the packing to what it says of a tensor.
/// The model itself sees only logical weights, and a config without that key.
std::unique_ptr<const Model> withQuantisation(std::unique_ptr<const Model> model, const Checkpoint& checkpoint,
                                              const WeightSet& weights);

} // namespace sw
