#include "core/inference/families/quantisation/quantfield.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/quantconfig.h"
#include "core/inference/families/quantisation/statedquantisation.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {
namespace {

/// How a quantization_config differs from the tensors.
struct QuantDifference {
    /// What differs, and what an engine then does.
    Text message;
    std::string tensor;
    /// The config with only its exclusion list corrected; null where more is wrong.
    Json corrected;
};

class ExclusionAudit {
public:
    ExclusionAudit(const StatedQuantisation& stated, const ModuleSurvey& survey, bool quantisesFusion)
        : m_stated(stated), m_survey(survey), m_list(entries(), matching())
    {
        std::set<std::string, std::less<>> leaves;
        if (stated.rules()["quantises"] == "projections") {
            for (const std::string& name : stringsOf(valueAt(quantisationTable(), "projections.names")))
                leaves.insert(name);
        }
        for (const PackedModule& module : survey.packed) {
            if (leafOf(module.name) != "lm_head" && !isInTower(module.name))
                leaves.emplace(leafOf(module.name));
            if (m_list.surelyHolds(module.name))
                m_wronglyExcluded.push_back(&module);
        }
        const std::vector<std::string> exempt = stringsOf(valueAt(quantisationTable(), "neverQuantised.names"));
        for (const PlainModule& module : survey.plain) {
            if (patternHoldsAny(module.name, exempt))
                continue;
            const bool isBuiltQuantised = module.name == "fc"
                                              ? quantisesFusion && stated.rules()["quantises"] == "projections"
                                              : leaves.contains(leafOf(module.name)) && !isInTower(module.name);
            if (isBuiltQuantised && stated.surelyTargets(module.name) && !m_list.mayHold(module.name) &&
                !m_list.mayHold(exclusionEntry(module)))
                m_unlisted.push_back(&module);
        }
    }

    std::optional<QuantDifference> difference() const
    {
        if (m_unlisted.empty() && m_wronglyExcluded.empty())
            return std::nullopt;
        const Text unlisted =
            m_unlisted.empty()
                ? Text()
                : say("These modules are stored unquantised, but quantization_config does not exclude them: %1. "
                      "Engines build quantised layers for them, and then fail or run without their scales.",
                      namesOf(m_unlisted));
        const Text excluded = m_wronglyExcluded.empty()
                                  ? Text()
                                  : say("These modules are stored quantised, but quantization_config excludes them: "
                                        "%1. Engines then fail, or read their codes as plain numbers.",
                                        namesOf(m_wronglyExcluded));
        return QuantDifference{sentences({unlisted, excluded}),
                               m_unlisted.empty() ? m_wronglyExcluded.front()->tensor : m_unlisted.front()->tensor,
                               corrected()};
    }

private:
    template <typename Module>
    static Text namesOf(const std::vector<const Module*>& modules)
    {
        std::vector<std::string> names(modules.size());
        std::ranges::transform(modules, names.begin(), &Module::name);
        return someOf(names);
    }

    ModuleList::Matching matching() const
    {
        return enumNamed<ModuleList::Matching>(stringOf(m_stated.rules()["matching"]), "exact path substring");
    }

    std::vector<std::string> entries() const
    {
        std::vector<std::string> all;
        for (const std::string& key : stringsOf(m_stated.rules()["exclusions"])) {
            const std::vector<std::string> listed = stringsOf(valueAt(m_stated.config(), key));
            all.insert(all.end(), listed.begin(), listed.end());
        }
        if (const Json& dynamic = valueAt(m_stated.config(), "dynamic"); dynamic.is_object()) {
            for (const auto& entry : dynamic.items()) {
                if (entry.key().starts_with("-:"))
                    all.push_back("re:" + entry.key().substr(2));
            }
        }
        return all;
    }

    /// Drops the entries that name a packed module, and adds the plain modules that are then not named.
    std::vector<std::string> correctedList() const
    {
        std::vector<std::string> kept = entries();
        std::set<std::string> wrong;
        for (const PackedModule* module : m_wronglyExcluded)
            wrong.merge(m_list.entriesHolding(module->name));
        std::erase_if(kept, [&](const std::string& entry) { return wrong.contains(entry); });
        const ModuleList before(kept, matching());
        std::set<std::string> listed(kept.begin(), kept.end());
        for (const PlainModule& module : m_survey.plain) {
            if (!before.surelyHolds(module.name) && listed.insert(exclusionEntry(module)).second)
                kept.push_back(exclusionEntry(module));
        }
        // A first list replaces the default, which excludes the head.
        if (entries().empty() && listed.insert("lm_head").second)
            kept.emplace_back("lm_head");
        return kept;
    }

    Json corrected() const
    {
        Json config = m_stated.config();
        const std::vector<std::string> list = correctedList();
        if (m_stated.method() == "gptq") {
            Json dynamic = Json::object();
            for (const std::string& entry : list)
                dynamic["-:" + (entry.starts_with("re:") ? entry.substr(3) : expressionFor(entry, false))] =
                    Json::object();
            if (config["dynamic"].is_object()) {
                for (const auto& entry : config["dynamic"].items()) {
                    if (!entry.key().starts_with("-:"))
                        dynamic[entry.key()] = entry.value();
                }
            }
            config["dynamic"] = std::move(dynamic);
            config.erase("modules_to_not_convert");
            return config;
        }
        const std::vector<std::string> keys = stringsOf(m_stated.rules()["exclusions"]);
        const bool hasList = std::ranges::any_of(keys, [&](const std::string& key) { return config.contains(key); });
        for (const std::string& key : keys) {
            if (hasList ? config.contains(key) : key == keys.front())
                config[key] = list;
        }
        return config;
    }

