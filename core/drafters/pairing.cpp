#include "core/drafters/pairing.h"

#include "core/config/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

Field* validField(Resolution& resolution, const std::string& key)
{
    const auto field = std::ranges::find(resolution.fields, key, &Field::key);
    return field != resolution.fields.end() && resolution.facts.contains(key) ? &*field : nullptr;
}

void reviewTaps(Resolution& resolution)
{
    Field* field = validField(resolution, "target_layer_ids");
    if (!field)
        return;
    const Json& ids = field->current.value;
    field->remark = say("Counted as EAGLE, speculators and GGUF do: %1.", summariseValue(shiftedIds(ids, 1)));

    if (const Json lower = shiftedIds(ids, -1); lower == field->independent.value) {
        const bool isPublished = field->independent.origin == Origin::Matched;
        const Text cause = isPublished ? say("target_layer_ids %1 are the published ids plus one.", formatValue(ids))
                                       : say("target_layer_ids %1 are the usual ids plus one.", formatValue(ids));
        Finding finding{isPublished ? Severity::Warning : Severity::Note, "layer-ids-shifted",
                        sentences({cause, say("They look like auxiliary ids, which count one higher. Engines would tap "
                                              "each layer one too late, without a word.")}),
                        say("If so, use %1.", formatValue(lower))};
        std::erase_if(resolution.findings, [&](const Finding& other) {
            return other.code == "differs-from-published" && other.field == field->key();
        });
        resolution.findings.push_back(std::move(finding)
                                          .onField(field->key())
                                          .withFix({say("Use %1", summariseValue(lower)), formatValue(lower)}));
    }
    if (integerOf(ids.back()).value_or(0) + 1 == valueAt(resolution.facts, "num_target_layers")) {
        resolution.findings.push_back(
            Finding::note(
                "last-layer-tap",
                say("Layer %1 is the target's last. SGLang has failed on that tap with Qwen3.5-type targets, and "
                    "the speculators converter drops it.",
                    formatValue(ids.back())),
                say("Check that the ids count from zero."))
                .onField(field->key()));
    }
}

void reviewMask(Resolution& resolution, const Target* target)
{
    Field* field = validField(resolution, "mask_token_id");
    if (!field || !target)
        return;
    const Vocabulary& vocabulary = target->vocabulary;
    const std::int64_t id = integerOf(field->current.value).value_or(0);
    if (std::cmp_less(id, vocabulary.tokens.size()) && !vocabulary.tokens[id].empty())
        field->remark = say("Token %1 is “%2”.", id, vocabulary.tokens[id]);
    else if (vocabulary.isComplete)
        field->remark = say("Token %1 is a spare row, which no text produces.", id);

    if (vocabulary.endIds.contains(id) || vocabulary.paddingIds.contains(id)) {
        const Text cause = vocabulary.endIds.contains(id) ? say("The mask token %1 is the target's end token.", id)
                                                          : say("The mask token %1 is the target's padding token.", id);
        Finding finding = Finding::warning(
            "mask-is-special",
            sentences({cause, field->remark,
                       say("Few trainers choose that, and a wrong mask lowers acceptance without an error.")}),
            say("Use the id that the drafter was trained with."));
        if (const Json& other = field->independent.value; !other.is_null() && other != id)
            finding.fix = {say("Use %1", formatValue(other)), formatValue(other)};
        resolution.findings.push_back(std::move(finding).onField(field->key()));
    } else if (!field->remark.empty()) {
        resolution.findings.push_back(
            Finding::note("mask-token", say("The mask: %1", field->remark)).onField(field->key()));
    }
}

void reviewPositions(Resolution& resolution, const Target& target)
{
    const Field* base = validField(resolution, "rope_theta");
    const Json& theirs = valueAt(target.values, "rope_theta");
    if (base && base->current.origin == Origin::Config && base->independent.origin == Origin::Guess &&
        !theirs.is_null() && base->current.value != theirs) {
        resolution.findings.push_back(
            Finding::note("differs-from-target",
                          sentences({say("rope_theta is %1, and the target's is %2, which most drafters keep.",
                                         formatValue(base->current.value), formatValue(theirs)),
                                     base->spec->risk}),
                          say("Check it against the drafter's training."))
                .onField(base->key())
                .withFix({say("Use %1", formatValue(theirs)), formatValue(theirs)}));
    }
    if (hasShorterContextThanTarget(resolution.facts)) {
        const std::string length = formatValue(valueAt(resolution.facts, "target.max_position_embeddings"));
        resolution.findings.push_back(
            Finding::note("short-context",
                          say("max_position_embeddings is %1, below the target's %2. vLLM stops drafting there, and "
                              "SGLang starts only with the variable in the launch command.",
                              formatValue(resolution.facts["max_position_embeddings"]), length),
                          say("Raise it if the drafter is to draft on longer prompts."))
                .onField("max_position_embeddings")
                .withFix({say("Use %1", length), length}));
    }
}

