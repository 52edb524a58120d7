#include "core/inference/shapes/structure.h"

#include "core/base/strings.h"

#include <algorithm>
#include <unordered_map>

namespace sw {

namespace {

std::vector<std::pair<std::string, std::string>> aliasesInUse(const TensorLayout& layout, const NamePatterns& names)
{
    std::vector<std::pair<std::string, std::string>> used;
    std::string pattern;
    for (const auto& alias : layout.aliases) {
        patternOf(std::string_view(alias.first).substr(alias.first.starts_with('^')), pattern);
        if (names.anyHolds(pattern))
            used.emplace_back(alias);
    }
    return used;
}

void respell(std::string& name, std::string_view alias, const std::string& spelling)
{
    if (alias.starts_with('^')) {
        if (name.starts_with(alias.substr(1)))
            name.replace(0, alias.size() - 1, spelling);
    } else if (const std::size_t at = name.find(alias); at != std::string::npos) {
        name.replace(at, alias.size(), spelling);
    }
}

/// `layers.01.` is no name of layer 1.
bool hasLeadingZero(std::string_view name)
{
    for (std::size_t at = 0; (at = name.find(".0", at)) != std::string_view::npos; at += 2) {
        if (at + 2 < name.size() && isDigit(name[at + 2]))
            return true;
    }
    return false;
}

} // namespace

Structure::Structure(const TensorLayout& layout, const WeightSet& weights, std::string root)
    : m_layout(layout), m_root(std::move(root)), m_bound(layout.tensors.size()), m_stacks(layout.stacks.size()),
      m_namesAreComplete(weights.namesAreComplete())
{
    bindAll(weights);
    for (const LayerChoice& choice : layout.choices) {
        if (choice.byPosition) {
            chooseByPosition(choice);
        } else if (!choice.byLength.empty()) {
            chooseByLength(choice);
        } else {
            for (std::size_t stack = 0; stack < m_stacks.size(); ++stack)
                chooseKinds(stack, choice);
        }
    }
    sortByKind();
    solve();
    dropSurplusExperts();
    collectGroups();
}

std::size_t Structure::stackOf(std::string_view pattern) const
{
    const std::size_t number = pattern.find('#');
    if (number == std::string_view::npos || number + 1 == pattern.size())
        return m_stacks.size();
    const auto found =
        std::ranges::find_if(m_layout.stacks, [&](const auto& one) { return one.first == pattern.substr(0, number); });
    return static_cast<std::size_t>(found - m_layout.stacks.begin());
}

void Structure::bindAll(const WeightSet& weights)
{
    std::unordered_map<std::string, std::size_t> specByName;
    for (std::size_t index = 0; index < m_bound.size(); ++index)
        specByName.emplace(m_layout.tensors[index].name, index);
    const auto aliases = aliasesInUse(m_layout, weights.patterns());
    std::string name;
    std::string pattern;
    std::vector<std::uint64_t> numbers;
    for (const Weight& weight : weights.all()) {
        name = withoutPrefix(weight.name, m_root);
        for (const auto& [alias, spelling] : aliases)
            respell(name, alias, spelling);
        numbers.clear();
        patternOf(name, pattern, &numbers);
        const std::size_t stack = stackOf(pattern);
        const bool isInLayer = stack < m_stacks.size() && !numbers.empty() && numbers.front() < kMaxLayers &&
                               numbers.back() < kMaxSize && !contains(name, "#") && !hasLeadingZero(name);
        Layer* layer = nullptr;
        if (isInLayer) {
            m_stacks[stack].resize(std::max<std::size_t>(m_stacks[stack].size(), numbers.front() + 1));
            layer = &m_stacks[stack][numbers.front()];
            layer->witness = layer->witness ? layer->witness : &weight;
        }
        const auto found = specByName.find(isInLayer ? pattern : name);
        if (found != specByName.end() && m_layout.tensors[found->second].isPerLayer() == isInLayer) {
            const auto layerNumber = static_cast<std::uint32_t>(isInLayer ? numbers[0] : 0);
            const auto expertNumber = static_cast<std::uint32_t>(isInLayer && numbers.size() > 1 ? numbers[1] : 0);
            m_bound[found->second].push_back({&weight, layerNumber, expertNumber});
        } else if (!patternHoldsAny(pattern, m_layout.ignored)) {
            m_unexpected.push_back(&weight);
            if (layer)
                ++layer->unexpectedCount;
        }
    }
    const auto place = [](const Bound& bound) { return std::pair(bound.layer, bound.expert); };
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        if (!std::ranges::is_sorted(m_bound[index], {}, place))
            std::ranges::stable_sort(m_bound[index], {}, place);
        if (m_bound[index].empty() && m_layout.tensors[index].name == m_layout.closing)
            m_namesAreComplete = false;
    }
}

