#pragma once

#include "core/inference/overview/census.h"

namespace sw {

/// Sets `StackLayer::oddity` of the layers whose tensors set them apart. A kind that recurs, as in a hybrid, is not
/// odd.
void markOddLayers(LayerStack& stack, std::span<const Tensor> tensors);

} // namespace sw
