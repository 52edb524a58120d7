#include "core/inference/overview/census.h"

#include "core/base/strings.h"

#include <algorithm>
#include <array>

namespace sw {
namespace {

/// A form is rare if at most one layer in this many has it.
constexpr std::size_t kRarity = 16;
/// A form is usual if at least this many layers have it.
constexpr std::size_t kFewestUsual = 3;

class LayerComparison {
public:
    explicit LayerComparison(std::span<const Tensor> tensors) : m_tensors(tensors) {}

    bool areAlike(const StackLayer& left, const StackLayer& right) const
    {
        return left.tensorCount == right.tensorCount && left.parameters == right.parameters &&
               sharedStart(left, right) == left.tensorCount;
    }

    /// The first difference between two layers that are not alike.
    Text difference(const StackLayer& odd, const StackLayer& usual) const
    {
        const std::size_t at = sharedStart(odd, usual);
        if (at == odd.tensorCount || (at < usual.tensorCount && naturalLess(nameIn(usual, at), nameIn(odd, at))))
            return say("It lacks %1, which layer %2 has.", nameIn(usual, at), usual.number);
        if (at == usual.tensorCount || nameIn(odd, at) != nameIn(usual, at))
            return say("It has %1, which layer %2 lacks.", nameIn(odd, at), usual.number);
        const Tensor& own = m_tensors[odd.firstTensor + at];
        const Tensor& other = m_tensors[usual.firstTensor + at];
        return say("Its %1 is %2 %3, and that of layer %4 is %5 %6.", nameIn(odd, at), dtypeName(own.dtype),
                   shapeText(own.shape), usual.number, dtypeName(other.dtype), shapeText(other.shape));
    }

private:
    std::string_view nameIn(const StackLayer& layer, std::size_t at) const
    {
        return std::string_view(m_tensors[layer.firstTensor + at].name).substr(layer.prefixLength);
    }

    std::size_t sharedStart(const StackLayer& left, const StackLayer& right) const
    {
        std::size_t at = 0;
        for (; at < std::min(left.tensorCount, right.tensorCount); ++at) {
            const Tensor& one = m_tensors[left.firstTensor + at];
            const Tensor& other = m_tensors[right.firstTensor + at];
            if (one.dtype != other.dtype || one.shape != other.shape || nameIn(left, at) != nameIn(right, at))
                break;
        }
        return at;
    }

