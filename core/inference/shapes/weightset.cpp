#include "core/inference/shapes/weightset.h"

#include "core/base/strings.h"

#include <algorithm>
#include <set>

namespace sw {

namespace {

/// The whole parts that all names start with, stopping before a stack of numbered layers.
std::string_view sharedPrefix(std::span<const Weight> weights)
{
    if (weights.size() < 2)
        return {};
    const std::string_view first = weights.front().name;
    std::size_t length = 0;
    for (std::size_t dot = 0; (dot = first.find('.', length)) != std::string_view::npos; length = dot + 1) {
        const std::string_view longer = first.substr(0, dot + 1);
        const bool namesAStack =
            dot + 1 < first.size() && isDigit(first[dot + 1]) && contains(longer.substr(length), "layer");
        if (namesAStack || isDigit(first[length]) ||
            !std::ranges::all_of(weights, [&](const Weight& weight) { return weight.name.starts_with(longer); }))
            break;
    }
    return first.substr(0, length);
}

} // namespace

WeightSet::WeightSet(const Checkpoint& checkpoint, QuantModules quantised)
    : m_quantised(std::move(quantised)), m_parameters(checkpoint.tensors.size()),
      m_namesAreComplete(checkpoint.namesAreComplete)
{
    collectWeights(checkpoint);
    const auto readNames = [this] {
        stripPrefix();
        for (const Weight& weight : m_weights)
            m_patterns.add(weight.name);
    };
    readNames();
    // A model has few patterns, so they tell cheaply whether any name has a wrapper inside it.
    const auto isWrapped = [this](const std::string& pattern) {
        return withoutInnerWrappers(m_prefix + pattern) != m_prefix + pattern;
    };
    if (std::ranges::any_of(m_patterns.all(), isWrapped)) {
        unwrap(checkpoint);
        readNames();
    }
}

void WeightSet::collectConverted(const Checkpoint& checkpoint)
{
    const Conversion& conversion = *checkpoint.conversion;
    const std::set<std::string_view> added(conversion.added.begin(), conversion.added.end());
    for (std::size_t index = 0; index < conversion.tensors.size(); ++index) {
        const Tensor& source = conversion.tensors[index];
        const Tensor& stored = checkpoint.tensors[conversion.storedIn[index]];
        m_parameters[conversion.storedIn[index]] = stored.elements();
        if (!added.contains(stored.name))
            m_weights.push_back({source.name, source.shape, &stored, nullptr, stored.dtype == DType::F32});
    }
}

void WeightSet::collectWeights(const Checkpoint& checkpoint)
{
    if (checkpoint.conversion)
        return collectConverted(checkpoint);
    m_weights.reserve(checkpoint.tensors.size() + checkpoint.lost.size());
    for (std::size_t index = 0; index < checkpoint.tensors.size(); ++index) {
        if (m_quantised.isAuxiliary(index))
            continue;
        const Tensor& tensor = checkpoint.tensors[index];
        if (const QuantModule* module = m_quantised.moduleOf(index)) {
            const Packing& packing = *module->packing;
            m_weights.push_back({*module->name, packing.shape, packing.shape.empty() ? nullptr : &tensor, &packing});
            m_parameters[index] = packing.parameters;
        } else {
            m_weights.push_back({tensor.name, tensor.shape, &tensor});
            m_parameters[index] = tensor.elements();
        }
    }
    for (std::size_t index = 0; index < checkpoint.lost.size(); ++index) {
        if (const std::string_view name = m_quantised.logicalNameOfLost(index); !name.empty())
            m_weights.push_back({.name = name});
    }
}

void WeightSet::unwrap(const Checkpoint& checkpoint)
{
    m_weights.clear();
    m_patterns = {};
    m_prefix.clear();
    m_scope.clear();
    collectWeights(checkpoint);
    for (Weight& weight : m_weights) {
        if (std::string bare = withoutInnerWrappers(weight.name); bare != weight.name) {
            m_wrapped.push_back(weight.storedName());
            weight.name = m_unwrappedNames.emplace_back(std::move(bare));
        }
    }
}

void WeightSet::stripPrefix()
{
    const auto strip = [this](std::string_view prefix) {
        m_prefix += prefix;
        for (Weight& weight : m_weights) {
            if (weight.name.starts_with(prefix))
                weight.name.remove_prefix(prefix.size());
        }
    };
    const auto anyStartsWith = [this](std::string_view start) {
        return std::ranges::any_of(m_weights, [&](const Weight& weight) { return weight.name.starts_with(start); });
    };
    strip(sharedPrefix(m_weights));
    for (const std::string& part : wrapperNames().drafter) {
        if (const std::string wrapper = part + '.'; anyStartsWith(wrapper)) {
            m_scope = m_prefix + wrapper;
            std::erase_if(m_weights, [&](const Weight& weight) { return !weight.name.starts_with(wrapper); });
            strip(sharedPrefix(m_weights));
        }
    }
    // A drafter saved from an engine's own class has `model.` on all but its head.
    if (anyStartsWith("model.fc.") && anyStartsWith("model.norm."))
        strip("model.");
}

} // namespace sw