void Structure::solve()
{
    std::vector<AxisLength> axes = axisLengths();
    m_solver = SizeSolver(axes, m_layout.equalities);
    for (const auto& [key, formula] : m_layout.splits) {
        if (const auto whole = m_solver.solved().find(key); whole != m_solver.solved().end())
            axes.push_back({&formula, whole->second.value, whole->second.tensors});
    }
    if (!m_layout.splits.empty())
        m_solver = SizeSolver(axes, m_layout.equalities);

    // One misshapen tensor must not rule out every way to split an open axis.
    std::map<std::string, std::map<std::uint64_t, std::size_t>> votes;
    for (const AxisLength& one : axes) {
        if (std::ranges::any_of(one.dimension->keys(), [this](const auto& key) { return m_solver.isOpen(key); }))
            votes[one.dimension->formula()][one.length] += one.tensors.size();
    }
    for (const auto& [formula, lengths] : votes)
        m_openLengths[formula] =
            std::ranges::max_element(lengths, {}, [](const auto& one) { return one.second; })->first;
    const auto isOutvoted = [this](const AxisLength& one) {
        const auto usual = m_openLengths.find(one.dimension->formula());
        return usual != m_openLengths.end() && usual->second != one.length;
    };
    if (std::erase_if(axes, isOutvoted) > 0)
        m_solver = SizeSolver(std::move(axes), m_layout.equalities);
}

std::vector<AxisLength> Structure::axisLengths() const
{
    std::vector<AxisLength> axes;
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const std::vector<Dimension>& shape = m_layout.tensors[index].shape;
        std::vector<std::map<std::uint64_t, std::vector<std::string>>> byLength(shape.size());
        std::uint64_t nextLayer = 0;
        for (const auto& [weight, layer, expert] : m_bound[index]) {
            if (layer < nextLayer || !weight->stored || weight->shape.size() != shape.size())
                continue;
            nextLayer = layer + 1;
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                byLength[axis][weight->shape[axis]].push_back(weight->storedName());
        }
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            for (auto& [length, tensors] : byLength[axis])
                axes.push_back({&shape[axis], length, std::move(tensors)});
        }
    }
    return axes;
}

void Structure::dropSurplusExperts()
{
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const auto count = m_solver.sizes().find(m_layout.tensors[index].countKey);
        if (count == m_solver.sizes().end())
            continue;
        std::erase_if(m_bound[index], [&](const Bound& bound) {
            if (bound.expert >= count->second)
                m_unexpected.push_back(bound.weight);
            return bound.expert >= count->second;
        });
    }
}

void Structure::collectGroups()
{
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const TensorSpec& spec = m_layout.tensors[index];
        std::vector<std::string> names = spec.kinds;
        if (!spec.group.empty())
            names.push_back(spec.group);
        for (const std::string& name : names) {
            for (const Bound& bound : m_bound[index]) {
                if (bound.expert == 0)
                    m_groups[name].push_back(bound.weight->storedName());
            }
        }
    }
}

std::uint64_t Structure::layerCount(std::size_t stack) const
{
    std::uint64_t count = m_stacks[stack].size();
    while (count > 0 && m_stacks[stack][count - 1].kinds.contains(m_layout.extraKind))
        --count;
    return count;
}

std::vector<std::string> Structure::layerWitnesses(std::size_t stack) const
{
    std::vector<std::string> names;
    for (std::uint64_t index = 0, count = layerCount(stack); index < count; ++index) {
        if (const Weight* witness = m_stacks[stack][index].witness)
            names.push_back(witness->storedName());
    }
    return names;
}

std::pair<DType, std::vector<std::string>> Structure::commonDType() const
{
    std::map<DType, std::vector<std::string>> tensors = {{DType::Unknown, {}}};
    std::map<DType, std::uint64_t> bytes = {{DType::Unknown, 0}};
    for (const auto& ofSpec : m_bound) {
        for (const auto& [weight, layer, expert] : ofSpec) {
            const Tensor* stored = weight->stored;
            if (expert > 0 || !isKind(weight->dtype(), DTypeKind::Float))
                continue;
            tensors[stored->dtype].push_back(stored->name);
            bytes[stored->dtype] = saturatingSum(bytes[stored->dtype], stored->bytes());
        }
    }
    const DType common = std::ranges::max_element(bytes, {}, [](const auto& entry) { return entry.second; })->first;
    return {common, tensors[common]};
}

const TensorSpec* Structure::specOf(const std::string& tensor) const
{
    // Evidence names only first experts, and need not wait for a search through all the others.
    for (const bool amongFirstExperts : {true, false}) {
        for (std::size_t index = 0; index < m_bound.size(); ++index) {
            for (const auto& [weight, layer, expert] : m_bound[index]) {
                if ((expert == 0) == amongFirstExperts &&
                    (weight->stored ? weight->stored->name == tensor : weight->name == tensor))
                    return &m_layout.tensors[index];
            }
        }
    }
    return nullptr;
}

Text Structure::describeShape(const std::string& tensor, const Sizes& sizes) const
{
    const TensorSpec* spec = specOf(tensor);
    return spec ? m_layout.describeShape(*spec, sizes) : Text();
}

Text Structure::about(const std::string& tensor) const
{
    const TensorSpec* spec = specOf(tensor);
    return spec ? spec->about : Text();
}

} // namespace sw
