#include "core/inference/overview/overview.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::uint64_t kUsualContext = 32'768;
constexpr std::uint64_t kBytesPerCachedValue = 2;

/// The key under which this model has the field.
std::string ownSpelling(const Fields& fields, const std::string& key)
{
    static const Json spellings = parseResource("layer-parts.json")["spellings"]["keys"];
    const std::string other = stringOf(valueAt(spellings, key));
    return !findField(fields, key) && findField(fields, other) ? other : key;
}

/// The longest context that the model is made for, if that is known.
std::optional<std::uint64_t> contextLimit(const Fields& fields)
{
    const auto limit = integerOf(effectiveValue(fields, ownSpelling(fields, "max_position_embeddings")));
    return limit > 0 ? std::optional<std::uint64_t>(*limit) : std::nullopt;
}

/// Reads fields, and records in a basis how each is known.
class BasisRecorder {
public:
    BasisRecorder(const Fields& fields, Basis& basis) : m_fields(fields), m_basis(basis) {}

    bool has(std::string_view key) const { return findField(m_fields, key) != nullptr; }
    bool knows(std::string_view key) const { return !effectiveValue(m_fields, key).is_null(); }

    const Json& value(const std::string& key)
    {
        const Origin origin = knows(key) ? findField(m_fields, key)->effective.origin : Origin::Unknown;
        record(key, origin);
        return effectiveValue(m_fields, key);
    }

    /// 0, and an unknown, unless it is a whole number above zero.
    std::uint64_t size(const std::string& usualKey)
    {
        const std::string key = ownSpelling(m_fields, usualKey);
        const std::int64_t number = integerOf(value(key)).value_or(0);
        if (number <= 0)
            record(key, Origin::Unknown);
        return std::max<std::int64_t>(number, 0);
    }

private:
    void record(const std::string& key, Origin origin)
    {
        // An edit wins over a proof in a config, but a figure that rests on one is not proven.
        const auto strength = [](Origin of) {
            return std::pair(of == Origin::Edited ? Origin::Target : of, of != Origin::Edited);
        };
        if (strength(origin) < strength(m_basis.origin))
            m_basis.origin = origin;
        std::vector<std::string>& keys = origin == Origin::Guess ? m_basis.guesses : m_basis.unknowns;
        if (origin <= Origin::Guess && std::ranges::find(keys, key) == keys.end())
            keys.push_back(key);
    }

    const Fields& m_fields;
    Basis& m_basis;
};

/// Mistral and Phi-3 need no list of layer types, since one window holds for all their layers.
bool treatsLayersAlike(const Fields& fields)
{
    const Field* types = findField(fields, "layer_types");
    const Field* window = findField(fields, "sliding_window");
    return !types || (!types->isRequired && window && window->isUsed && !findField(fields, "max_window_layers"));
}

void tellWindowsApart(LayerStack& stack, BasisRecorder fields, bool layersAreAlike)
{
    for (StackLayer& layer : stack.layers) {
        if (layer.attention != AttentionKind::Plain)
            continue;
        if (fields.knows("layer_types")) {
            const Json& types = fields.value("layer_types");
            const std::string type =
                types.is_array() && layer.number < types.size() ? stringOf(types[layer.number]) : "";
            if (type == kSlidingAttention || type == kFullAttention)
                layer.attention = type == kFullAttention ? AttentionKind::Full : AttentionKind::Sliding;
        } else if (layersAreAlike && fields.knows("sliding_window") &&
                   (!fields.has("use_sliding_window") || fields.knows("use_sliding_window"))) {
            const bool isOff = fields.has("use_sliding_window") && fields.value("use_sliding_window") == false;
            layer.attention =
                isOff || fields.size("sliding_window") == 0 ? AttentionKind::Full : AttentionKind::Sliding;
        }
    }
}

TargetTaps tapsOf(const Fields& all)
{
    TargetTaps taps;
    BasisRecorder fields(all, taps.basis);
    if (const std::uint64_t count = fields.size("num_target_layers"); count > 0)
        taps.layerCount = count;
    for (const Json& id : fields.value("target_layer_ids")) {
        if (const auto layer = integerOf(id); layer && *layer >= 0)
            taps.layers.push_back(*layer);
    }
    return taps;
}

Figure activeParametersOf(const Census& census, const Fields& all)
{
    if (all.empty())
        return {.basis = {Origin::Unknown}, .assumptions = say("It is not known which tensors a token uses.")};

    Figure figure;
    BasisRecorder fields(all, figure.basis);
    std::uint64_t unused = saturatingSum(census.idleParameters, census.targetParameters);
    Text routing = say("The model is dense, so each token uses every layer in full.");
    for (const StackLayer& layer :
         census.stacks.empty() ? std::span<const StackLayer>() : census.stacks.front().layers) {
        if (!layer.hasExperts() || (layer.isPrediction && census.idleParameters > 0))
            continue;
        const std::uint64_t chosen = std::min(fields.size("num_experts_per_tok"), layer.experts);
        if (chosen == 0) {
            figure.basis.origin = Origin::Unknown;
            figure.assumptions = say("The tensors do not show what share of the experts a token uses.");
            return figure;
        }
        unused = saturatingSum(unused, layer.routedParameters / layer.experts * (layer.experts - chosen));
        routing = say("Each token uses %1 of a layer's %2 routed experts.", chosen, layer.experts);
    }
    figure.value = census.total.parameters - std::min(unused, census.total.parameters);
    figure.assumptions =
        sentences({routing, say("Embeddings count."),
                   census.idleParameters > 0
                       ? say("Vision and prediction layers (%1 parameters) do not.", formatCount(census.idleParameters))
                       : Text(),
                   census.targetParameters > 0 ? say("The target's tensors in the same files do not.") : Text()});
    return figure;
}

