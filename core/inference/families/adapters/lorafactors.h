#pragma once

#include "core/base/json/json.h"
#include "core/inference/shapes/weightset.h"

#include <map>

namespace sw {

/// One of the two matrices of a low-rank update. `tensor` is empty if it is not stored.
struct LoraFactor {
    std::string tensor;
    /// Zero if the tensor is no matrix.
    std::uint64_t rank = 0;
    /// The base layer's inputs or outputs.
    std::uint64_t width = 0;
};

struct LoraUpdate {
    std::string module;
    LoraFactor down;
    LoraFactor up;
};

/// One for each module, and for each named adapter on it.
std::vector<LoraUpdate> findLoraUpdates(const WeightSet& weights);

/// Whether the adapted layers' own weights are stored too, which makes it a whole model.
bool holdsBaseModel(std::span<const LoraUpdate> updates, const WeightSet& weights);

/// `resources/adapters.json`
const Json& adapterTable();

} // namespace sw
