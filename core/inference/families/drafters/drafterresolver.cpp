#include "core/inference/families/drafters/drafterresolver.h"

#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/spellings.h"

#include <algorithm>

namespace sw {

namespace {

Claim guessOf(Json value, Text evidence = {})
{
    return {std::move(value), Origin::Guess, std::move(evidence)};
}

} // namespace

Json evenlySpacedLayers(std::int64_t first, std::int64_t last, std::int64_t count)
{
    Json ids = Json::array();
    const std::int64_t steps = std::max<std::int64_t>(count - 1, 1);
    for (std::int64_t index = 0; index < count; ++index) {
        const std::int64_t scaled = first * steps + index * (last - first);
        const std::int64_t below = scaled / steps;
        const std::int64_t twiceTheRest = 2 * (scaled % steps);
        ids.push_back(below + (twiceTheRest > steps || (twiceTheRest == steps && below % 2 == 1)));
    }
    return ids;
}

DrafterResolver::DrafterResolver(Sources sources, const CatalogueMatch& match, const Catalogue& catalogue,
                                 ConfigFormat format)
    : FieldResolver(std::move(sources)), m_match(match), m_catalogue(catalogue)
{
    const Choices& choices = m_sources.context.choices;
    if (choices.templateConfig) {
        m_template =
            DrafterConfig::read(choices.templateConfig->content, size("num_hidden_layers").value_or(0)).implied;
        m_templateName = choices.templateConfig->location.text();
    }
    m_facts["speculators"] = format == ConfigFormat::Speculators;
    m_facts["native"] = format == ConfigFormat::Native;
    if (const Json& written = m_sources.context.configContent(); !written.is_null()) {
        m_facts["config_names_sliding"] = hasSlidingLayer(valueAt(written, "layer_types"));
        m_facts["config_wants_window"] =
            valueAt(written, "use_sliding_window") == true && valueAt(written, "sliding_window").is_number();
    }

    // `target` is the best that we have; `known_target` is as its makers published it, without a user's changes.
    const Target* known = m_sources.target && m_sources.target->isKnown ? m_sources.target : nullptr;
    if (!known && !match.candidates().empty() && match.candidates().front().target)
        known = &match.candidates().front().target->target;
    if (known)
        m_facts["target"] = m_facts["known_target"] = known->values;
    if (m_sources.target)
        m_facts["target"].update(m_sources.target->values);
    if (m_sources.target && m_sources.target->folder.isValid())
        m_facts["target"]["name"] = m_sources.target->folder.path();
    else if (m_sources.target &&
             !m_sources.target->isKnown) // The path of a loose config is nothing that an engine can load.
        m_facts["target"]["name"] = known ? Json(known->name) : Json();
    const bool targetsDiffer = known && std::ranges::any_of(match.candidates(), [&](const Candidate& one) {
                                   return one.entry->target != known->name;
                               });
    if (targetsDiffer && !(m_sources.target && (m_sources.target->isKnown || m_sources.target->folder.isValid())))
        m_facts["target"].erase("name");
}

void DrafterResolver::deriveFacts()
{
    const Json types = valueAt(m_facts, "layer_types");
    m_facts["slides"] = hasSlidingLayer(types);
    m_facts["mixes_layers"] = std::adjacent_find(types.begin(), types.end(), std::not_equal_to<>()) != types.end();
    for (const FieldSpec& spec : m_sources.specs) {
        if (spec.isOptional && !valueAt(m_facts, spec.key).is_null())
            m_facts["given"][spec.key] = true;
    }
    if (size("hidden_size") && size("num_attention_heads"))
        m_facts["hidden_per_head"] = *size("hidden_size") / *size("num_attention_heads");
    m_facts["short_context"] =
        size("max_position_embeddings") && size("max_position_embeddings") < size("target.max_position_embeddings");
    if (const auto depth = size("num_target_layers"))
        m_facts["eagle_taps"] = {1, *depth / 2 - 1, *depth - 4};
}

Claim DrafterResolver::published(const FieldSpec& spec) const
{
    Claim known = m_match.claimFor(spec);
    if (known.isKnown() && !problemWith(spec, known.value).empty())
        known = {};
    std::erase_if(known.alternatives, [&](const Json& value) { return !problemWith(spec, value).empty(); });

    const std::vector<Json> copied = distinctValues(spellingsIn(m_template, spec));
    if (copied.empty() || !problemWith(spec, copied.front()).empty() ||
        (known.isKnown() && known.value == copied.front()))
        return known;
    Claim claim =
        guessOf(copied.front(), say("Taken from the template %1, which describes another drafter.", m_templateName));
    claim.offer(known.value);
    return claim;
}

Claim DrafterResolver::compute(const FieldSpec& spec, const Rule& rule) const
{
    const auto name = rule.compute;
    const auto layers = size("num_hidden_layers");
    const auto depth = size("num_target_layers");
    const auto taps = size("tap_count");
    const bool canTap = depth && taps && *taps <= *depth;
    if (name == Computation::EvenTaps && canTap)
        return guessOf(*taps == 1 ? Json{*depth / 2} : evenlySpacedLayers(1, *depth - 3, *taps));
    if (name == Computation::LateTaps && canTap && *taps > 1)
        return guessOf(evenlySpacedLayers(5, *depth - 3, *taps));
    if (name == Computation::SpreadTaps && canTap && *depth < *taps + 3)
        return guessOf(evenlySpacedLayers(0, *depth - 1, *taps));
    if (name == Computation::AllFull && layers)
        return guessOf(layerTypesWith(0, *layers));
    if (name == Computation::AllSliding && layers)
        return guessOf(layerTypesWith(*layers, *layers));
    if (name == Computation::LastFull && layers)
        return guessOf(layerTypesWith(std::max<std::int64_t>(*layers - 1, 1), *layers));
    if (name == Computation::SameVocabulary)
        return usualForVocabulary(spec);
    if (name == Computation::TokenizerMask)
        return tokenizerMask();
    return FieldResolver::compute(spec, rule);
}

Claim DrafterResolver::usualForVocabulary(const FieldSpec& spec) const
{
    // Trainers changed their choice when they changed the tap count, so drafters with as many taps count first.
    std::map<std::int64_t, std::pair<int, int>> uses;
    int total = 0;
    for (const KnownDrafter& drafter : m_catalogue.drafters()) {
        const auto value = integerOf(valueAt(drafter.values, spec.key));
        const Json values = value ? m_catalogue.valuesOf(drafter) : Json();
        if (!value || !size("vocab_size") || integerOf(valueAt(values, "vocab_size")) != size("vocab_size"))
            continue;
        uses[*value].first += integerOf(valueAt(values, "tap_count")) == size("tap_count");
        ++uses[*value].second;
        ++total;
    }
    if (uses.empty())
        return {};
    const auto best = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second; });
    Claim claim = guessOf(
        best->first, say("%1 of the %2 known drafters with this vocabulary size use it.", best->second.second, total));
    for (const auto& [value, count] : uses)
        claim.offer(value);
    return claim;
}

