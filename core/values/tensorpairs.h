#pragma once

#include "core/analysis/analysis.h"
#include "core/values/valuediff.h"

namespace sw {

/// Pairs the tensors of two checkpoints by name, ignoring wrapper prefixes. Each tensor is in exactly one pair, and
/// one without a counterpart has a null beside it.
std::vector<TensorPair> pairTensors(const Analysis& before, const Analysis& after);

} // namespace sw
