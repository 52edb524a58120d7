#include "core/evidence/comparison/tensorpairs.h"

#include "core/base/strings.h"
#include "core/checkpoint/roles/wrappers.h"

#include <algorithm>
#include <array>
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

UnpairedTensors allTensorsOf(const Analysis& analysis)
{
    UnpairedTensors tensors;
    for (const Tensor& tensor : analysis.checkpoint.tensors)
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

} // namespace

std::vector<TensorPair> pairTensors(const Analysis& before, const Analysis& after)
{
    UnpairedTensors olds = allTensorsOf(before);
    UnpairedTensors nows = allTensorsOf(after);
    std::vector<TensorPair> pairs;
    const NameKey exact = [](std::string_view name) { return std::string(name); };
    pairByKey(olds, exact, nows, exact, pairs);
    pairByKey(olds, withoutWrappers, nows, withoutWrappers, pairs);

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

} // namespace sw