Claim DrafterResolver::tokenizerMask() const
{
    if (!m_sources.target)
        return {};
    const Vocabulary& vocabulary = m_sources.target->vocabulary;
    if (vocabulary.maskId)
        return guessOf(*vocabulary.maskId, say("It is the mask token of the target's tokenizer."));
    if (vocabulary.isComplete)
        return guessOf(vocabulary.tokens.size(),
                       say("It is the first row of the embedding that the target's tokenizer leaves spare."));
    return {};
}

Text DrafterResolver::problemInContext(const FieldSpec& spec, const Json& value) const
{
    if (spec.key == "target_layer_ids")
        return problemWithTaps(value);
    if (const auto rows = size("vocab_size"); spec.key == "mask_token_id" && rows && value >= *rows)
        return say("The mask token %1 lies outside the target's embedding, whose rows are 0 to %2.", formatValue(value),
                   *rows - 1);
    if (spec.key == "rope_scaling" && valueAt(value, "rope_type") == "yarn" && !value.contains("factor"))
        return say("YaRN scaling needs a factor.");
    return {};
}

Text DrafterResolver::problemWithTaps(const Json& ids) const
{
    const auto taps = size("tap_count");
    if (ids.empty() || (taps && std::cmp_not_equal(ids.size(), *taps)))
        return say("target_layer_ids has %1 entries, but fc.weight takes %2 taps.", ids.size(), taps.value_or(1));
    if (std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) != ids.end())
        return say("target_layer_ids must ascend, with no repeats: engines collect the taps in layer order.");
    const auto depth = size("num_target_layers");
    if (!depth || ids.back() < *depth)
        return {};
    Text outside =
        say("Layer %1 does not exist: the target's layers are 0 to %2.", formatValue(ids.back()), *depth - 1);
    if (ids.back() != *depth || ids.front() == 0)
        return outside;
    return sentences({outside, say("If these are auxiliary ids, which count one higher, you mean %1.",
                                   formatValue(shiftedIds(ids, -1)))});
}

Json DrafterResolver::correction(const FieldSpec& spec, const Json& value) const
{
    if (spec.key != "target_layer_ids" || !value.is_array())
        return {};
    Json sorted = value;
    std::sort(sorted.begin(), sorted.end());
    for (const Json& ids : {sorted, shiftedIds(value, -1)}) {
        if (problemWith(spec, ids).empty())
            return ids;
    }
    return {};
}

bool DrafterResolver::targetWouldHelp(const FieldSpec& spec) const
{
    const auto usesTarget = [](const Rule& rule) {
        return rule.compute || stringOf(rule.value).starts_with("=target.");
    };
    return !m_sources.target && (!spec.targetKey.empty() || std::ranges::any_of(spec.guesses, usesTarget));
}

} // namespace sw
