#include "core/inference/families/quantisation/packedmodules.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/statedquantisation.h"

#include <algorithm>

namespace sw {
namespace {

/// Warns if a drafter's `fc` is packed, and the engine would build it unquantised.
Findings checkPackedFusion(const ModuleSurvey& survey, const Json& facts, const Engine* engine)
{
    // SGLang quantises all of a drafter that has a head of its own, and of Nemotron 3.5's.
    if (valueAt(facts, "variant") == true || valueAt(facts, "has_own_lm_head") == true ||
        (valueAt(facts, "config.has_embed_tokens") == true &&
         valueAt(facts, "quantization_config.quant_algo") == "W4A16_NVFP4"))
        return {};
    const auto fusion = std::ranges::find(survey.packed, "fc", &PackedModule::name);
    const auto failing = std::ranges::find_if(
        engines(), [&](const Engine& one) { return !one.quantisesFusion && (engine ? engine == &one : one.isMain); });
    if (fusion == survey.packed.end() || failing == engines().end() || survey.isPlainCast() ||
        fusion->packing->scheme.formatName().starts_with("mlx"))
        return {};
    const QuantScheme& scheme = fusion->packing->scheme;
    const Text effect = !fusion->tensor.ends_with("fc.weight")
                            ? say("It drops these tensors without a word, and drafts with a random fc.")
                        : scheme.bits == 8 ? say("It drops the scales without a word, and drafts badly.")
                                           : say("It refuses the packed shape.");
    const Engine& able = *std::ranges::find(engines(), true, &Engine::quantisesFusion);
    return {Finding::warning(
                Code::QuantizedFusion,
                sentences({say("fc is stored as %1, but %2 builds it unquantised.", scheme.describe(), failing->title),
                           effect}),
                say("Quantise the drafter again without fc, or serve it with %1.", able.title))
                .onTensor(fusion->tensor)
                .offering(action::ChooseEngine{able.name})};
}

Findings checkFusedPrecision(const ModuleSurvey& survey, const StatedQuantisation& stated, const Engine* engine)
{
    if (survey.halfPacked.empty() || survey.isPlainCast() || (engine && !engine->isMain) ||
        valueAt(stated.rules(), "quantises") == "stored")
        return {};
    const auto& [packed, plain] = survey.halfPacked.front();
    return {
        Finding::error(
            Code::FusedPrecision,
            sentences(
                {say("%1 is quantised, but %2 is not. vLLM and SGLang fuse the two into one layer of one precision, so "
                     "no "
                     "config serves it there.",
                     packed, plain),
                 survey.halfPacked.size() > 1 ? say("Other such layers: %1.", survey.halfPacked.size() - 1) : Text()}),
            say("Quantise it again, and exclude all of a fused layer or none of it. transformers loads it as it is."))
            .onTensor(std::ranges::find(survey.plain, plain, &PlainModule::name)->tensor)};
}

Findings checkInputScales(const ModuleSurvey& survey, const StatedQuantisation& stated)
{
    if (!survey.isComplete || !survey.hasInputScales())
        return {};
    std::vector<std::string> names;
    const PackedModule* first = nullptr;
    bool hasMore = false;
    for (const PackedModule& module : survey.packed) {
        if (!module.packing->has(QuantPart::InputScale) && stated.needsInputScale(module)) {
            names.push_back(module.name);
            first = first ? first : &module;
            hasMore = hasMore || module.standsForOthers;
        }
    }
    if (!first)
        return {};
    return {Finding::error(
                Code::MissingTensor,
                sentences({say("These modules have no input_scale, which their quantisation needs: %1.", someOf(names)),
                           hasMore ? say("Other experts of those layers lack it too.") : Text(),
                           say("Engines run them with an unset scale, so some prompts give NaN.")}),
                say("No config can repair this. Calibrate again, with data that reaches every module."))
                .onTensor(first->tensor)};
}

/// Weights whose columns were quantised in order of activation, group by group.
Findings checkActivationOrder(const ModuleSurvey& survey, const StatedQuantisation& stated, const Engine* engine)
{
    const auto isReordered = [](const PackedModule& module) { return module.packing->has(QuantPart::GroupIndex); };
    if (stated.method() == "compressed-tensors" && std::ranges::any_of(survey.packed, isReordered)) {
        return {
            Finding{engine ? Severity::Error : Severity::Warning, Code::EngineUnsupported,
                    say("The weights have weight_g_idx, for actorder “group”. compressed-tensors has removed that "
                        "order, so current "
                        "releases of vLLM, SGLang and transformers refuse the config, and no other config is right."),
                    say("Quantise it again with actorder “weight”, or serve it with older releases.")}};
    }
    const auto refusing = std::ranges::find_if(
        engines(), [&](const Engine& one) { return one.refusesActivationOrder && (!engine || engine == &one); });
    if (stated.method() != "gptq" || valueAt(stated.config(), "desc_act") != true ||
        integerOf(valueAt(stated.config(), "group_size")) <= 0 || refusing == engines().end())
        return {};
    return {Finding{engine ? Severity::Error : Severity::Note, Code::EngineUnsupported,
                    say("%1 refuses GPTQ with desc_act and groups.", refusing->title),
                    say("Choose another engine, or quantise it again without desc_act.")}};
}

} // namespace

Findings checkPackedModules(const ModuleSurvey& survey, const Resolution& resolution, const Engine* engine)
{
    if (survey.packed.empty())
        return {};
    const StatedQuantisation stated(effectiveValue(resolution.fields, "quantization_config"));
    Findings findings = checkPackedFusion(survey, resolution.facts, engine);
    append(findings, checkFusedPrecision(survey, stated, engine));
    append(findings, checkInputScales(survey, stated));
    append(findings, checkActivationOrder(survey, stated, engine));
    return findings;
}

} // namespace sw