    const StatedQuantisation& m_stated;
    const ModuleSurvey& m_survey;
    ModuleList m_list;
    std::vector<const PlainModule*> m_unlisted;
    std::vector<const PackedModule*> m_wronglyExcluded;
};

/// Nothing where they agree, and where the config uses a method or a pattern that we cannot judge.
/// `quantisesFusion` says whether the engine builds a drafter's `fc` quantised unless it is excluded.
std::optional<QuantDifference> compareQuantConfig(const Json& config, const ModuleSurvey& survey, bool quantisesFusion)
{
    if (!config.is_object())
        return QuantDifference{say("quantization_config is not a JSON object, and engines refuse it.")};
    const StatedQuantisation stated(config);
    if (stated.rules().is_null())
        return std::nullopt;
    if (survey.packed.empty()) {
        if (!survey.isComplete || !stated.packsWeights())
            return std::nullopt;
        return QuantDifference{say("quantization_config says that the weights are quantised (%1), but none is. Engines "
                                   "build quantised layers, and then fail or run without scales.",
                                   stated.method())};
    }
    for (const PackedModule& module : survey.packed) {
        if (const Text claimed = stated.contradiction(module); !claimed.empty()) {
            return QuantDifference{
                say("%1 is stored as %2, but quantization_config has %3. Engines fail to load it, or "
                    "compute nonsense.",
                    module.name, module.packing->scheme.describe(), claimed),
                module.tensor};
        }
    }
    // Where only some modules lack them, the weights are at fault and not the config.
    if (survey.isComplete && !survey.hasInputScales() && !survey.isPlainCast() &&
        stated.needsInputScale(survey.packed.front())) {
        return QuantDifference{
            say("quantization_config scales the inputs by a stored input_scale, but no module has one. Engines "
                "fail to load it, or compute nonsense."),
            survey.packed.front().tensor};
    }
    if (stated.rules()["quantises"] == "stored")
        return std::nullopt;
    return ExclusionAudit(stated, survey, quantisesFusion).difference();
}

const std::string kQuantKey = "quantization_config";
/// mlx-lm reads this key, and copies it to the usual one for other tools.
const std::string kMlxKey = "quantization";

struct QuantHandler final : FieldHandler {
    explicit QuantHandler(const ModuleSurvey& surveyed) : survey(surveyed) {}

    const ModuleSurvey& survey;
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
            return engine && !engine->isMain ? std::nullopt : checkRequiredKeys(value);
        if (difference->corrected.is_null()) {
            return Misfit{difference->message, difference->tensor, derived,
                          survey.packed.empty() ? say("Remove %1", kQuantKey) : say("Write the derived %1", kQuantKey)};
        }
        const Claim corrected{difference->corrected,
                              Origin::Config,
                              say("Read from the config, with the exclusion list that the tensors call for."),
                              {difference->tensor}};
        const auto incomplete = engine && !engine->isMain ? std::nullopt : checkRequiredKeys(difference->corrected);
        return Misfit{sentences({difference->message, incomplete ? incomplete->message : Text()}), difference->tensor,
                      incomplete ? incomplete->replacement : corrected, say("Correct the exclusion list")};
    }

    /// vLLM and SGLang have no default for some settings. The tensors' own config supplies them.
    std::optional<Misfit> checkRequiredKeys(const Json& value) const
    {
        const StatedQuantisation stated(value);
        std::vector<std::string> absent;
        Json completed = value;
        for (const Json& spellings : valueAt(stated.rules(), "required")) {
            const std::string key = stringOf(spellings.front());
            if (std::ranges::any_of(stringsOf(spellings),
                                    [&](const std::string& one) { return !valueAt(value, one).is_null(); }))
                continue;
            absent.push_back(key);
            completed[key] = valueAt(derived.value, key);
            for (const Json& other : derived.alternatives)
                completed[key] = completed[key].is_null() ? valueAt(other, key) : completed[key];
        }
        if (absent.empty() || survey.packed.empty())
            return std::nullopt;
        const Text keys = asText(join(absent, ", "));
        const bool isComplete =
            std::ranges::none_of(absent, [&](const std::string& key) { return completed[key].is_null(); });
        return Misfit{say("quantization_config lacks %1, which vLLM and SGLang cannot do without.", keys),
                      {},
                      isComplete ? Claim{completed, Origin::Guess,
                                         say("Read from the config, with the likeliest %1 added.", keys)}
                                 : Claim(),
                      say("Add %1", keys)};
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

void addQuantisationField(const ModuleSurvey& survey, bool isDrafter, std::vector<FieldSpec>& specs, Proofs& proofs)
{
    FieldSpec& spec = specs.emplace_back(FieldSpec::fromJson(quantisationTable()["field"]));
    const auto handler = std::make_shared<QuantHandler>(survey);
    if (survey.packed.empty()) {
        spec.usedWhen = {{"never", true}};
        handler->derived = {{}, Origin::Proven, say("No weight is stored quantised.")};
    } else {
        spec.isOptional = survey.isPlainCast();
        spec.isOptionalInConfig = !survey.sideFile.empty();
        spec.whenAbsent = say("The weights are stored as %1, so engines fail, or read the codes as plain numbers.",
                              survey.schemes.front().describe());
        handler->derived = deriveQuantConfig(survey);
    }
    proofs.claims[spec.key] = handler->derived;

    handler->isDrafter = isDrafter;
    handler->paths = spec.readPaths;
    spec.handler = handler;
}

} // namespace sw
