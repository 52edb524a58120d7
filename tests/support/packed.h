#pragma once

#include "tests/support/drafters.h"

namespace sw::test {

/// Large enough for groups of 128.
constexpr DrafterSizes kPackableDrafter{.hidden = 256, .mlp = 640, .heads = 6, .headSize = 64};

/// How one writer stores a projection, and what we should then say.
struct PackedLayout {
    std::string name;
    std::string described;
    /// The tensors that stand for `weight`, named without the module.
    Listing (*tensors)(std::uint64_t outputs, std::uint64_t inputs);
};

const std::vector<PackedLayout>& packedLayouts();

/// `tensors` with each matrix packed, except those whose name holds one of `kept`.
Listing packed(const Listing& tensors, const std::string& layout, const std::vector<std::string>& kept = {});

} // namespace sw::test