bool isCompatible(const Resolution& resolution, const Target& target)
{
    for (const auto& [key, targetKey] : kSharedSizes) {
        const Field* field = findField(resolution.fields, key);
        const Json& theirs = valueAt(target.values, targetKey);
        if (field->current.origin > Origin::Guess && !theirs.is_null() && field->current.value != theirs)
            return false;
    }
    return target.values.contains("hidden_size");
}

} // namespace

bool hasShorterContextThanTarget(const Json& facts)
{
    const auto own = integerOf(valueAt(facts, "max_position_embeddings"));
    return own && own < integerOf(valueAt(facts, "target.max_position_embeddings"));
}

Findings checkTargetSizes(const Proofs& proofs, const Target& target)
{
    Findings findings;
    const auto mismatch = [&](const char* key, const Text& message) {
        findings.push_back(
            Finding::error("target-mismatch", message, say("Choose the target that this drafter was trained for."))
                .onField(key)
                .inFile(target.name)
                .stoppingExport());
    };
    const auto differ = [](const Json& ours, const Json& theirs) {
        return !ours.is_null() && !theirs.is_null() && ours != theirs;
    };
    const Json& width = proofs.provenValue("target_hidden_size");
    if (const Json& theirs = valueAt(target.values, "hidden_size"); differ(width, theirs)) {
        mismatch(
            "hidden_size",
            say("The drafter needs a target with hidden size %1, but %2 has %3. The engine fails with a shape error.",
                formatValue(width), target.name, formatValue(theirs)));
    }
    const Json& rows = proofs.provenValue("vocab_size");
    if (const Json& theirs = valueAt(target.values, "vocab_size"); differ(rows, theirs)) {
        mismatch("vocab_size", say("The drafter's tensors are for a vocabulary of %1, but %2 has %3. The engine fails, "
                                   "or proposes the wrong tokens.",
                                   formatValue(rows), target.name, formatValue(theirs)));
    }
    const Json& taps = proofs.provenValue("tap_count");
    if (const Json& depth = valueAt(target.values, "num_hidden_layers"); differ(taps, depth) && taps > depth) {
        mismatch("target_layer_ids",
                 say("The drafter taps %1 layers, but %2 has only %3. The engine fails at the first request.",
                     formatValue(taps), target.name, formatValue(depth)));
    }
    return findings;
}

void reviewPairing(Resolution& resolution, const Target* target, const Catalogue& catalogue)
{
    reviewTaps(resolution);
    reviewMask(resolution, target);
    if (target)
        reviewPositions(resolution, *target);
    if (target && valueAt(target->values, "dtype") == "float16" &&
        currentValue(resolution.fields, "dtype") != "float16") {
        resolution.findings.push_back(
            Finding::warning(
                "target-dtype",
                say("%1 runs in float16, and engines run the drafter in its target's dtype. Fused taps can "
                    "overflow float16, and then almost no draft is accepted.",
                    target->name),
                say("Serve the pair with --dtype bfloat16."))
                .onField("dtype"));
    }

    if (currentValue(resolution.fields, "target_hidden_size").is_null())
        return;
    for (const KnownTarget& known : catalogue.targets()) {
        if (isCompatible(resolution, known.target))
            resolution.compatibleTargets.push_back(known.target.name);
    }
    const bool fits = target && std::ranges::none_of(resolution.findings, [](const Finding& finding) {
                          return finding.code == "target-mismatch" || finding.code == "bad-layer-ids" ||
                                 finding.code == "bad-mask-token";
                      });
    const Text message = sentences({
        fits ? say("The shapes are compatible with %1. That does not show that the drafter was trained for it.",
                   target->name)
             : Text(),
        resolution.compatibleTargets.empty()
            ? Text()
            : say("Known targets that fit: %1.", someOf(resolution.compatibleTargets, 8)),
    });
    if (!message.empty())
        resolution.findings.push_back(Finding::note("compatible-targets", message));
}

} // namespace sw
