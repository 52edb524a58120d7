#pragma once

#include "core/inference/overview/overview.h"

namespace sw {

/// The machine, and the load on it.
struct Deployment {
    std::uint64_t gpuBytes = std::uint64_t{80} << 30;
    std::uint64_t gpus = 1;
    /// Requests at once, each with a full context.
    std::uint64_t concurrency = 1;
    bool hasEightBitCache = false;
};

/// What one model takes.
struct Footprint {
    Figure weights;
    /// For one sequence, at 16 bits a value.
    Figure cache;
    /// GPUs beyond this many repeat the cache instead of splitting it; 0 if that is not known.
    std::uint64_t keyValueHeads = 0;
    /// Whether a guessed figure may be several times too high.
    bool isRough = false;
};

Footprint footprintOf(const Overview& overview, const Fields& fields);
/// For a target whose weights are not at hand: from its config, and the size in its name.
Footprint footprintOf(const Target& target, std::uint64_t context);

/// An estimate of whether models fit together.
struct Fit {
    struct Part {
        std::uint64_t weights = 0;
        std::uint64_t cache = 0;
    };

    /// One for each model.
    std::vector<Part> parts;
    std::uint64_t needed = 0;
    std::uint64_t available = 0;
    /// False if a figure is unknown, so that `needed` is too low.
    bool isComplete = true;
    /// Whether it would fit but for rough figures.
    bool isInDoubt = false;
    /// The most requests at once that would fit.
    std::uint64_t mostRequests = 0;
    Text assumptions;

    bool fits() const { return needed <= available; }
    /// The answer in a sentence.
    Text answer() const;
};

Fit estimateFit(std::span<const Footprint> models, const Deployment& deployment);

} // namespace sw
