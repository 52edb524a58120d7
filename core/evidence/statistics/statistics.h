#pragma once

#include "core/checkpoint/dtype.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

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

struct ByteRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    bool operator==(const ByteRange&) const = default;
};

/// The long runs of zero bytes in some data. Runs of neighbouring pieces join when one is appended to the other.
class ZeroRuns {
public:
    static constexpr std::uint64_t kShortest = 1024;

    ZeroRuns() = default;
    explicit ZeroRuns(std::span<const char> bytes);

    void append(const ZeroRuns& next);
    /// In order. Of data with very many, only the longest are kept.
    std::vector<ByteRange> runs() const;
    bool coversEverything() const { return m_size > 0 && m_leading == m_size; }

private:
    void keep(ByteRange run);

    std::uint64_t m_size = 0;
    std::uint64_t m_leading = 0;
    std::uint64_t m_trailing = 0;
    /// Those that touch neither end.
    std::vector<ByteRange> m_inner;
};

} // namespace sw
