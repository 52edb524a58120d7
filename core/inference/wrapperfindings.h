#pragma once

#include "core/inference/shapes/weightset.h"

namespace sw {

/// Adds what training tools left inside the names of a model that we know: wrappers, or a LoRA adapter's own layers.
void addWrapperFindings(const WeightSet& weights, Findings& findings);

} // namespace sw
