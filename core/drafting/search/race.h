#pragma once

#include "core/drafting/search/scorer.h"

namespace sw {

/// Compares settings on ever larger samples, and spends the larger ones only on those that are still close.
class Race {
public:
    /// A last sample with three times the anchors can go to the few that may be the best, or to those that it may rule
    /// out.
    enum class Effort { Usual, FindBest, NarrowTies };

    /// `job` gets the share of the race that is done.
    Race(Scorer& scorer, std::vector<DraftSettings> entrants, bool usesLongTexts, const Job& job);

    /// Quickly, on a third of the texts: the best entrant, or the first if the best is not much better.
    Result<std::size_t> pickLikely();
    /// Finds which entrants are clearly worse than the best, and returns that. It starts on texts that `pickLikely`
    /// does not use.
    Result<std::size_t> decide(Effort effort);

    bool isWorse(std::size_t entrant) const { return m_entrants[entrant].isWorse; }
    /// Log-likelihood a token below the best, on the largest sample that the entrant was run on.
    const Estimate& deficit(std::size_t entrant) const { return m_entrants[entrant].deficit; }

private:
    struct Entrant {
        DraftSettings settings;
        Estimate deficit;
        bool isRunning = true;
        bool isWorse = false;
    };

    /// Sets the deficit of each running entrant, and returns them, the best first.
    Result<std::vector<std::size_t>> run(Sample sample, std::size_t stage, std::size_t stages);

    Scorer& m_scorer;
    std::vector<Entrant> m_entrants;
    bool m_usesLongTexts;
    const Job& m_job;
};

} // namespace sw
