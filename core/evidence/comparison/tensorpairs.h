#pragma once

#include "core/evidence/comparison/valuediff.h"
#include "core/inference/analysis.h"

namespace sw {

/// Pairs the tensors of two checkpoints by name, ignoring wrapper prefixes. Each tensor is in exactly one pair, and
/// one without a counterpart has a null beside it.
std::vector<TensorPair> pairTensors(const Analysis& before, const Analysis& after);

} // namespace sw
