#include "core/inference/families/llm/llmresolver.h"

#include "core/inference/fields/fieldvalue.h"

#include <algorithm>
#include <cmath>

namespace sw {

namespace {

/// Null while a number that the cycle needs is unknown.
Json cycledLayerTypes(const Json& cycle, const Json& facts)
{
    const auto number = [&](const char* key) { return integerOf(valueOrFact(valueAt(cycle, key), facts)); };
    const std::int64_t layers = integerOf(valueAt(facts, "num_hidden_layers")).value_or(0);
    const std::int64_t every = number("every").value_or(0);
    const std::int64_t slidingFrom = number("slidingFrom").value_or(layers);
    Json types;
    for (std::int64_t layer = 0; layer < layers && every > 0; ++layer) {
        const bool isFull = (cycle.contains("fromLast") ? layers - 1 - layer : layer + 1) % every == 0;
        types.push_back(layer >= slidingFrom ? Json(kSlidingAttention)
                        : isFull             ? Json(kFullAttention)
                                             : cycle["others"]);
    }
    return types;
}

Claim tokenClaim(const std::set<std::int64_t>& ids)
{
    if (ids.empty())
        return {};
    return {ids.size() == 1 ? Json(*ids.begin()) : Json(ids), Origin::Guess};
}

} // namespace

LlmResolver::LlmResolver(Sources sources, const LlmFamily& family) : FieldResolver(std::move(sources)), m_family(family)
{
}

void LlmResolver::deriveFacts()
{
    Sizes sizes;
    for (const auto& fact : m_facts.items()) {
        if (const auto number = integerOf(fact.value()); number > 0)
            sizes[fact.key()] = *number;
    }
    const LlmFamily::Type* type = m_family.findType(valueAt(m_facts, "model_type"));
    Json defaults = type && type->defaults.is_object() ? type->defaults : Json::object();
    for (Json& value : defaults) {
        if (const std::string formula = stringOf(value); formula.starts_with('=')) {
            const auto result = Dimension(formula.substr(1)).evaluate(sizes);
            value = result ? Json(*result) : Json();
        }
    }
    defaults["layer_types"] = cycledLayerTypes(m_family.cycle, m_facts);
    m_facts["defaults"] = std::move(defaults);
}

Claim LlmResolver::published(const FieldSpec& spec) const
{
    return spec.key == "architectures" ? architectureOfType() : Claim();
}

Claim LlmResolver::architectureOfType() const
{
    const LlmFamily::Type* type = m_family.findType(valueAt(m_facts, "model_type"));
    if (!type)
        return {};
    const bool followsEdit =
        m_sources.context.choices.edits.contains("model_type") && !m_sources.config.contains("architectures");
    return {Json::array({type->architecture}), followsEdit ? Origin::Edited : Origin::Guess,
            say("It is the class that generates text with the model_type %1.", type->name)};
}

Claim LlmResolver::compute(const FieldSpec& spec, const Rule& rule) const
{
    const Vocabulary* vocabulary = m_sources.context.inputs.vocabulary.get();
    if (rule.compute == Computation::EndTokens && vocabulary)
        return tokenClaim(vocabulary->endIds);
    if (rule.compute == Computation::PaddingToken && vocabulary && vocabulary->paddingIds.size() == 1)
        return tokenClaim(vocabulary->paddingIds);
    if (const Json& full = valueAt(m_facts, "layers." + kFullAttention);
        rule.compute == Computation::FirstFull && !full.empty())
        return {integerOf(full.front()).value_or(0) + 1, Origin::Guess};
    if (rule.compute == Computation::SpreadTaps)
        return spreadLayers(spec);
    if (const auto layers = size("num_hidden_layers"); rule.compute == Computation::AllFull && layers)
        return {std::vector<std::string>(*layers, kFullAttention), Origin::Guess};
    return FieldResolver::compute(spec, rule);
}

std::optional<std::int64_t> LlmResolver::limitOf(const FieldSpec& spec, const char* limit) const
{
    const std::string key = stringOf(valueAt(m_family.limits, spec.key + '.' + limit));
    return key.empty() ? std::nullopt : size(key);
}

Claim LlmResolver::spreadLayers(const FieldSpec& spec) const
{
    const auto count = limitOf(spec, "entries");
    const auto depth = limitOf(spec, "below");
    if (!count || !depth)
        return {};
    Json layers = Json::array();
    for (std::int64_t entry = 1; entry <= *count; ++entry)
        layers.push_back(entry * *depth / *count - 1);
    return {std::move(layers), Origin::Guess};
}

Text LlmResolver::problemInContext(const FieldSpec& spec, const Json& value) const
{
    const auto number = integerOf(value);
    const std::string whole = stringOf(valueAt(m_family.limits, spec.key + ".divides"));
    if (number > 0 && size(whole) && *size(whole) % *number != 0)
        return say("%1 %2 does not divide %3 %4.", spec.key, *number, whole, *size(whole));
    const std::string most = stringOf(valueAt(m_family.limits, spec.key + ".atMost"));
    if (number && size(most) && *number > *size(most))
        return say("%1 %2 is more than %3 %4.", spec.key, *number, most, *size(most));
    const auto count = limitOf(spec, "entries");
    const auto depth = limitOf(spec, "below");
    if (count && depth &&
        (std::cmp_not_equal(value.size(), *count) ||
         std::any_of(value.begin(), value.end(), [&](const Json& layer) { return layer >= *depth; })))
        return say("%1 must list %2 layers, each from 0 to %3.", spec.key, *count, *depth - 1);

    if (const std::string type = stringOf(value);
        spec.key == "model_type" && !m_family.findType(value) && LlmFamily::knowsType(type))
        return say("The model_type %1 needs other tensors. These are the tensors of %2.", type,
                   m_family.types.front().name);
    if (spec.key == "mlp_only_layers")
        return problemWithDenseLayers(value);
    if (spec.key == "intermediate_size" && number && size("mlp_width"))
        return problemWithAdjustedWidth(*number);

    // transformers saves its default ids whatever the vocabulary, so a config's own are let pass.
    const auto rows = size("vocab_size");
    if (spec.type == FieldType::TokenIds && rows && valueAt(m_sources.config, spec.writePaths.front()) != value &&
        std::any_of(value.begin(), value.end(), [&](const Json& id) { return id >= *rows; }))
        return say("%1 %2 lies outside the embedding, whose rows are 0 to %3.", spec.key, formatValue(value),
                   *rows - 1);
    return {};
}

/// LFM2 may build its MLP with two thirds of the configured width, scaled and rounded up.
Text LlmResolver::problemWithAdjustedWidth(std::int64_t configured) const
{
    auto width = static_cast<double>(configured);
    if (valueAt(m_facts, "block_auto_adjust_ff_dim") == true) {
        width = std::floor(2 * width / 3);
        if (const Json& factor = valueAt(m_facts, "block_ffn_dim_multiplier"); factor.is_number()) {
            const auto multiple = static_cast<double>(size("block_multiple_of").value_or(1));
            width = multiple * std::ceil(std::floor(factor.get<double>() * width) / multiple);
        }
    }
    const std::int64_t stored = size("mlp_width").value_or(0);
    if (width == static_cast<double>(stored))
        return {};
    return say("With the config's block_ keys, intermediate_size %1 does not give the stored MLP width, %2.",
               configured, stored);
}

Text LlmResolver::problemWithDenseLayers(const Json& listed) const
{
    const Json& stored = valueAt(m_facts, "layers.dense");
    const std::int64_t step = size("decoder_sparse_step").value_or(1);
    Json described = Json::array();
    for (std::int64_t layer = 0; layer < size("num_hidden_layers").value_or(0); ++layer) {
        if ((layer + 1) % step != 0 || std::find(listed.begin(), listed.end(), Json(layer)) != listed.end())
            described.push_back(layer);
    }
    if (stored.is_null() || stored == described)
        return {};
    return say("With decoder_sparse_step %1, mlp_only_layers makes these layers dense: %2. The tensors show: %3.", step,
               summariseValue(described), summariseValue(stored));
}

} // namespace sw
