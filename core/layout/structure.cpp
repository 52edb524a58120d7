#include "core/layout/structure.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

Structure::Structure(const TensorLayout& layout, const WeightSet& weights)
    : m_layout(layout), m_bound(layout.tensors.size()), m_absenceProves(weights.absenceProves())
{
    std::unordered_map<std::string, std::size_t> specByName;
    for (const TensorSpec& spec : layout.tensors)
        specByName.emplace(spec.name, specByName.size());
    for (const Weight& weight : weights.all())
        bind(weight, specByName);
    m_layerCount = m_layers.empty() ? 0 : m_layers.rbegin()->first + 1;
    m_solver = SizeSolver(measure(), layout.equalities);
}

void Structure::bind(const Weight& weight, const std::unordered_map<std::string, std::size_t>& specByName)
{
    std::string name(weight.name);
    for (const auto& [alias, spelling] : m_layout.aliases) {
        if (const std::size_t at = name.find(alias); at != std::string::npos)
            name.replace(at, alias.size(), spelling);
    }
    std::string pattern;
    std::vector<std::uint64_t> numbers;
    patternOf(name, pattern, &numbers);
    const bool isInLayer = pattern.starts_with("layers.#.") && !numbers.empty() && numbers.front() < kMaxLayers &&
                           name.starts_with("layers." + std::to_string(numbers.front()) + '.');
    if (isInLayer)
        m_layers.try_emplace(numbers.front(), weight.storedName());

    const auto found = specByName.find(isInLayer ? pattern : name);
    if (found == specByName.end() || m_layout.tensors[found->second].isPerLayer() != isInLayer) {
        m_unexpected.push_back(weight.storedName());
        return;
    }
    m_bound[found->second].push_back({weight, isInLayer ? numbers.front() : 0});
    m_specOfTensor.emplace(weight.storedName(), found->second);
    if (const std::string& group = m_layout.tensors[found->second].group; !group.empty())
        m_groups[group].push_back(weight.storedName());
}

std::vector<Measurement> Structure::measure() const
{
    std::vector<Measurement> measurements;
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const std::vector<Dimension>& shape = m_layout.tensors[index].shape;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            std::map<std::uint64_t, std::vector<std::string>> byLength;
            for (const auto& [weight, layer] : m_bound[index]) {
                if (weight.stored && weight.shape.size() == shape.size())
                    byLength[weight.shape[axis]].push_back(weight.storedName());
            }
            for (auto& [length, tensors] : byLength)
                measurements.push_back({&shape[axis], length, std::move(tensors)});
        }
    }
    return measurements;
}

std::vector<std::string> Structure::layerWitnesses() const
{
    std::vector<std::string> names;
    for (const auto& [layer, name] : m_layers)
        names.push_back(name);
    return names;
}

std::pair<DType, std::vector<std::string>> Structure::commonDType() const
{
    std::map<DType, std::vector<std::string>> tensors = {{DType::Unknown, {}}};
    std::map<DType, std::uint64_t> bytes = {{DType::Unknown, 0}};
    for (const auto& ofSpec : m_bound) {
        for (const auto& [weight, layer] : ofSpec) {
            if (!torchName(weight.dtype()).empty()) {
                tensors[weight.stored->dtype].push_back(weight.stored->name);
                bytes[weight.stored->dtype] = saturatingSum(bytes[weight.stored->dtype], weight.stored->bytes());
            }
        }
    }
    const DType common = std::ranges::max_element(bytes, {}, [](const auto& entry) { return entry.second; })->first;
    return {common, tensors[common]};
}

Findings Structure::check(const Text& family) const
{
    Findings findings;
    if (auto missing = findMissing(family))
        findings.push_back(std::move(*missing));
    for (std::size_t spec = 0; spec < m_bound.size(); ++spec) {
        if (auto misshapen = findMisshapen(spec))
            findings.push_back(std::move(*misshapen));
    }
    append(findings, findUnexpected(family));
    return findings;
}