    std::span<const Tensor> m_tensors;
};

void markOddLayers(LayerStack& stack, std::span<const Tensor> tensors)
{
    const LayerComparison comparison(tensors);
    using Form = std::vector<StackLayer*>;
    std::vector<Form> forms;
    for (StackLayer& layer : stack.layers) {
        const auto same =
            std::ranges::find_if(forms, [&](const Form& form) { return comparison.areAlike(*form.front(), layer); });
        (same == forms.end() ? forms.emplace_back() : *same).push_back(&layer);
    }
    std::ranges::stable_sort(forms, std::greater(), &Form::size);
    // Where no form is the rule, none is an exception.
    if (forms.empty() || forms.front().size() < std::max(kFewestUsual, stack.layers.size() / 4))
        return;

    const std::size_t mostRare = std::max<std::size_t>(1, stack.layers.size() / kRarity);
    for (const Form& form : forms) {
        if (form.size() > mostRare)
            continue;
        const StackLayer& odd = *form.front();
        const auto kin = std::ranges::find_if(forms, [&](const Form& other) {
            return other.size() > mostRare && other.front()->attention == odd.attention;
        });
        const StackLayer& usual = *(kin == forms.end() ? forms.front() : *kin).front();
        Text oddity = comparison.difference(odd, usual);
        if (odd.isPrediction != usual.isPrediction)
            oddity = say("Only speculative decoding runs it.");
        else if (odd.hasMlp && !odd.hasExperts() && usual.hasExperts())
            oddity = say("Most other layers have experts.");
        for (StackLayer* layer : form)
            layer->oddity = oddity;
    }
}

constexpr std::size_t kMostStacks = 4;

/// The lists of `resources/layer-parts.json`.
struct LayerParts {
    std::vector<std::string> latent, shared, prediction, unnumbered, keys;
};

const LayerParts& layerParts()
{
    static const LayerParts parts = [] {
        const Json table = parseResource("layer-parts.json");
        const auto names = [&](const char* key) { return stringsOf(table[key]["names"]); };
        return LayerParts{names("latent"), names("shared"), names("prediction"), names("unnumbered"), names("keys")};
    }();
    return parts;
}

struct NumberedPart {
    std::uint64_t number = 0;
    std::size_t begin = 0;
    /// Past its dot.
    std::size_t end = 0;
};

/// The first part of a name from `start` on that is a number, unless it is the last part.
std::optional<NumberedPart> firstNumberedPart(std::string_view name, std::size_t start)
{
    for (std::size_t dot = 0; (dot = name.find('.', start)) != std::string_view::npos; start = dot + 1) {
        if (const auto number = isDigit(name[start]) ? parseUnsigned(name.substr(start, dot - start)) : std::nullopt)
            return NumberedPart{*number, start, dot + 1};
    }
    return std::nullopt;
}

std::optional<NumberedPart> layerPartOf(std::string_view name)
{
    for (const std::string& part : layerParts().unnumbered) {
        if (const std::size_t at = name.find(part); at != std::string_view::npos)
            return NumberedPart{0, at + part.size(), at + part.size()};
    }
    return firstNumberedPart(name, 0);
}

void countExpert(StackLayer& layer, const Tensor& tensor, std::uint64_t parameters)
{
    layer.routedParameters = saturatingSum(layer.routedParameters, parameters);
    if (const auto expert = firstNumberedPart(tensor.name, layer.prefixLength))
        layer.experts = std::max(layer.experts, saturatingSum(expert->number, 1));
    else if (tensor.shape.size() >= 3)
        layer.experts = std::max(layer.experts, tensor.shape.front());
}

void countTensor(StackLayer& layer, const Tensor& tensor, Role role, std::uint64_t parameters)
{
    const LayerParts& parts = layerParts();
    ++layer.tensorCount;
    layer.parameters = saturatingSum(layer.parameters, parameters);
    if (role == Role::Expert && !patternHoldsAny(tensor.name, parts.shared)) {
        countExpert(layer, tensor, parameters);
        return;
    }
    layer.hasMlp |= role == Role::Mlp || role == Role::Expert;
    layer.isVision |= role == Role::Vision;
    layer.isPrediction |= patternHoldsAny(tensor.name, parts.prediction);
    if (role == Role::LinearAttention)
        layer.attention = AttentionKind::Linear;
    else if (role == Role::Attention && patternHoldsAny(tensor.name, parts.latent))
        layer.attention = AttentionKind::Latent;
    else if (role == Role::Attention && layer.attention == AttentionKind::None)
        layer.attention = AttentionKind::Plain;
}

/// By the model's shapes, which for quantised weights are not the stored ones.
std::vector<std::uint64_t> keyRowsByTensor(const Analysis& analysis)
{
    std::vector<std::uint64_t> rows(analysis.checkpoint.tensors.size());
    for (const Weight& weight : analysis.weights.all()) {
        if (weight.stored && weight.shape.size() == 2 &&
            std::ranges::any_of(layerParts().keys, [&](const auto& end) { return weight.name.ends_with(end); }))
            rows[weight.stored - analysis.checkpoint.tensors.data()] = weight.shape.front();
    }
    return rows;
}

std::vector<LayerStack> findStacks(const Analysis& analysis)
{
    const std::vector<Tensor>& tensors = analysis.checkpoint.tensors;
    const std::vector<std::uint64_t> keyRows = keyRowsByTensor(analysis);
    std::map<std::string_view, LayerStack> byName;
    for (std::size_t index = 0; index < tensors.size();) {
        const std::string_view name = tensors[index].name;
        const auto part = analysis.weights.holds(tensors[index]) ? layerPartOf(name) : std::nullopt;
        if (!part) {
            ++index;
            continue;
        }
        StackLayer layer{.number = part->number, .firstTensor = index, .prefixLength = part->end};
        for (; index < tensors.size() && tensors[index].name.starts_with(name.substr(0, part->end)); ++index) {
            countTensor(layer, tensors[index], analysis.roles[index], analysis.weights.parameters()[index]);
            layer.keyRows = std::max(layer.keyRows, keyRows[index]);
        }
        LayerStack& stack = byName[name.substr(0, part->begin > 0 ? part->begin - 1 : 0)];
        stack.parameters = saturatingSum(stack.parameters, layer.parameters);
        if (stack.layers.size() <= kMostStackLayers)
            stack.layers.push_back(std::move(layer));
    }

    std::vector<LayerStack> stacks;
    for (auto& [name, stack] : byName) {
        stack.name = name;
        if (stack.layers.size() <= kMostStackLayers)
            stacks.push_back(std::move(stack));
    }
    const auto attends = [](const LayerStack& stack) {
        return std::ranges::any_of(stack.layers,
                                   [](const auto& layer) { return layer.attention != AttentionKind::None; });
    };
    std::ranges::stable_sort(stacks, std::greater(),
                             [&](const LayerStack& stack) { return std::pair(attends(stack), stack.parameters); });
    // Beside a transformer, other numbered tensors are small sequences such as a projector's.
    if (!stacks.empty() && attends(stacks.front())) {
        std::erase_if(stacks, [&](const LayerStack& stack) {
            return !attends(stack) && !(stack.layers.front().isVision && stack.layers.size() > 3);
        });
    }
    stacks.resize(std::min(stacks.size(), kMostStacks));
    for (LayerStack& stack : stacks)
        markOddLayers(stack, tensors);
    return stacks;
}

std::uint64_t countIdleParameters(const Analysis& analysis, const LayerStack& own)
{
    const StackLayer& first = own.layers.front();
    if (first.attention == AttentionKind::None || first.isPrediction)
        return 0;
    const std::size_t end = own.layers.back().firstTensor + own.layers.back().tensorCount;
    std::uint64_t idle = 0;
    for (std::size_t index = 0; index < analysis.roles.size(); ++index) {
        if ((index < first.firstTensor || index >= end) && analysis.weights.holds(analysis.checkpoint.tensors[index]) &&
            (analysis.roles[index] == Role::Vision ||
             patternHoldsAny(analysis.checkpoint.tensors[index].name, layerParts().prediction)))
            idle = saturatingSum(idle, analysis.weights.parameters()[index]);
    }
    for (const StackLayer& layer : own.layers)
        idle = saturatingSum(idle, layer.isPrediction ? layer.parameters : 0);
    return idle;
}

template <typename Key>
std::vector<std::pair<Key, Share>> largestFirst(std::span<const Share> shares)
{
    std::vector<std::pair<Key, Share>> sorted;
    for (std::size_t key = 0; key < shares.size(); ++key) {
        if (shares[key].parameters > 0 || shares[key].bytes > 0)
            sorted.emplace_back(static_cast<Key>(key), shares[key]);
    }
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second.parameters; });
    return sorted;
}

} // namespace

