#pragma once

#include "core/checkpoint/dtype.h"

#include <limits>
#include <optional>
#include <span>

namespace sw {

/// Exact figures for a run of values. The extremes, the mean and the deviation cover the finite ones.
struct Statistics {
    std::uint64_t finite = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
    std::uint64_t zeros = 0;
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    // Wider than double, since the square of an F64 value may not fit one.
    long double mean = 0;
    long double squaredDeviations = 0;
    /// The index of the first NaN and of the first infinity.
    std::optional<std::uint64_t> firstNan;
    std::optional<std::uint64_t> firstInfinity;

    std::uint64_t count() const { return finite + nans + infinities; }
    /// Of the population.
    double deviation() const;
    /// Adds the values that follow these.
    void append(const Statistics& next);
};

/// `bytes` holds whole blocks of a decodable dtype.
Statistics statisticsOf(DType dtype, std::span<const char> bytes);

} // namespace sw
