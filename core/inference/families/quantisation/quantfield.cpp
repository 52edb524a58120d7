#include "core/inference/families/quantisation/quantfield.h"

#include "core/inference/families/quantisation/quantaudit.h"
#include "core/inference/families/quantisation/quantconfig.h"
#include "core/inference/families/quantisation/statedquantisation.h"
#include "core/inference/fields/fieldvalue.h"

namespace sw {
namespace {

const std::string kQuantKey = "quantization_config";
/// mlx-lm reads this key, and copies it to the usual one for other tools.
const std::string kMlxKey = "quantization";

/// FP8 numbers without any scale, which loaders convert like any other dtype.
bool isPlainCast(const ModuleSurvey& survey)
{
    return survey.schemes == std::vector<QuantScheme>{{.format = QuantFormat::Fp8, .bits = 8}};
}

struct QuantHandler final : FieldHandler {
    ModuleSurvey survey;
    bool isDrafter = false;
    std::vector<std::string> paths;
    Claim derived;

    std::optional<Misfit> check(const Json& value, const Engine* engine) const override
    {
        if (value.is_null() && survey.packed.empty())
            return std::nullopt;
        if (value.is_null())
            return Misfit{say("The weights are quantised, and no engine loads them without a %1.", kQuantKey)};
        const auto difference = compareQuantConfig(value, survey, isDrafter && (!engine || engine->quantisesFusion));
        if (!difference)
            return std::nullopt;
        if (difference->corrected.is_null()) {
            return Misfit{difference->message, difference->tensor, derived,
                          survey.packed.empty() ? say("Remove %1", kQuantKey) : say("Write the derived %1", kQuantKey)};
        }
        const Claim corrected{difference->corrected,
                              Origin::Config,
                              say("Read from the config, with the exclusion list that the tensors call for."),
                              {difference->tensor}};
        return Misfit{difference->message, difference->tensor, corrected, say("Correct the exclusion list")};
    }

    /// Every place that has the key gets the same value.
    void write(Json& config, const Json& value) const override
    {
        const bool isMlx = value.is_object() && StatedQuantisation(value).method() == "mlx";
        const bool isNestedOnly = !config.contains(kQuantKey) && findPath(config, "text_config." + kQuantKey);
        for (const std::string& path : paths) {
            const bool isWanted =
                path == kMlxKey ? isMlx : findPath(config, path) || (path == kQuantKey && !isNestedOnly);
            if (isWanted && !value.is_null())
                setPath(config, path, value);
            else
                erasePath(config, path);
        }
    }
};

} // namespace

void addQuantisationField(ModuleSurvey survey, bool isDrafter, std::vector<FieldSpec>& specs, Proofs& proofs)
{
    FieldSpec& spec = specs.emplace_back(FieldSpec::fromJson(quantisationTable()["field"]));
    const auto handler = std::make_shared<QuantHandler>();
    if (survey.packed.empty()) {
        spec.usedWhen = {{"never", true}};
        handler->derived = {{}, Origin::Proven, say("No weight is stored quantised.")};
    } else {
        spec.isOptional = isPlainCast(survey);
        spec.isOptionalInConfig = !survey.sideFile.empty();
        spec.whenAbsent = say("The weights are stored as %1, so engines fail, or read the codes as plain numbers.",
                              survey.schemes.front().describe());
        handler->derived = deriveQuantConfig(survey);
    }
    proofs.claims[spec.key] = handler->derived;
    handler->survey = std::move(survey);
    handler->isDrafter = isDrafter;
    handler->paths = spec.readPaths;
    spec.handler = handler;
}

std::optional<Finding> checkPackedFusion(const ModuleSurvey& survey, const Engine* engine)
{
    const auto fusion = std::ranges::find(survey.packed, "fc", &PackedModule::name);
    const auto failing = std::ranges::find_if(
        engines(), [&](const Engine& one) { return !one.quantisesFusion && (engine ? engine == &one : one.isMain); });
    if (fusion == survey.packed.end() || failing == engines().end() || isPlainCast(survey) ||
        fusion->packing->scheme.formatName().starts_with("mlx"))
        return std::nullopt;
    const QuantScheme& scheme = fusion->packing->scheme;
    const Text effect = !fusion->tensor.ends_with("fc.weight")
                            ? say("It drops these tensors without a word, and drafts with a random fc.")
                        : scheme.bits == 8 ? say("It drops the scales without a word, and drafts badly.")
                                           : say("It refuses the packed shape.");
    const Engine& able = *std::ranges::find(engines(), true, &Engine::quantisesFusion);
    return Finding::warning(
               Code::QuantizedFusion,
               sentences({say("fc is stored as %1, but %2 builds it unquantised.", scheme.describe(), failing->title),
                          effect}),
               say("Quantise the drafter again without fc, or serve it with %1.", able.title))
        .onTensor(fusion->tensor)
        .offering(action::ChooseEngine{able.name});
}

} // namespace sw