/// How many values a layer caches for each token. The key projection proves it even where the head count is a guess.
std::uint64_t cachedValues(const StackLayer& layer, BasisRecorder& fields)
{
    if (layer.attention == AttentionKind::Latent)
        return layer.keyRows > 0 ? layer.keyRows : fields.size("kv_lora_rank") + fields.size("qk_rope_head_dim");
    std::uint64_t width = layer.keyRows;
    if (width == 0 && fields.has("num_key_value_heads")) {
        const std::uint64_t headSize =
            fields.has("head_dim")
                ? fields.size("head_dim")
                : fields.size("hidden_size") / std::max<std::uint64_t>(1, fields.size("num_attention_heads"));
        width = saturatingProduct(fields.size("num_key_value_heads"), headSize);
    } else if (width == 0) {
        width = fields.size("hidden_size");
    }
    return saturatingProduct(width, 2);
}

Figure cacheOf(const Overview& overview, const Census& census, const Fields& all)
{
    const auto attends = [](const StackLayer& layer) { return layer.attention != AttentionKind::None; };
    if (all.empty() || overview.stacks.empty() || std::ranges::none_of(overview.stacks.front().layers, attends))
        return {.basis = {Origin::Unknown}, .assumptions = say("It is not known to be a decoder that keeps a cache.")};
    if (findField(all, "compress_rope_theta"))
        return {.basis = {Origin::Unknown},
                .assumptions = say("Its layers compress their cache over several tokens, which is not estimated.")};

    Figure figure{.basis = overview.attentionBasis};
    BasisRecorder fields(all, figure.basis);
    std::uint64_t values = 0;
    std::map<AttentionKind, Text> remarks;
    std::span<const StackLayer> layers = overview.stacks.front().layers;
    const std::uint64_t sharing =
        integerOf(effectiveValue(all, "num_kv_shared_layers")) > 0 ? fields.size("num_kv_shared_layers") : 0;
    if (sharing > 0) {
        layers = layers.first(layers.size() - std::min<std::size_t>(sharing, layers.size()));
        remarks[AttentionKind::None] = say("The last %1 layers use the cache of earlier ones.", sharing);
    }
    for (const StackLayer& layer : layers) {
        if (layer.attention == AttentionKind::None || (layer.isPrediction && census.idleParameters > 0))
            continue;
        std::uint64_t tokens = overview.context;
        if (layer.attention == AttentionKind::Linear) {
            remarks[layer.attention] = say("The fixed state of linear attention is not counted.");
            continue;
        }
        if (layer.attention == AttentionKind::Sliding) {
            tokens = std::min(tokens, fields.size("sliding_window"));
            remarks[layer.attention] = say("Sliding layers keep %1 tokens.", formatExact(tokens));
        } else if (layer.attention == AttentionKind::Latent) {
            remarks[layer.attention] = say("Latent attention is cached in its compressed form.");
        } else if (layer.attention == AttentionKind::Plain) {
            remarks[layer.attention] = say("Layers that are not known to slide keep every token.");
        }
        values = saturatingSum(values, saturatingProduct(tokens, cachedValues(layer, fields)));
    }
    if (figure.basis.origin == Origin::Unknown)
        return figure;

    figure.value = saturatingProduct(values, kBytesPerCachedValue);
    std::vector<Text> parts = {say("One sequence of %1 tokens, at 16 bits a value.", formatExact(overview.context))};
    for (const auto& [kind, remark] : remarks)
        parts.push_back(remark);
    if (census.isDrafter)
        parts.push_back(say("The target's cache comes on top."));
    if (const auto limit = contextLimit(all); limit && overview.context > *limit)
        parts.push_back(say("This exceeds max_position_embeddings, which is %1.", formatExact(*limit)));
    figure.assumptions = sentences(parts);
    return figure;
}

} // namespace

Text Basis::caveat() const
{
    if (!unknowns.empty())
        return say("It needs a value for %1.", join(unknowns, ", "));
    return guesses.empty() ? Text() : say("It rests on a guess: %1.", join(guesses, ", "));
}

Overview makeOverview(const Census& census, const Fields& fields, std::optional<std::uint64_t> context)
{
    Overview overview{.stacks = census.stacks};
    overview.context = context.value_or(std::min(contextLimit(fields).value_or(kUsualContext), kUsualContext));
    if (!overview.stacks.empty())
        tellWindowsApart(overview.stacks.front(), {fields, overview.attentionBasis}, treatsLayersAlike(fields));
    if (const Field* taps = findField(fields, "target_layer_ids"); taps && taps->isUsed)
        overview.taps = tapsOf(fields);

    overview.parameters = {.value = census.total.parameters};
    overview.weightBytes = {.value = census.total.bytes, .assumptions = say("As stored.")};
    overview.activeParameters = activeParametersOf(census, fields);
    overview.cacheBytes = cacheOf(overview, census, fields);
    overview.totalBytes = {.basis = overview.cacheBytes.basis};
    if (const auto cache = overview.cacheBytes.value) {
        overview.totalBytes.value = saturatingSum(census.total.bytes, *cache);
        overview.totalBytes.assumptions =
            say("An estimate from the weights and the KV cache. Activations and the engine's own needs come on top.");
    }
    if (!census.isComplete) {
        for (Figure* figure : {&overview.parameters, &overview.weightBytes, &overview.activeParameters,
                               &overview.cacheBytes, &overview.totalBytes})
            figure->basis.origin = Origin::Unknown;
        overview.parameters.assumptions =
            say("Some tensors are missing or cannot be read, so every figure may be too low.");
        overview.attentionBasis.origin = Origin::Unknown;
    }
    return overview;
}

} // namespace sw
