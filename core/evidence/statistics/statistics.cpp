#include "core/evidence/statistics/statistics.h"

#include "core/checkpoint/tensor.h"
#include "core/evidence/statistics/vectorsums.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace sw {
namespace {

/// Two passes, so that nothing cancels. `weights` says how often each value occurs, and is empty for once each.
template <typename Sum>
Statistics statisticsOfValues(std::span<const double> values, std::span<const std::uint64_t> weights = {})
{
    const auto weightOf = [&](std::size_t index) { return weights.empty() ? 1 : weights[index]; };
    Statistics result;
    Sum sum = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double value = values[index];
        const std::uint64_t weight = weightOf(index);
        if (weight == 0)
            continue;
        if (!std::isfinite(value)) {
            auto& first = std::isnan(value) ? result.firstNan : result.firstInfinity;
            first = first.value_or(index);
            (std::isnan(value) ? result.nans : result.infinities) += weight;
            continue;
        }
        result.finite += weight;
        result.zeros += value == 0 ? weight : 0;
        result.min = std::min(result.min, value);
        result.max = std::max(result.max, value);
        sum += static_cast<Sum>(value) * static_cast<Sum>(weight);
    }
    if (result.finite == 0)
        return result;
    const Sum mean = result.min == result.max ? result.min : sum / static_cast<Sum>(result.finite);
    Sum squares = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (const Sum deviation = values[index] - mean; std::isfinite(values[index]))
            squares += deviation * deviation * static_cast<Sum>(weightOf(index));
    }
    result.mean = mean;
    result.squaredDeviations = squares;
    return result;
}

Statistics statisticsByDecoding(DType dtype, std::span<const char> bytes)
{
    std::array<double, 2048> block;
    const std::size_t count = elementsIn(dtype, bytes.size());
    Statistics result;
    for (std::size_t done = 0; done < count; done += block.size()) {
        const std::span values(block.data(), std::min(block.size(), count - done));
        dtypeInfo(dtype).decode(bytes.data(), done, values);
        result.append(dtype == DType::F64 ? statisticsOfValues<long double>(values)
                                          : statisticsOfValues<double>(values));
    }
    return result;
}

/// For types of a byte or less, how often each byte occurs gives every figure.
Statistics statisticsByCounting(DType dtype, std::span<const char> bytes)
{
    constexpr std::size_t kCodes = 256;
    // Several tables, so that a run of equal bytes does not wait on one counter.
    std::array<std::array<std::uint64_t, kCodes>, 4> tables{};
    const auto code = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
    std::size_t index = 0;
    for (; index + 4 <= bytes.size(); index += 4) {
        ++tables[0][code(index)];
        ++tables[1][code(index + 1)];
        ++tables[2][code(index + 2)];
        ++tables[3][code(index + 3)];
    }
    for (; index < bytes.size(); ++index)
        ++tables[0][code(index)];

    std::array<std::uint8_t, kCodes> codes{};
    std::iota(codes.begin(), codes.end(), 0);
    const std::size_t perByte = dtypeInfo(dtype).blockElements;
    std::array<double, 2 * kCodes> values{};
    std::array<std::uint64_t, 2 * kCodes> weights{};
    const std::span used(values.data(), perByte * kCodes);
    dtypeInfo(dtype).decode(reinterpret_cast<const char*>(codes.data()), 0, used);
    for (std::size_t value = 0; value < used.size(); ++value) {
        for (const auto& table : tables)
            weights[value] += table[value / perByte];
    }
    const Statistics result = statisticsOfValues<double>(used, weights);
    // Counting forgets positions, which only a damaged tensor needs.
    return result.finite == result.count() ? result : statisticsByDecoding(dtype, bytes);
}

Statistics statisticsByVectors(DType dtype, std::span<const char> bytes)
{
    // Sums are taken about a block's first value. Short blocks bound what an outlier there can cancel.
    constexpr std::size_t kBlock = 512 * kVectorStep;
    const std::size_t width = dtypeInfo(dtype).blockBytes;
    Statistics result;
    while (bytes.size() >= kVectorStep * width) {
        const std::size_t count = std::min(kBlock, bytes.size() / width / kVectorStep * kVectorStep);
        const VectorSums sums = vectorSumsOf(dtype, bytes.data(), count);
        if (std::isfinite(sums.squares)) {
            const long double offset = static_cast<long double>(sums.sum) / static_cast<long double>(count);
            result.append({.finite = count,
                           .zeros = sums.zeros,
                           .min = sums.min,
                           .max = sums.max,
                           .mean = sums.origin + offset,
                           .squaredDeviations = std::max(0.0L, sums.squares - offset * sums.sum)});
        } else {
            result.append(statisticsByDecoding(dtype, bytes.first(count * width)));
        }
        bytes = bytes.subspan(count * width);
    }
    result.append(statisticsByDecoding(dtype, bytes));
    return result;
}

constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

bool isZeroWord(const char* bytes)
{
    return elementAt<std::uint64_t>(bytes, 0) == 0;
}

std::size_t endOfZeros(std::span<const char> bytes, std::size_t from)
{
    while (from + kWordBytes <= bytes.size() && isZeroWord(&bytes[from]))
        from += kWordBytes;
    while (from < bytes.size() && bytes[from] == 0)
        ++from;
    return from;
}

std::size_t startOfZeros(std::span<const char> bytes, std::size_t until)
{
    while (until >= kWordBytes && isZeroWord(&bytes[until - kWordBytes]))
        until -= kWordBytes;
    while (until > 0 && bytes[until - 1] == 0)
        --until;
    return until;
}

} // namespace

double Statistics::deviation() const
{
    return finite == 0 ? 0 : static_cast<double>(std::sqrt(squaredDeviations / static_cast<long double>(finite)));
}

void Statistics::append(const Statistics& next)
{
    if (!firstNan && next.firstNan)
        firstNan = count() + *next.firstNan;
    if (!firstInfinity && next.firstInfinity)
        firstInfinity = count() + *next.firstInfinity;
    if (next.finite > 0) {
        // Chan, Golub and LeVeque's rule for combining two means and variances.
        const long double share =
            static_cast<long double>(next.finite) / static_cast<long double>(finite + next.finite);
        const long double distance = next.mean - mean;
        squaredDeviations += next.squaredDeviations + distance * distance * static_cast<long double>(finite) * share;
        mean += distance * share;
        min = std::min(min, next.min);
        max = std::max(max, next.max);
    }
    finite += next.finite;
    nans += next.nans;
    infinities += next.infinities;
    zeros += next.zeros;
}

Statistics statisticsOf(DType dtype, std::span<const char> bytes)
{
    constexpr std::size_t kWorthCounting = 1024;
    if (hasVectorSums(dtype))
        return statisticsByVectors(dtype, bytes);
    if (dtypeInfo(dtype).blockBytes == 1 && bytes.size() >= kWorthCounting)
        return statisticsByCounting(dtype, bytes);
    return statisticsByDecoding(dtype, bytes);
}

ZeroRuns::ZeroRuns(std::span<const char> bytes) : m_size(bytes.size()), m_leading(endOfZeros(bytes, 0))
{
    m_trailing = coversEverything() ? m_size : m_size - startOfZeros(bytes, m_size);
    // Every run that is long enough holds one of these probes whole.
    for (std::size_t probe = m_leading; probe + kWordBytes < m_size - m_trailing; probe += kShortest - kWordBytes) {
        if (isZeroWord(&bytes[probe])) {
            const ByteRange run{startOfZeros(bytes, probe), endOfZeros(bytes, probe)};
            keep(run);
            probe = run.end;
        }
    }
}

void ZeroRuns::keep(ByteRange run)
{
    constexpr std::size_t kMostKept = 64;
    if (run.size() < kShortest)
        return;
    m_inner.push_back(run);
    if (m_inner.size() > kMostKept)
        m_inner.erase(std::ranges::min_element(m_inner, {}, &ByteRange::size));
}

void ZeroRuns::append(const ZeroRuns& next)
{
    const bool wasAllZero = m_leading == m_size;
    const bool nextIsAllZero = next.m_leading == next.m_size;
    if (wasAllZero)
        m_leading += next.m_leading;
    else if (!nextIsAllZero)
        keep({m_size - m_trailing, m_size + next.m_leading});
    for (const ByteRange& run : next.m_inner)
        keep({m_size + run.begin, m_size + run.end});
    m_trailing = nextIsAllZero ? m_trailing + next.m_size : next.m_trailing;
    m_size += next.m_size;
}

std::vector<ByteRange> ZeroRuns::runs() const
{
    std::vector<ByteRange> all = m_inner;
    if (m_leading >= kShortest)
        all.insert(all.begin(), {0, m_leading});
    if (m_trailing >= kShortest && !coversEverything())
        all.push_back({m_size - m_trailing, m_size});
    return all;
}

} // namespace sw
