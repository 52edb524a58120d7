#include "core/evidence/comparison/valuediff.h"

#include "core/base/json/json.h"
#include "core/base/strings.h"
#include "core/checkpoint/tensorstore.h"
#include "core/evidence/statistics/statistics.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <unordered_map>

namespace sw {
namespace {

using UnpairedTensors = std::vector<const Tensor*>;
using NameKey = std::function<std::string(std::string_view)>;

/// Pairs those whose key occurs once on each side, and takes them off the lists.
void pairByKey(UnpairedTensors& before, const NameKey& keyBefore, UnpairedTensors& after, const NameKey& keyAfter,
               std::vector<TensorPair>& pairs)
{
    if (before.empty() || after.empty())
        return;
    struct Holders {
        std::array<const Tensor**, 2> places{};
        std::size_t count = 0;
    };
    std::unordered_map<std::string, Holders> byKey;
    const auto enter = [&](UnpairedTensors& tensors, const NameKey& keyOf, std::size_t side) {
        for (const Tensor*& tensor : tensors) {
            Holders& holders = byKey[keyOf(tensor->name)];
            holders.places[side] = &tensor;
            ++holders.count;
        }
    };
    enter(before, keyBefore, 0);
    enter(after, keyAfter, 1);
    for (const auto& [key, holders] : byKey) {
        if (const auto [old, now] = holders.places; holders.count == 2 && old && now)
            pairs.push_back({std::exchange(*old, nullptr), std::exchange(*now, nullptr)});
    }
    std::erase(before, nullptr);
    std::erase(after, nullptr);
}

UnpairedTensors allTensorsOf(const Checkpoint& checkpoint, bool asSources)
{
    UnpairedTensors tensors;
    for (const Tensor& tensor : asSources&& checkpoint.conversion ? checkpoint.conversion->tensors : checkpoint.tensors)
        tensors.push_back(&tensor);
    return tensors;
}

/// The whole parts that all names start with, shortest first, beginning with none.
std::vector<std::string> sharedPrefixesOf(const Analysis& analysis)
{
    constexpr std::size_t kMostParts = 6;
    std::vector<std::string> prefixes = {""};
    for (const std::string_view part : split(analysis.weights.prefix(), ".")) {
        if (prefixes.size() <= kMostParts)
            prefixes.push_back(prefixes.back() + std::string(part) + '.');
    }
    return prefixes;
}

NameKey keyWithout(const std::string& prefix)
{
    return [prefix](std::string_view name) {
        return withoutWrappers(name.substr(name.starts_with(prefix) ? prefix.size() : 0));
    };
}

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

bool shareNames(const Checkpoint& left, const Checkpoint& right)
{
    if (left.conversion && right.conversion)
        return left.conversion->architecture == right.conversion->architecture;
    return !left.conversion && !right.conversion;
}

std::vector<TensorPair> pairTensors(const Analysis& before, const Analysis& after)
{
    const bool asSources = !shareNames(before.checkpoint, after.checkpoint);
    UnpairedTensors olds = allTensorsOf(before.checkpoint, asSources);
    UnpairedTensors nows = allTensorsOf(after.checkpoint, asSources);
    std::vector<TensorPair> pairs;
    const NameKey exact = [](std::string_view name) { return std::string(name); };
    pairByKey(olds, exact, nows, exact, pairs);
    pairByKey(olds, withoutWrappers, nows, withoutWrappers, pairs);
    // The converter numbers a model's only layer, whatever it was called.
    const NameKey numbered = [](std::string_view name) {
        static const auto parts = stringsOf(parseResource("layer-parts.json").at("unnumbered").at("names"));
        const auto part = std::ranges::find_if(parts, [&](const std::string& one) { return name.starts_with(one); });
        return part == parts.end() ? std::string(name) : "layers.0." + std::string(name.substr(part->size()));
    };
    if (asSources)
        pairByKey(olds, numbered, nows, numbered, pairs);

    // A wrapper of any other name shows in that all names start with it, and none has found its counterpart.
    for (const std::string& oldPrefix : sharedPrefixesOf(before)) {
        for (const std::string& nowPrefix : sharedPrefixesOf(after)) {
            // What is left of `fc.weight` and `proj.weight` is no name.
            const auto keepsAName = [](const UnpairedTensors& tensors, const std::string& prefix) {
                return prefix.empty() || std::ranges::any_of(tensors, [&](const Tensor* tensor) {
                           return tensor->name.find('.', prefix.size()) != std::string::npos;
                       });
            };
            if (pairs.empty() && keepsAName(olds, oldPrefix) && keepsAName(nows, nowPrefix))
                pairByKey(olds, keyWithout(oldPrefix), nows, keyWithout(nowPrefix), pairs);
        }
    }
    for (const Tensor* tensor : olds)
        pairs.push_back({tensor, nullptr});
    for (const Tensor* tensor : nows)
        pairs.push_back({nullptr, tensor});
    return pairs;
}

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
    const unsigned threads = std::max(old.parallelReads(), now.parallelReads());
    std::vector<std::array<std::vector<char>, 2>> buffers(threads);
    std::atomic<std::uint64_t> done = 0;
    std::atomic<bool> isSettled = false;
    const auto comparePart = [&](std::size_t index, unsigned worker) -> Result<void> {
        if (isSettled)
            return {};
        const auto& [which, first, count] = parts[index];
        auto& [oldBytes, nowBytes] = buffers[worker];
        SW_TRY(old.readElements(*pairs[which].before, first, count, oldBytes, job));
        SW_TRY(now.readElements(*pairs[which].after, first, count, nowBytes, job));
        ofParts[index] = differenceOfBytes(pairs[which], oldBytes, nowBytes, count);
        if (until == CompareUntil::FirstDifference && ofParts[index].isTrueDifference())
            isSettled = true;
        job.report(done += oldBytes.size() + nowBytes.size(), total);
        return {};
    };
    SW_TRY(now.confirmed(old.confirmed(tryInParallel(parts.size(), threads, job, comparePart), job), job));
    std::vector<ValueDifference> differences(pairs.size());
    for (std::size_t index = 0; index < parts.size(); ++index)
        differences[parts[index].pair].add(ofParts[index]);
    return differences;
}

} // namespace sw