std::optional<Finding> Structure::findMissing(const Text& family) const
{
    std::vector<std::string> missing;
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const TensorSpec& spec = m_layout.tensors[index];
        if (!spec.group.empty() && !m_groups.contains(spec.group))
            continue;
        std::vector<bool> isStored(spec.isPerLayer() ? std::max<std::uint64_t>(m_layerCount, 1) : 1);
        for (const Bound& bound : m_bound[index])
            isStored[bound.layer] = true;
        for (std::size_t layer = 0; layer < isStored.size(); ++layer) {
            if (!isStored[layer])
                missing.push_back(spec.nameInLayer(layer));
        }
    }
    if (missing.empty())
        return std::nullopt;
    std::ranges::sort(missing, naturalLess);
    return Finding::error("missing-tensor",
                          say("This %1 lacks tensors: %2. vLLM and SGLang do not notice, and run with random values "
                              "in their place.",
                              family, someOf(missing)),
                          say("No config can repair this. Get a complete copy of the weights."))
        .onTensor(missing.front());
}

std::optional<Finding> Structure::findMisshapen(std::size_t spec) const
{
    const std::vector<Dimension>& shape = m_layout.tensors[spec].shape;
    const auto fits = [&](const Weight& weight) {
        if (weight.shape.size() != shape.size())
            return false;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            const bool isOpen =
                std::ranges::any_of(shape[axis].keys(), [this](const auto& key) { return m_solver.isOpen(key); });
            // An open axis has no known length, but is the same in every layer.
            const auto& first = m_bound[spec].front().weight.shape;
            if (isOpen ? first.size() == shape.size() && first[axis] != weight.shape[axis]
                       : shape[axis].evaluate(m_solver.sizes()) != weight.shape[axis])
                return false;
        }
        return true;
    };
    std::vector<std::string> names;
    std::string firstShape;
    for (const auto& [weight, layer] : m_bound[spec]) {
        if (weight.stored && !fits(weight)) {
            firstShape = names.empty() ? formatShape(weight.shape) : firstShape;
            names.push_back(weight.storedName());
        }
    }
    if (names.empty())
        return std::nullopt;
    const Text message = say("%1 is %2, where the other tensors call for %3. No engine can load it.", names.front(),
                             firstShape, m_layout.describeShape(m_layout.tensors[spec], m_solver.sizes()));
    const Text others =
        names.size() > 1 ? say("Also misshapen: %1.", someOf({names.begin() + 1, names.end()})) : Text();
    return Finding::error("shape-mismatch", sentences({message, others}),
                          say("No config can repair this. Check that all tensors come from one model."))
        .onTensor(names.front());
}

Findings Structure::findUnexpected(const Text& family) const
{
    if (m_unexpected.empty())
        return {};
    Findings findings;
    findings.push_back(Finding::warning("unexpected-tensor",
                                        say("A %1 has no place for %2. vLLM refuses unknown tensors; SGLang drops them "
                                            "without a word, and drafts badly.",
                                            family, someOf(m_unexpected)),
                                        say("This may be a newer variant. Ask its authors for its config."))
                           .onTensor(m_unexpected.front()));
    const auto linear =
        std::ranges::find_if(m_unexpected, [](const auto& name) { return contains(name, ".linear_attn."); });
    if (linear != m_unexpected.end()) {
        findings.push_back(Finding::error("unsupported-layer",
                                          say("%1 belongs to a Gated DeltaNet (linear attention) layer. A %2 has only "
                                              "full and sliding attention, so no config describes this one.",
                                              *linear, family),
                                          say("Serve it with the code that trained it."))
                               .onTensor(*linear)
                               .stoppingExport());
    }
    return findings;
}

Text Structure::describeShape(const std::string& tensor, const Sizes& sizes) const
{
    const auto found = m_specOfTensor.find(tensor);
    return found == m_specOfTensor.end() ? Text() : m_layout.describeShape(m_layout.tensors[found->second], sizes);
}

Text Structure::about(const std::string& tensor) const
{
    const auto found = m_specOfTensor.find(tensor);
    return found == m_specOfTensor.end() ? Text() : m_layout.tensors[found->second].about;
}

} // namespace sw
