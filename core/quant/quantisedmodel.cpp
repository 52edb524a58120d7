#include "core/quant/quantisedmodel.h"

#include "core/config/fieldvalue.h"
#include "core/model/configaudit.h"
#include "core/quant/quantaudit.h"
#include "core/quant/quantconfig.h"
#include "core/quant/statedquantisation.h"
#include "core/quant/storage.h"

#include <algorithm>
#include <mutex>

namespace sw {

namespace {

const std::string kQuantKey = "quantization_config";
/// mlx-lm reads this key, and copies it to the usual one for other tools.
const std::string kMlxKey = "quantization";

const FieldSpec& quantSpec()
{
    static const FieldSpec spec = FieldSpec::fromJson(quantisationTable()["field"]);
    return spec;
}

/// Null where the config says nothing.
const Json& statedIn(const Json& config)
{
    static const Json none;
    for (const std::string& path : quantSpec().readPaths) {
        if (const Json& value = valueAt(config, path); !value.is_null())
            return value;
    }
    return none;
}

class QuantisedModel final : public Model {
public:
    QuantisedModel(std::unique_ptr<const Model> inner, const Checkpoint& checkpoint, const WeightSet& weights,
                   ModuleSurvey survey)
        : Model(inner->identity()), m_inner(std::move(inner)), m_checkpoint(checkpoint), m_weights(weights),
          m_survey(std::move(survey)),
          m_derived(m_survey.packed.empty() ? Claim{{}, Origin::Proven, say("No weight is stored quantised.")}
                                            : deriveQuantConfig(m_survey))
    {
    }

    Findings structureFindings() const override
    {
        Findings findings = m_inner->structureFindings();
        // A model that we do not know may pack its weights in ways of its own.
        if (m_identity.kind != "other")
            append(findings, checkPackings(m_checkpoint, m_weights));
        return findings;
    }

    Resolution resolve(const Choices& choices, const Catalogue& catalogue) const override
    {
        const Json stated = choices.config ? statedIn(choices.config->content) : Json();
        Resolution resolution = m_inner->resolve(withoutOurKey(choices), catalogue);
        if (resolution.fields.empty())
            return resolution;
        const auto difference = stated.is_null() ? std::nullopt : differenceOf(stated, choices.engine);
        if (m_survey.packed.empty() && !difference)
            return resolution;

        Field field{.spec = &quantSpec(), .inferred = m_derived, .independent = m_derived};
        field.isRequired = !m_survey.packed.empty() && !isPlainCast();
        if (!stated.is_null())
            takeStated(field, stated, difference, choices.config->location.name());
        field.current = field.inferred;
        if (const auto edit = choices.edits.find(kQuantKey); edit != choices.edits.end()) {
            field.current = {parseValue(quantSpec(), edit->second), Origin::Edited, say("You set it.")};
            checkEdit(field, choices.engine, resolution.findings);
        } else if (choices.config) {
            auditConfig(field, difference, choices.config->location.name(), resolution.findings);
        }
        if (field.isRequired && !field.current.isKnown()) {
            resolution.findings.push_back(
                Finding::note(
                    "unknown-value", sentences({say("%1 is unknown.", kQuantKey), field.current.evidence}),
                    say("Use the config that came with the weights, or give it as JSON (--set %1=VALUE).", kQuantKey))
                    .onField(kQuantKey)
                    .stoppingExport());
        }
        checkFusion(choices.engine, resolution.findings);
        resolution.facts[kQuantKey] = field.current.value;
        resolution.fields.push_back(std::move(field));
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        const Field* field = findField(resolution.fields, kQuantKey);
        if (!field)
            return m_inner->compose(resolution, existing);
        Resolution inner = resolution;
        std::erase_if(inner.fields, [](const Field& other) { return other.key() == kQuantKey; });
        return m_inner->compose(inner, existing).map([&](Json config) {
            write(config, field->current.value);
            return config;
        });
    }

    Result<LaunchPlan> launch(const Resolution& resolution, Engine engine, const LaunchPaths& paths) const override
    {
        return m_inner->launch(resolution, engine, paths);
    }

    Text explain(const std::string& tensor, const Resolution& resolution) const override
    {
        const Tensor* stored = m_checkpoint.find(tensor);
        return sentences({m_inner->explain(tensor, resolution),
                          stored ? explainPacking(m_weights, stored - m_checkpoint.tensors.data()) : Text()});
    }

private:
    /// Else a drafter's audit would take the key for one that was copied from its target.
    Choices withoutOurKey(Choices choices) const
    {
        if (m_identity.isDrafter && choices.config) {
            JsonFile config = *choices.config;
            for (const std::string& path : quantSpec().readPaths)
                erasePath(config.content, path);
            choices.config = std::make_shared<const JsonFile>(std::move(config));
        }
        return choices;
    }

    /// Each edit resolves again, mostly with the same config, and holding it against every module is slow.
    std::optional<QuantDifference> differenceOf(const Json& config, Engine engine) const
    {
        const bool quantisesFusion = m_identity.isDrafter && engine != Engine::Sglang;
        const std::scoped_lock lock(m_mutex);
        if (m_lastCompared != std::pair(config, quantisesFusion)) {
            m_lastDifference = compareQuantConfig(config, m_survey, quantisesFusion);
            m_lastCompared = {config, quantisesFusion};
        }
        return m_lastDifference;
    }

