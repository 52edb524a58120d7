#pragma once

#include <span>

namespace sw {

/// What one text adds to a mean. Anchors of one text are not independent, so errors are taken over texts.
struct Tally {
    double sum = 0;
    double count = 0;
};

/// The mean of all that was tallied.
struct Estimate {
    double mean = 0;
    /// Its standard error; infinite with fewer than two texts.
    double error = 0;
    std::size_t texts = 0;

    static Estimate of(std::span<const Tally> tallies);

    /// The distance on one side beyond which the truth lies with probability `risk`, by Student's distribution.
    double margin(double risk) const;
};

} // namespace sw
