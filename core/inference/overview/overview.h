#pragma once

#include "core/inference/overview/census.h"

namespace sw {

/// What a statement rests on, beyond the tensors.
struct Basis {
    /// The weakest origin of the fields used.
    Origin origin = Origin::Proven;
    /// The keys of those that are guesses, and of those that are needed and unknown.
    std::vector<std::string> guesses;
    std::vector<std::string> unknowns;

    /// Names the guesses or the unknowns; empty if there are none.
    Text caveat() const;
};

struct Figure {
    /// Nothing where it cannot be known.
    std::optional<std::uint64_t> value;
    Basis basis;
    Text assumptions;
};

/// The layers of its target that a drafter reads.
struct TargetTaps {
    std::optional<std::uint64_t> layerCount;
    std::vector<std::uint64_t> layers;
    Basis basis;
};

/// A model at a glance, under one set of choices.
struct Overview {
    /// Those of the census, with full and sliding attention told apart where the fields allow.
    std::vector<LayerStack> stacks;
    Basis attentionBasis;
    std::optional<TargetTaps> taps;
    /// In tokens.
    std::uint64_t context = 0;
    Figure parameters;
    Figure activeParameters;
    Figure weightBytes;
    Figure cacheBytes;
    Figure totalBytes;
};

constexpr std::uint64_t kLongestContext = 1'000'000'000;

/// Walks no tensors. The default context is 32,768 tokens, or the model's limit if that is lower.
Overview makeOverview(const Census& census, const Fields& fields, std::optional<std::uint64_t> context = {});

} // namespace sw
