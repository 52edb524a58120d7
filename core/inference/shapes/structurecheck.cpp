// The part of Structure that reports what does not fit.

#include "core/base/strings.h"
#include "core/inference/shapes/structure.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::size_t kNamesShown = 3;

/// The first few of very many names, and their number.
struct NameSample {
    std::vector<std::string> names;
    std::uint64_t count = 0;

    void add(const Weight& weight)
    {
        if (count++ < kNamesShown)
            names.push_back(weight.storedName());
    }

    Text words() const { return someOf(names, kNamesShown, count); }
};

} // namespace

Structure::Variation Structure::variation() const
{
    Variation found{std::vector<bool>(m_bound.size()), std::vector<bool>(m_bound.size())};
    found.changesLayers =
        std::ranges::any_of(m_stacks.front(), [](const Layer& layer) { return layer.unexpectedCount > 0; });
    const bool hasOthers = !m_unexpected.empty();
    for (std::size_t spec = 0; spec < m_bound.size(); ++spec) {
        const std::vector<const Weight*> misshapen = misshapenOf(spec);
        const auto isLikeFirst = [&](const Weight* one) {
            return std::ranges::equal(one->shape, misshapen.front()->shape);
        };
        found.isAbsent[spec] =
            m_bound[spec].empty() && m_namesAreComplete && isExpected(spec) && (hasOthers || variantsLack(spec));
        found.isReshaped[spec] = misshapen.size() == m_bound[spec].size() && misshapen.size() > (hasOthers ? 0U : 1U) &&
                                 std::ranges::all_of(misshapen, isLikeFirst);
        if (found.isAbsent[spec] || found.isReshaped[spec]) {
            (found.isAbsent[spec] ? found.absent : found.reshaped).push_back(m_layout.tensors[spec].name);
            found.changesLayers = found.changesLayers || m_layout.tensors[spec].isPerLayer();
        }
    }
    return found;
}

Findings Structure::check(const Text& family, const Variation* excused) const
{
    Findings findings = findMissing(family, excused);
    for (std::size_t spec = 0; spec < m_bound.size(); ++spec) {
        if (!excused || !excused->isReshaped[spec])
            append(findings, findMisshapen(spec));
    }
    append(findings, findUnexpected(family));
    if (!excused)
        append(findings, findUnsupported(family));
    return findings;
}

bool Structure::isExpected(std::size_t spec) const
{
    const TensorSpec& tensor = m_layout.tensors[spec];
    const auto hasItsKinds = [&](const Layer& layer) {
        return std::ranges::all_of(tensor.kinds, [&](const std::string& kind) { return layer.kinds.contains(kind); });
    };
    return (tensor.group.empty() || m_groups.contains(tensor.group)) &&
           (tensor.kinds.empty() || std::ranges::any_of(m_stacks[stackOf(tensor.name)], hasItsKinds));
}

bool Structure::variantsLack(std::size_t spec) const
{
    return std::ranges::any_of(m_layout.variantsLack, [&](const std::vector<std::string>& parts) {
        for (std::size_t other = 0; other < m_bound.size(); ++other) {
            if (stores(other) && patternHoldsAny(m_layout.tensors[other].name, parts))
                return false;
        }
        return patternHoldsAny(m_layout.tensors[spec].name, parts);
    });
}

/// What the checkpoint puts before the layout's name for a tensor.
std::string Structure::storedStartOf(std::size_t spec) const
{
    if (m_bound[spec].empty())
        return m_root;
    const std::string stored = m_bound[spec].front().weight->storedName();
    const std::size_t start = stored.find(m_layout.tensors[spec].stack());
    return start == std::string::npos ? m_root : stored.substr(0, start);
}