void Share::add(const Share& other)
{
    parameters = saturatingSum(parameters, other.parameters);
    bytes = saturatingSum(bytes, other.bytes);
}

Census takeCensus(const Analysis& analysis)
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    std::array<Share, kRoleCount> roles{};
    std::array<Share, kDTypeCount> dtypes{};
    for (std::size_t index = 0; index < checkpoint.tensors.size(); ++index) {
        const Tensor& tensor = checkpoint.tensors[index];
        const Share share{analysis.weights.parameters()[index], tensor.bytes()};
        roles[static_cast<std::size_t>(analysis.roles[index])].add(share);
        dtypes[static_cast<std::size_t>(tensor.dtype)].add(share);
    }
    Census census{.roles = largestFirst<Role>(roles),
                  .dtypes = largestFirst<DType>(dtypes),
                  .stacks = findStacks(analysis),
                  .total = {analysis.parameterCount(), analysis.byteCount()},
                  .isDrafter = analysis.identity().isDrafter,
                  .isComplete = checkpoint.isWhole() &&
                                std::ranges::count(analysis.findings(), Code::MissingTensor, &Finding::code) == 0};
    if (!census.stacks.empty())
        census.idleParameters = countIdleParameters(analysis, census.stacks.front());
    for (std::size_t index = 0; analysis.weights.isBesideTarget() && index < checkpoint.tensors.size(); ++index) {
        if (!analysis.weights.holds(checkpoint.tensors[index]))
            census.targetParameters = saturatingSum(census.targetParameters, analysis.weights.parameters()[index]);
    }
    return census;
}

} // namespace sw
