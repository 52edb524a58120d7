#pragma once

#include "core/base/json/json.h"
#include "core/inference/shapes/weightset.h"

namespace sw::cli {

/// An entry for each scheme: `format`, `bits`, `scaling`, `group_size`, `block_size`, `modules`, `parameter_count`.
Json quantisationJson(const WeightSet& weights);

/// The same keys for one module, without the totals and with `logical_shape`, which is null where it is not known.
Json packingJson(const Packing& packing);

} // namespace sw::cli
