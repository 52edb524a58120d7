#include "core/evidence/comparison/valuediff.h"

#include "core/checkpoint/tensor.h"
#include "core/checkpoint/tensorstore.h"
#include "core/evidence/statistics/statistics.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>

namespace sw {

namespace {

/// Some elements of one pair.
struct PairPart {
    std::size_t pair = 0;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

template <typename Sum>
ValueDifference differenceOfValues(std::span<const double> before, std::span<const double> after)
{
    ValueDifference result;
    Sum product = 0;
    Sum squaresBefore = 0;
    Sum squaresAfter = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const double old = before[index];
        const double now = after[index];
        if (!std::isfinite(old) || !std::isfinite(now)) {
            result.nonFinite += old != now && !(std::isnan(old) && std::isnan(now));
            continue;
        }
        result.differing += old != now;
        result.zeroed += (old == 0) != (now == 0);
        result.largest = std::max(result.largest, std::abs(now - old));
        product += static_cast<Sum>(old) * now;
        squaresBefore += static_cast<Sum>(old) * old;
        squaresAfter += static_cast<Sum>(now) * now;
    }
    return {result.differing + result.nonFinite,
            result.nonFinite,
            result.largest,
            product,
            squaresBefore,
            squaresAfter,
            result.zeroed};
}

ValueDifference differenceOfBytes(const TensorPair& pair, std::span<const char> before, std::span<const char> after,
                                  std::size_t count)
{
    const DType dtype = pair.before->dtype;
    const bool sameType = dtype == pair.after->dtype;
    if (sameType && std::memcmp(before.data(), after.data(), before.size()) == 0) {
        const Statistics values = statisticsOf(dtype, before);
        const long double squares =
            values.squaredDeviations + values.mean * values.mean * static_cast<long double>(values.finite);
        return {.product = squares, .squaresBefore = squares, .squaresAfter = squares};
    }
    // Magnitudes would hide a change of phase, so complex numbers are compared part by part.
    const bool byParts = sameType && dtype == DType::C64;
    count *= byParts ? 2 : 1;
    ValueDifference result;
    std::array<double, 1024> olds;
    std::array<double, 1024> nows;
    for (std::size_t done = 0; done < count; done += olds.size()) {
        const std::span old(olds.data(), std::min(olds.size(), count - done));
        const std::span now(nows.data(), old.size());
        dtypeInfo(byParts ? DType::F32 : dtype).decode(before.data(), done, old);
        dtypeInfo(byParts ? DType::F32 : pair.after->dtype).decode(after.data(), done, now);
        result.add(dtype == DType::F64 || pair.after->dtype == DType::F64 ? differenceOfValues<long double>(old, now)
                                                                          : differenceOfValues<double>(old, now));
    }
    // A double loses the last digits of a 64-bit integer, and the parts of a complex number count as one.
    if (sameType && dtypeInfo(dtype).blockBytes == 8 && dtype != DType::F64) {
        result.differing = 0;
        for (std::size_t offset = 0; offset < before.size(); offset += 8)
            result.differing += std::memcmp(&before[offset], &after[offset], 8) != 0;
    }
    return result;
}

} // namespace

std::optional<double> ValueDifference::cosine() const
{
    if (squaresBefore == 0 || squaresAfter == 0)
        return std::nullopt;
    return std::clamp(static_cast<double>(product / std::sqrt(squaresBefore * squaresAfter)), -1.0, 1.0);
}

void ValueDifference::add(const ValueDifference& other)
{
    differing += other.differing;
    nonFinite += other.nonFinite;
    zeroed += other.zeroed;
    largest = std::max(largest, other.largest);
    product += other.product;
    squaresBefore += other.squaresBefore;
    squaresAfter += other.squaresAfter;
}

Result<std::vector<ValueDifference>> compareValues(const Checkpoint& before, const Checkpoint& after,
                                                   std::span<const TensorPair> pairs, const Job& job,
                                                   CompareUntil until)
{
    constexpr std::uint64_t kPartElements = std::uint64_t{1} << 20;
    std::vector<PairPart> parts;
    std::uint64_t total = 0;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        const std::uint64_t elements = pairs[pair].before->elements();
        total += pairs[pair].before->bytes() + pairs[pair].after->bytes();
        for (std::uint64_t first = 0; first < elements; first += kPartElements)
            parts.push_back({pair, first, std::min(kPartElements, elements - first)});
    }

    const TensorStore old(before);
    const TensorStore now(after);
    std::vector<ValueDifference> ofParts(parts.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::uint64_t> done = 0;
    const auto takeParts = [&](std::size_t /*thread*/) -> Result<void> {
        std::vector<char> oldBytes;
        std::vector<char> nowBytes;
        for (std::size_t index = 0; (index = next++) < parts.size();) {
            const auto& [which, first, count] = parts[index];
            SW_TRY(old.readElements(*pairs[which].before, first, count, oldBytes, job));
            SW_TRY(now.readElements(*pairs[which].after, first, count, nowBytes, job));
            ofParts[index] = differenceOfBytes(pairs[which], oldBytes, nowBytes, count);
            if (until == CompareUntil::FirstDifference && ofParts[index].isTrueDifference())
                next = parts.size();
            job.report(done += oldBytes.size() + nowBytes.size(), total);
        }
        return {};
    };
    const unsigned threads = std::max(old.parallelReads(), now.parallelReads());
    const auto untilFailure = [&](std::size_t thread) {
        return takeParts(thread).or_else([&](const Finding&) { next = parts.size(); });
    };
    SW_TRY(now.confirmed(old.confirmed(tryInParallel(threads, threads, job, untilFailure), job), job));
    std::vector<ValueDifference> differences(pairs.size());
    for (std::size_t index = 0; index < parts.size(); ++index)
        differences[parts[index].pair].add(ofParts[index]);
    return differences;
}

} // namespace sw