    void takeStated(Field& field, const Json& stated, const std::optional<QuantDifference>& difference,
                    const std::string& configName) const
    {
        field.configured = stated;
        if (!difference) {
            field.inferred = {stated, Origin::Config, say("Read from %1.", configName), m_derived.tensors};
        } else if (!difference->corrected.is_null()) {
            field.inferred = {difference->corrected,
                              Origin::Config,
                              say("Read from %1, with the exclusion list that the tensors call for.", configName),
                              {difference->tensor}};
        }
    }

    void checkEdit(const Field& field, Engine engine, Findings& findings) const
    {
        const Json& value = field.current.value;
        Text problem = valueProblem(quantSpec(), value);
        std::string code = quantSpec().invalidCode;
        if (value.is_null() && !m_survey.packed.empty()) {
            problem = say("The weights are quantised, and no engine loads them without a %1.", kQuantKey);
            code = "quantization-mismatch";
        } else if (const auto difference = value.is_object() ? differenceOf(value, engine) : std::nullopt) {
            problem = difference->message;
            code = "quantization-mismatch";
        }
        if (!problem.empty())
            findings.push_back(
                Finding::error(code, problem, say("Correct or remove the edit.")).onField(kQuantKey).stoppingExport());
    }

    void auditConfig(const Field& field, const std::optional<QuantDifference>& difference,
                     const std::string& configName, Findings& findings) const
    {
        if (field.configured ? !difference : !m_survey.sideFile.empty() || isPlainCast())
            return;
        const Text message = difference ? difference->message
                                        : say("The weights are stored as %1, but %2 has no %3. Engines then fail, or "
                                              "read the codes as plain numbers.",
                                              m_survey.schemes.front().describe(), configName, kQuantKey);
        Finding finding =
            Finding::error("quantization-mismatch", message, say("Use the config that came with the weights."))
                .inFile(configName)
                .onTensor(difference ? difference->tensor : m_survey.packed.front().tensor)
                .onField(kQuantKey);
        const Text repair = m_survey.packed.empty()                  ? say("Remove %1", kQuantKey)
                            : field.current.origin == Origin::Config ? say("Correct the exclusion list")
                                                                     : say("Write the derived %1", kQuantKey);
        findings.push_back(field.current.isKnown() ? repairedOnExport(std::move(finding), kQuantKey, repair) : finding);
    }

    /// FP8 numbers without any scale, which loaders convert like any other dtype.
    bool isPlainCast() const
    {
        return m_survey.schemes == std::vector<QuantScheme>{{.format = QuantFormat::Fp8, .bits = 8}};
    }

    void checkFusion(Engine engine, Findings& findings) const
    {
        const auto fusion = std::ranges::find(m_survey.packed, "fc", &PackedModule::name);
        if (!m_identity.isDrafter || fusion == m_survey.packed.end() || isPlainCast() ||
            (engine != Engine::Any && engine != Engine::Sglang) ||
            fusion->packing->scheme.formatName().starts_with("mlx"))
            return;
        const Text effect = !fusion->tensor.ends_with("fc.weight")
                                ? say("It drops these tensors without a word, and drafts with a random fc.")
                            : fusion->packing->scheme.bits == 8
                                ? say("It drops the scales without a word, and drafts badly.")
                                : say("It refuses the packed shape.");
        findings.push_back(
            Finding::warning("quantized-fusion",
                             sentences({say("fc is stored as %1, but SGLang builds it unquantised.",
                                            fusion->packing->scheme.describe()),
                                        effect}),
                             say("Serve it with vLLM (--engine vllm), or quantise the drafter again without fc."))
                .onTensor(fusion->tensor));
    }

    /// Every place that has the key gets the same value.
    static void write(Json& config, const Json& value)
    {
        const bool isMlx = value.is_object() && StatedQuantisation(value).method() == "mlx";
        const bool isNestedOnly = !config.contains(kQuantKey) && findPath(config, "text_config." + kQuantKey);
        for (const std::string& path : quantSpec().readPaths) {
            const bool isWanted =
                path == kMlxKey ? isMlx : findPath(config, path) || (path == kQuantKey && !isNestedOnly);
            if (isWanted && !value.is_null())
                setPath(config, path, value);
            else
                erasePath(config, path);
        }
    }

    std::unique_ptr<const Model> m_inner;
    const Checkpoint& m_checkpoint;
    const WeightSet& m_weights;
    ModuleSurvey m_survey;
    Claim m_derived;

    mutable std::mutex m_mutex;
    mutable std::pair<Json, bool> m_lastCompared;
    mutable std::optional<QuantDifference> m_lastDifference;
};

} // namespace

std::unique_ptr<const Model> withQuantisation(std::unique_ptr<const Model> model, const Checkpoint& checkpoint,
                                              const WeightSet& weights)
{
    ModuleSurvey survey = ModuleSurvey::of(checkpoint, weights, model->identity().wrapperPrefix);
    // For a drafter that is not quantised, the key is one of those that get copied from the target.
    if (survey.packed.empty() && model->identity().isDrafter)
        return model;
    return std::make_unique<QuantisedModel>(std::move(model), checkpoint, weights, std::move(survey));
}

} // namespace sw
