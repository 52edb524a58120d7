#pragma once

#include "tests/support/fixtures.h"

namespace sw::test {

/// By default a tiny drafter, in which no size can be mistaken for another.
struct DrafterSizes {
    std::uint64_t hidden = 64;
    std::uint64_t mlp = 160;
    std::uint64_t layers = 2;
    std::uint64_t heads = 8;
    std::uint64_t keyValueHeads = 2;
    std::uint64_t headSize = 16;
    std::uint64_t taps = 3;
};

/// Those of z-lab/Qwen3.6-27B-DFlash.
constexpr DrafterSizes kQwen27bDrafter{5120, 17408, 5, 32, 8, 128, 5};

// These are written out by hand, apart from the layouts in `resources/`, so that each checks the other.
// All but the first are tiny, for a vocabulary of 256.
Listing dflashTensors(const DrafterSizes& sizes = {});
Listing ownVocabularyTensors();
Listing dflash2Tensors();
Listing dsparkTensors();
Listing dominoTensors();
Listing eagle3Tensors();

/// A target of 12 layers for the tiny drafters, with other heads than theirs.
Json tinyTargetConfig();
/// A healthy config for the tiny DFlash drafter.
Json tinyDrafterConfig();

} // namespace sw::test
