// The part of Structure that tells the kinds of layer apart.

#include "core/inference/shapes/structure.h"

#include <algorithm>

namespace sw {

void Structure::chooseKinds(std::size_t stack, const LayerChoice& choice)
{
    std::vector<Layer>& layers = m_stacks[stack];
    std::vector<std::vector<std::size_t>> votes(layers.size(), std::vector<std::size_t>(choice.kinds.size()));
    std::vector<std::size_t> total(choice.kinds.size());
    bool firstHasTensors = false;
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const TensorSpec& spec = m_layout.tensors[index];
        const auto kind =
            static_cast<std::size_t>(std::ranges::find_first_of(choice.kinds, spec.kinds) - choice.kinds.begin());
        if (kind == choice.kinds.size() || stackOf(spec.name) != stack)
            continue;
        firstHasTensors = firstHasTensors || kind == 0;
        for (const Bound& bound : m_bound[index]) {
            ++votes[bound.layer][kind];
            total[kind] += bound.expert == 0;
        }
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const std::size_t most = std::ranges::max(votes[layer]);
        const bool isSilent = most == 0 && firstHasTensors;
        if (stack == 0 && (isSilent || (most > 0 && std::ranges::count(votes[layer], most) > 1)))
            m_undecided.insert(choice.name);
        // A layer that shows nothing is expected to be like the others.
        const std::vector<std::size_t>& basis = isSilent ? total : votes[layer];
        layers[layer].kinds.insert(choice.kinds[std::ranges::max_element(basis) - basis.begin()]);
    }
}

void Structure::chooseByPosition(const LayerChoice& choice)
{
    std::vector<Layer>& layers = m_stacks.front();
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
        layers[layer].kinds.insert(choice.kinds[layer > 0]);
}

void Structure::chooseByLength(const LayerChoice& choice)
{
    std::vector<Layer>& layers = m_stacks.front();
    std::map<std::size_t, std::uint64_t> lengths;
    std::set<std::uint64_t> distinct;
    const auto spec = std::ranges::find(m_layout.tensors, choice.byLength, &TensorSpec::name);
    for (const auto& [weight, layer, expert] : m_bound[spec - m_layout.tensors.begin()]) {
        if (!weight->shape.empty())
            distinct.insert(lengths[layer] = weight->shape.front());
    }
    if (distinct.size() != 2 || lengths.size() != layers.size())
        m_undecided.insert(choice.name);
    // Without the last layer, the second kind is the wider one.
    const auto last = lengths.find(layers.size() - 1);
    const std::uint64_t second = distinct.size() < 2 ? 0 : last == lengths.end() ? *distinct.rbegin() : last->second;
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
        layers[layer].kinds.insert(choice.kinds[second > 0 && lengths[layer] == second]);
}

bool Structure::belongsIn(const TensorSpec& spec, std::uint64_t layer) const
{
    return std::ranges::all_of(
        spec.kinds, [&](const std::string& kind) { return m_stacks[stackOf(spec.name)][layer].kinds.contains(kind); });
}

/// Tensors are first bound to the first spec of their name. This moves them to the one for their layer's kinds.
void Structure::sortByKind()
{
    const std::vector<TensorSpec>& specs = m_layout.tensors;
    for (std::size_t index = 0; index < specs.size(); ++index) {
        if (specs[index].kinds.empty())
            continue;
        const auto next = std::find_if(specs.begin() + static_cast<std::ptrdiff_t>(index) + 1, specs.end(),
                                       [&](const TensorSpec& other) { return other.name == specs[index].name; });
        std::vector<bool> belongs(m_stacks[stackOf(specs[index].name)].size());
        for (std::size_t layer = 0; layer < belongs.size(); ++layer)
            belongs[layer] = belongsIn(specs[index], layer);
        std::erase_if(m_bound[index], [&](const Bound& bound) {
            if (belongs[bound.layer])
                return false;
            if (next == specs.end())
                m_unexpected.push_back(bound.weight);
            else
                m_bound[next - specs.begin()].push_back(bound);
            return true;
        });
    }
}

} // namespace sw
