#include "core/inference/families/drafters/pairing.h"

#include "core/inference/fields/fieldvalue.h"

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
    const Json& ids = field->effective.value;
    field->remark = say("EAGLE, speculators and GGUF count one higher, so they write these same layers as %1.",
                        summariseValue(shiftedIds(ids, 1)));

    if (const Json lower = shiftedIds(ids, -1);
        lower == field->withoutConfig.value &&
        !(field->departsDeliberately && field->effective.origin != Origin::Edited)) {
        const bool isPublished = field->withoutConfig.origin == Origin::Matched;
        const Text cause = isPublished ? say("target_layer_ids %1 are the published ids plus one.", formatValue(ids))
                                       : say("target_layer_ids %1 are the usual ids plus one.", formatValue(ids));
        Finding finding{
            isPublished ? Severity::Warning : Severity::Note, Code::LayerIdsShifted,
            sentences({cause, say("They may come from aux_hidden_state_layer_ids, which counts one higher. Engines "
                                  "would then silently read each hidden state one layer too late.")}),
            say("If so, lower each by one.")};

        resolution.findings.push_back(
            std::move(finding).onField(field->key()).offering(action::SetField{formatValue(lower)}));
    }
    if (integerOf(ids.back()).value_or(0) + 1 == valueAt(resolution.facts, "num_target_layers")) {
        resolution.findings.push_back(
            Finding::note(Code::LastLayerTap,
                          say("Layer %1 is the target's last. SGLang has failed to read that layer from Qwen3.5-type "
                              "targets, and the speculators converter drops it.",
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
    const std::int64_t id = integerOf(field->effective.value).value_or(0);
    if (std::cmp_less(id, vocabulary.tokens.size()) && !vocabulary.tokens[id].empty())
        field->remark = say("Token %1 is “%2”.", id, vocabulary.tokens[id]);
    else if (vocabulary.isComplete)
        field->remark = say("Token %1 is an unused row of the embedding: the tokenizer never produces it.", id);

    if (vocabulary.endIds.contains(id) || vocabulary.paddingIds.contains(id)) {
        const Text cause = vocabulary.endIds.contains(id) ? say("The mask token %1 is the target's end token.", id)
                                                          : say("The mask token %1 is the target's padding token.", id);
        Finding finding = Finding::warning(
            Code::MaskIsSpecial,
            sentences({cause, field->remark,
                       say("Few trainers choose that, and a wrong mask lowers acceptance without an error.")}),
            say("Use the id that the drafter was trained with."));
        if (const Json& other = field->withoutConfig.value; !other.is_null() && other != id)
            finding.action = action::SetField{formatValue(other)};
        resolution.findings.push_back(std::move(finding).onField(field->key()));
    } else if (!field->remark.empty()) {
        resolution.findings.push_back(
            Finding::note(Code::MaskToken, say("The mask: %1", field->remark)).onField(field->key()));
    }
}

void reviewPositions(Resolution& resolution, const Target& target)
{
    const Field* base = validField(resolution, "rope_theta");
    const Json& theirs = valueAt(target.values, "rope_theta");
    if (base && base->effective.origin == Origin::Config && base->withoutConfig.origin == Origin::Guess &&
        !theirs.is_null() && base->effective.value != theirs) {
        resolution.findings.push_back(
            Finding::note(Code::DiffersFromTarget,
                          sentences({say("rope_theta is %1, and the target's is %2, which most drafters keep.",
                                         formatValue(base->effective.value), formatValue(theirs)),
                                     base->spec->risk}),
                          say("Check it against the drafter's training."))
                .onField(base->key())
                .offering(action::SetField{formatValue(theirs)}));
    }
    if (resolution.facts["short_context"] == true) {
        const std::string length = formatValue(valueAt(resolution.facts, "target.max_position_embeddings"));
        resolution.findings.push_back(
            Finding::note(Code::ShortContext,
                          say("max_position_embeddings is %1, below the target's %2. SGLang starts only with the "
                              "environment variable that the launch command sets. vLLM raises the limit itself, but "
                              "with YaRN it stops drafting at that length.",
                              formatValue(resolution.facts["max_position_embeddings"]), length),
                          say("Raise it if the drafter is to draft on longer prompts."))
                .onField("max_position_embeddings")
                .offering(action::SetField{length}));
    }
}

bool isCompatible(const Resolution& resolution, const Target& target)
{
    for (const auto& [key, targetKey] : {kTargetDepth, kTargetVocabulary}) {
        const Field* field = findField(resolution.fields, key);
        const Json& theirs = valueAt(target.values, targetKey);
        // The config under audit may be another model's, so it rules out no target.
        const Claim& claim = field->effective.origin == Origin::Edited ? field->effective : field->withoutConfig;
        if (claim.origin > Origin::Guess && !theirs.is_null() && claim.value != theirs)
            return false;
    }
    return target.values.contains("hidden_size");
}

} // namespace

void reviewPairing(Resolution& resolution, const Target* target, const TapSplit& split, const Catalogue& catalogue)
{
    reviewTaps(resolution);
    reviewMask(resolution, target);
    if (target)
        reviewPositions(resolution, *target);
    if (target && valueAt(target->values, "dtype") == "float16" &&
        effectiveValue(resolution.fields, "dtype") != "float16") {
        resolution.findings.push_back(
            Finding::warning(Code::TargetDtype,
                             say("%1 runs in float16, and engines run the drafter in its target's dtype. The combined "
                                 "target hidden states can overflow float16, and then almost no draft is accepted.",
                                 target->name),
                             say("Serve the pair with --dtype bfloat16."))
                .onField("dtype"));
    }

    if (effectiveValue(resolution.fields, "hidden_size").is_null())
        return;
    for (const KnownTarget& known : catalogue.targets()) {
        if (isCompatible(resolution, known.target) && split.checkTarget(known.target).empty())
            resolution.compatibleTargets.push_back(known.target.name);
    }
    const bool fits = target && std::ranges::none_of(resolution.findings, [](const Finding& finding) {
                          return finding.code == Code::TargetMismatch || finding.code == Code::BadLayerIds ||
                                 finding.code == Code::BadMaskToken;
                      });
    const Text message = sentences({
        fits ? say("The shapes are compatible with %1. That does not show that the drafter was trained for it.",
                   target->name)
             : Text(),
        resolution.compatibleTargets.empty()
            ? Text()
            : say("Known targets whose sizes match (it may have been trained for none of them): %1.",
                  someOf(resolution.compatibleTargets, 8)),
    });
    if (!message.empty())
        resolution.findings.push_back(Finding::note(Code::CompatibleTargets, message));
}

} // namespace sw
