#pragma once

#include "core/checkpoint/tensor.h"

namespace sw {

/// Moves the tensors of all `parts` into one list in natural order; equal names keep their order. It is quickest on
/// what files hold: long stretches that are already in order.
std::vector<Tensor> inNaturalOrder(std::span<std::vector<Tensor>> parts);

} // namespace sw
