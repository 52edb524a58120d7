#include "core/inference/families/quantisation/quantaudit.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/modulelist.h"
#include "core/inference/families/quantisation/quantconfig.h"
#include "core/inference/families/quantisation/statedquantisation.h"

#include <algorithm>

namespace sw {

namespace {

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
        for (const PlainModule& module : survey.plain) {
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
        std::vector<std::string> names;
        names.reserve(modules.size());
        for (const Module* module : modules)
            names.push_back(module->name);
        return someOf(names);
    }

    ModuleList::Matching matching() const
    {
        const Json& name = m_stated.rules()["matching"];
        if (name == "exact")
            return ModuleList::Matching::Exact;
        return name == "substring" ? ModuleList::Matching::Substring : ModuleList::Matching::Path;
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
        std::erase_if(kept, [this](const std::string& entry) {
            const ModuleList one({entry}, matching());
            return std::ranges::any_of(m_wronglyExcluded,
                                       [&](const auto* module) { return one.surelyHolds(module->name); });
        });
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

} // namespace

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
    if (stated.rules()["quantises"] == "stored")
        return std::nullopt;
    return ExclusionAudit(stated, survey, quantisesFusion).difference();
}

} // namespace sw
