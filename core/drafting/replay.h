#pragma once

#include "core/drafting/estimate.h"
#include "core/drafting/network/network.h"
#include "core/evidence/acceptance/measurement.h"

namespace sw {

/// What a server would accept if it decoded every recorded answer greedily with this drafter.
struct Replay {
    /// For each text with an answer, its tokens and the steps that they took.
    std::vector<Tally> texts;
    /// For each proposal, the steps that accepted it.
    std::vector<std::uint64_t> accepted;

    /// Each step starts at the first token that the one before did not accept. Those are the hard places, so drafting
    /// from every position would overstate the result by a tenth.
    static Result<Replay> of(const Network& network, const DraftSettings& settings, const Job& job);

    Acceptance acceptance() const;
    /// Whether it takes fewer steps for the same texts, beyond chance.
    bool clearlyBeats(const Replay& other) const;
};

/// The texts in which there is something to draft.
std::vector<const RecordedText*> answeredTexts(const Recording& recording);

} // namespace sw
