#include "core/inference/overview/legend.h"

#include "core/base/strings.h"

#include <array>

#include <fmt/format.h>

namespace sw {

namespace {

/// "0–2, 4–6 and 42 more"
Text inRanges(const std::vector<std::uint64_t>& numbers)
{
    constexpr std::size_t kMostRanges = 5;
    std::vector<std::string> ranges;
    std::size_t at = 0;
    for (; at < numbers.size() && ranges.size() < kMostRanges; ++at) {
        const std::uint64_t first = numbers[at];
        while (at + 1 < numbers.size() && numbers[at + 1] == numbers[at] + 1)
            ++at;
        ranges.push_back(numbers[at] == first ? std::to_string(first) : fmt::format("{}–{}", first, numbers[at]));
    }
    const std::string shown = join(ranges, ", ");
    return at == numbers.size() ? asText(shown) : say("%1 and %2 more", shown, numbers.size() - at);
}

} // namespace

char attentionLetter(AttentionKind kind)
{
    return "-AFSCL"[static_cast<std::size_t>(kind)];
}

Text attentionLabel(AttentionKind kind)
{
    const std::array labels = {say("no attention"),      say("attention"),        say("full attention"),
                               say("sliding attention"), say("latent attention"), say("linear attention")};
    return labels[static_cast<std::size_t>(kind)];
}

Text describeLayer(const StackLayer& layer)
{
    if (layer.isVision)
        return say("vision");
    Text text = attentionLabel(layer.attention);
    if (layer.hasExperts())
        text = layer.experts > 0 ? say("%1, %2 experts", text, layer.experts) : say("%1, experts", text);
    else if (layer.hasMlp)
        text = say("%1, dense MLP", text);
    return layer.isPrediction ? say("extra prediction, %1", text) : text;
}

Text LayerGroup::description() const
{
    const std::string size = formatCount(first->parameters);
    return sentences({numbers.size() == 1
                          ? say("Layer %1: %2, %3 parameters.", first->number, describeLayer(*first), size)
                          : say("Layers %1: %2, %3 parameters each.", inRanges(numbers), describeLayer(*first), size),
                      first->oddity});
}

std::vector<LayerGroup> groupLayers(const LayerStack& stack)
{
    std::vector<LayerGroup> groups;
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> indices;
    for (const StackLayer& layer : stack.layers) {
        const auto [entry, isNew] = indices.try_emplace(
            {describeLayer(layer).english(), formatCount(layer.parameters), layer.oddity.english()}, groups.size());
        if (isNew)
            groups.push_back({&layer});
        groups[entry->second].numbers.push_back(layer.number);
    }
    return groups;
}

Text describeTaps(const TargetTaps& taps)
{
    const std::string layers = fmt::to_string(fmt::join(taps.layers, ", "));
    Text reads = say("Which layers of the target it reads is not known.");
    if (!taps.layers.empty()) {
        reads = taps.layerCount ? say("It reads layers %1 of the target's %2.", layers, *taps.layerCount)
                                : say("It reads layers %1 of the target.", layers);
    }
    return sentences({reads, taps.basis.caveat()});
}

std::vector<LabelledFigure> labelFigures(const Overview& overview)
{
    const auto labelled = [](const char* key, Text label, const Figure& figure, std::string (*format)(std::uint64_t)) {
        return LabelledFigure{key, std::move(label), figure.value ? format(*figure.value) : "?", &figure};
    };
    return {labelled("parameters", say("Parameters"), overview.parameters, formatCount),
            labelled("active_parameters", say("Active"), overview.activeParameters, formatCount),
            labelled("weight_bytes", say("Weights"), overview.weightBytes, formatBytes),
            labelled("kv_cache_bytes", say("KV cache"), overview.cacheBytes, formatBytes),
            labelled("total_bytes", say("Memory"), overview.totalBytes, formatBytes)};
}

std::string formatShare(std::uint64_t part, std::uint64_t whole)
{
    const double percent = whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
    return part > 0 && percent < 0.05 ? "<0.1%" : fmt::format("{:.1f}%", percent);
}

} // namespace sw