Findings Structure::findMissing(const Text& family, const Variation* excused) const
{
    NameSample missing;
    for (std::size_t index = 0; index < m_bound.size(); ++index) {
        const TensorSpec& spec = m_layout.tensors[index];
        if (!isExpected(index) || (excused && excused->isAbsent[index]))
            continue;
        const std::size_t stack = stackOf(spec.name);
        // The model's own stack has at least one layer.
        std::size_t layers =
            spec.isPerLayer() ? std::max<std::size_t>(m_stacks[stack].size(), stack == 0 && spec.kinds.empty()) : 1;
        // Another tensor's shape may count a stack.
        if (spec.isPerLayer() && spec.kinds.empty() && m_solver.sizes().contains(m_layout.stacks[stack].second))
            layers =
                std::max<std::size_t>(layers, std::min(m_solver.sizes().at(m_layout.stacks[stack].second), kMaxLayers));
        const auto counted = m_solver.sizes().find(spec.countKey);
        const std::uint64_t experts = counted == m_solver.sizes().end() ? 1 : counted->second;
        const std::size_t mostNames = missing.names.size() + kNamesShown;
        const std::string start = storedStartOf(index);

        // This walks the gaps between stored tensors, so that a huge count of experts costs nothing.
        auto bound = m_bound[index].begin();
        for (std::size_t layer = 0; layer < layers; ++layer) {
            std::uint64_t next = 0;
            const auto gapUpTo = [&](std::uint64_t end) {
                missing.count += end > next ? end - next : 0;
                for (; next < end && missing.names.size() < mostNames; ++next)
                    missing.names.push_back(start + spec.nameInLayer(layer, next));
                next = end + 1;
            };
            for (; bound != m_bound[index].end() && bound->layer == layer; ++bound)
                gapUpTo(bound->expert);
            // One stray name is a typo; several in a layer are its own design.
            const bool isOtherDesign = excused && spec.isPerLayer() && layer < m_stacks[stack].size() &&
                                       m_stacks[stack][layer].unexpectedCount > 1;
            if (belongsIn(spec, layer) && !isOtherDesign)
                gapUpTo(experts);
        }
    }
    if (missing.count == 0)
        return {};
    std::ranges::sort(missing.names, naturalLess);
    return {
        Finding::error(Code::MissingTensor,
                       sentences({say("This %1 lacks tensors: %2.", family, missing.words()), m_layout.whenMissing}),
                       say("No config can repair this. Get a complete copy of the weights."))
            .onTensor(missing.names.front())};
}

std::vector<const Weight*> Structure::misshapenOf(std::size_t spec) const
{
    std::vector<std::optional<std::uint64_t>> expected;
    for (const Dimension& axis : m_layout.tensors[spec].shape) {
        const auto open = m_openLengths.find(axis.formula());
        expected.push_back(open == m_openLengths.end() ? axis.evaluate(m_solver.sizes()) : open->second);
    }
    std::vector<const Weight*> misshapen;
    for (const auto& [weight, layer, expert] : m_bound[spec]) {
        if (weight->stored && !std::equal(expected.begin(), expected.end(), weight->shape.begin(), weight->shape.end()))
            misshapen.push_back(weight);
    }
    return misshapen;
}

Findings Structure::findMisshapen(std::size_t spec) const
{
    const std::vector<const Weight*> misshapen = misshapenOf(spec);
    if (misshapen.empty())
        return {};
    const Weight* first = misshapen.front();
    NameSample others;
    for (const Weight* other : std::span(misshapen).subspan(1))
        others.add(*other);
    const Text message =
        say("%1 is %2, where the other tensors call for %3. No engine can load it.", first->storedName(),
            shapeText(first->shape), m_layout.describeShape(m_layout.tensors[spec], m_solver.sizes()));
    return {Finding::error(Code::ShapeMismatch,
                           sentences({message, others.count > 0 ? say("Also misshapen: %1.", others.words()) : Text()}),
                           say("No config can repair this. Check that all tensors come from one model."))
                .onTensor(first->storedName())};
}

Findings Structure::findUnexpected(const Text& family) const
{
    if (m_unexpected.empty())
        return {};
    NameSample unexpected;
    for (const Weight* weight : m_unexpected)
        unexpected.add(*weight);
    return {Finding::warning(Code::UnexpectedTensor,
                             sentences({say("This %1 has unexpected tensors: %2.", family, unexpected.words()),
                                        m_layout.whenUnexpected}),
                             say("This may be a newer variant. Ask its authors for its config."))
                .onTensor(unexpected.names.front())};
}

Findings Structure::findUnsupported(const Text& family) const
{
    Findings findings;
    const auto isLinear = [](std::string_view name) { return contains(name, ".linear_attn."); };
    const auto linear = std::ranges::find_if(m_unexpected, isLinear, &Weight::name);
    if (linear != m_unexpected.end() && std::ranges::none_of(m_layout.tensors, isLinear, &TensorSpec::name)) {
        findings.push_back(Finding::error(Code::UnsupportedLayer,
                                          say("%1 belongs to a Gated DeltaNet (linear attention) layer. The config of "
                                              "this %2 can describe only full and sliding attention.",
                                              (*linear)->storedName(), family),
                                          say("Serve it with the code that trained it."))
                               .onTensor((*linear)->storedName())
                               .stoppingExport());
    }
    return findings;
}

} // namespace sw
