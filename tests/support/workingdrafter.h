#pragma once

#include "tests/support/fixtures.h"

namespace sw::test {

/// A tiny drafter whose weights are set by hand so that it works, with a recording of an invented target.
///
/// The texts are random tokens. Layer 3 of the target holds half the bits of the token 10 positions ahead, and layer 8
/// the other half of the token 21 ahead. The drafter's first layer has a head that looks back by each distance, through
/// RoPE with the base 2000, if the slot holds token 67. The start of every third text distracts both heads unless a
/// window of 32 hides it. So the first 9 proposals are right under the true settings. As in a real target, nearby
/// layers hold part of the same knowledge. The second layer does nothing, so its type ties.
struct WorkingDrafter {
    bool predictsFromAnchor = false;
    std::size_t texts = 24;
    std::size_t mask = 67;

    Listing weights() const;
    /// The bytes of a recording: each text has 40 tokens of prompt, and 40 to draft.
    std::string recording(const Json& descriptionChanges = Json::object()) const;

    static Json targetConfig();
    /// The same weights with a head of their own, whose rows are in another order.
    static Listing withOwnVocabulary(const Listing& weights);
    /// The same as DFlash 2, with convolutions and a selector that change nothing.
    static Listing asDflash2(const Listing& weights);
    /// `--set` for each true value, with a block of 8.
    static std::vector<std::string> trueSettings();
};

} // namespace sw::test
