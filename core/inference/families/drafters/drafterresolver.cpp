#include "core/inference/families/drafters/drafterresolver.h"

#include "core/base/strings.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/spellings.h"
#include "core/storage/hub/hubaddress.h"

#include <algorithm>

namespace sw {

namespace {

/// The fields that choose the code which runs the drafter.
bool namesTheCode(const FieldSpec& spec)
{
    return spec.key == "architectures" || spec.key == "model_type";
}

/// The target as its makers published it, without a user's changes; null if it is no known model.
const Target* knownTarget(const Target* given, const CatalogueMatch& match)
{
    if (given && given->isKnown)
        return given;
    return match.candidates().empty() || !match.candidates().front().target
               ? nullptr
               : &match.candidates().front().target->target;
}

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

Json targetFacts(const Target* given, const CatalogueMatch& match)
{
    const Target* known = knownTarget(given, match);
    Json facts = known ? known->values : Json();
    if (given)
        facts.update(given->values);
    if (given && given->folder.isValid())
        facts["name"] = given->folder.nameForEngines();
    else if (given && !given->isKnown) // The path of a loose config is nothing that an engine can load.
        facts["name"] = known ? Json(known->name) : Json();
    // A name with a revision, a subfolder or no owner is none that an engine finds on the Hub.
    const bool namesHubModel =
        given && (given->folder.isValid() ? given->folder.traits().isHub
                                          : HubAddress::isPlainName(given->name) && given->isKnown);
    if (namesHubModel && !HubAddress::isPlainName(stringOf(valueAt(facts, "name"))))
        facts.erase("name");
    const bool targetsDiffer = known && std::ranges::any_of(match.candidates(), [&](const Candidate& one) {
                                   return one.entry->target != known->name;
                               });
    if (targetsDiffer && !(given && (given->isKnown || given->folder.isValid())))
        facts.erase("name");
    return facts;
}

DrafterResolver::DrafterResolver(Sources sources, const Drafter& drafter)
    : FieldResolver(std::move(sources)), m_drafter(drafter), m_nestedIds(drafter.config.nestedIds)
{
    const Choices& choices = m_sources.context.choices;
    if (choices.templateConfig) {
        m_template =
            DrafterConfig::read(choices.templateConfig->content, size("num_hidden_layers").value_or(0), m_nestedIds)
                .implied;
        m_templateName = choices.templateConfig->location.text();
    }
    m_facts["speculators"] = drafter.format == ConfigFormat::Speculators;
    m_facts["variant"] = drafter.isVariant;
    m_facts["identified"] = drafter.match.isIdentified();
    m_facts["target"] = targetFacts(m_sources.target, drafter.match);
    if (const Target* known = knownTarget(m_sources.target, drafter.match))
        m_facts["known_target"] = known->values;
    // Only a target that was given, or is the identified checkpoint's, can show a config to be wrong.
    if (m_sources.target || drafter.match.isIdentified())
        m_facts["sure_target"] = m_sources.target ? m_sources.target->values : m_facts["target"];
    m_facts["untied_target"] = valueAt(m_facts, "sure_target.tie_word_embeddings") == false;
    if (const auto width = drafter.split.fusedWidth(); width && drafter.family.usualTapCount)
        m_facts["usual_tap_width"] = *width / *drafter.family.usualTapCount;
    addConfigFacts();
}

/// What engines take for the keys that the config leaves out.
void DrafterResolver::addConfigFacts()
{
    const DrafterConfig& config = m_drafter.config;
    const Json& written = config.flattened;
    const bool isSpeculators = config.format == ConfigFormat::Speculators;
    const Json& types = valueAt(written, "layer_types");
    const Json& nestedIds = valueAt(written, stringOf(valueAt(m_drafter.family.nestedIds, "path")));
    Json& facts = m_facts["config_says"] = {
        {"speculators", isSpeculators},
        {"window", valueAt(written, "use_sliding_window") == true && valueAt(written, "sliding_window").is_number()},
        {"context", valueAt(written, "model_type") == "llama" ? 2048 : 32768},
        {"tap_count", nestedIds.is_array() && !nestedIds.empty() ? Json(nestedIds.size())
                                                                 : Json(m_drafter.family.usualTapCount.value_or(0))}};
    // K3DSparkModel counts its taps in num_target_layers, and another variant may too.
    const auto isCounted = [&](const char* path) {
        const Json& taps = valueAt(written, path);
        return taps.is_array() && valueAt(written, "num_target_layers") == taps.size();
    };
    facts["counts_taps"] =
        m_drafter.isVariant && (isCounted("target_layer_ids") || isCounted("dflash_config.target_layer_ids"));
    // Where engines differ, a fact is left out.
    if (!isSpeculators)
        facts["native"] = true;
    if (const auto layers = size("num_hidden_layers"); layers && facts["window"] == false)
        facts["layer_types"] = layerTypesWith(0, *layers);
    if (valueAt(written, "sliding_window_non_causal") == false && types == layerTypesWith(types.size(), types.size()))
        facts["causal"] = true;
    if (const DrafterClass* named = findDrafterClass(valueAt(config.stated, "architectures")))
        m_facts["own_code"] = named->hasOwnCode() && named->loads(m_drafter.family.identity.family, m_facts);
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
    m_facts["other_tap_count"] =
        size("tap_count") && m_drafter.family.usualTapCount && size("tap_count") != m_drafter.family.usualTapCount;
    m_facts["other_width"] = size("target_hidden_size") && size("target_hidden_size") != size("hidden_size");
    m_facts["inexpressible_ids"] = !m_nestedIds.canExpress(valueAt(m_facts, "target_layer_ids"));
    if (const auto depth = size("num_target_layers")) {
        m_facts["eagle_taps"] = {1, *depth / 2 - 1, *depth - 4};
        if (const Field* field = settled("num_target_layers"); field && field->effective.origin > Origin::Guess)
            m_facts["config_says"]["taps"] = m_facts["eagle_taps"];
    }
    // Whether the export is for an engine decides which values suit it, so this is settled with the class.
    if (!m_facts.contains("for") && settled("architectures")) {
        const Engine* chosen = m_sources.context.choices.engine;
        for (const Engine& engine : engines()) {
            m_facts["for"][engine.name] =
                chosen ? chosen == &engine
                       : engine.isMain && !m_drafter.family.obstacle(engine, m_facts) &&
                             (m_drafter.format == ConfigFormat::Native || m_drafter.family.readsSpeculators(&engine));
        }
    }
}

bool DrafterResolver::judges(const FieldSpec& spec) const
{
    if (m_drafter.isVariant)
        return spec.invalidCode == Code::BadLayerIds || spec.invalidCode == Code::BadMaskToken ||
               (m_sources.solver.isOpen(spec.key) && !isAmong(spec.key, m_drafter.family.attentionSizes));
    return valueAt(m_facts, "own_code") != true || spec.type != FieldType::String;
}

Claim DrafterResolver::fromTarget(const FieldSpec& spec) const
{
    const bool isOfTaps = spec.key == "tap_count" || spec.key == kTargetWidth.drafterKey;
    return isOfTaps && m_sources.target ? m_drafter.split.claimFor(spec.key, *m_sources.target)
                                        : FieldResolver::fromTarget(spec);
}

/// A look-alike's class says nothing, since drafters with the same tensors have different ones.
Claim DrafterResolver::publishedClass(const FieldSpec& spec) const
{
    const CatalogueMatch& match = m_drafter.match;
    if (!match.isIdentified() || (m_drafter.isVariant && !match.candidates().front().entry->variantKeys.is_object()))
        return {};
    return match.claimFor(spec);
}

Claim DrafterResolver::published(const FieldSpec& spec) const
{
    if (namesTheCode(spec))
        return publishedClass(spec);
    Claim known = m_drafter.match.claimFor(spec);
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
    for (const KnownDrafter& drafter : m_drafter.catalogue.drafters()) {
        const auto value = integerOf(valueAt(drafter.values, spec.key));
        const Json values = value ? m_drafter.catalogue.valuesOf(drafter) : Json();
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
                       say("It is the first token id that the target's tokenizer does not use."));
    return {};
}

Text DrafterResolver::problemInContext(const FieldSpec& spec, const Json& value) const
{
    if (spec.key == "target_layer_ids")
        return problemWithTaps(value);
    if (const auto rows = size("vocab_size"); spec.key == "mask_token_id" && rows && value >= *rows)
        return say("The mask token %1 lies outside the target's embedding, whose rows are 0 to %2.", formatValue(value),
                   *rows - 1);
    return spec.key == "architectures" ? problemWithClass(value) : Text();
}

Text DrafterResolver::problemWithClass(const Json& architectures) const
{
    const Identity& identity = m_drafter.family.identity;
    const DrafterClass* named = findDrafterClass(architectures);
    if (!named)
        return say("Neither vLLM nor SGLang has a class %1.", summariseValue(architectures));
    if (!named->loads(identity.family, m_facts))
        return say("The class %1 cannot load the tensors of this %2.", named->name, identity.title);
    const Engine* engine = m_sources.context.choices.engine;
    if (engine && named->role == DrafterClass::Role::Alias && !named->isIn(*engine) &&
        classOfFamily(identity.family)->loads(identity.family, m_facts))
        return say("%1 has no class %2.", engine->title, named->name);
    return {};
}

Text DrafterResolver::problemWithTaps(const Json& ids) const
{
    const auto taps = size("tap_count");
    if (ids.empty() || (taps && std::cmp_not_equal(ids.size(), *taps))) {
        const Field* count = settled("tap_count");
        const bool mayDiffer = count && !count->effective.isCertain() && !ids.empty() &&
                               m_sources.solver.assume({{"tap_count", ids.size()}});
        return sentences(
            {say("target_layer_ids has %1 entries, but fc.weight is sized for %2 target layers.", ids.size(),
                 taps.value_or(1)),
             mayDiffer
                 ? say("If each target layer's output is not %1 wide, set tap_count (the number of layers read) too.",
                       size("target_hidden_size").value_or(0))
                 : Text()});
    }
    if (std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) != ids.end())
        return say("target_layer_ids must be in ascending order, with no repeats: engines collect the hidden states in "
                   "layer order.");
    const auto depth = size("num_target_layers");
    if (!depth || ids.back() < *depth)
        return {};
    Text outside =
        say("Layer %1 does not exist: the target's layers are 0 to %2.", formatValue(ids.back()), *depth - 1);
    if (ids.back() != *depth || ids.front() == 0)
        return outside;
    return sentences(
        {outside, say("If you copied these from aux_hidden_state_layer_ids, which counts one higher, use %1.",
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
