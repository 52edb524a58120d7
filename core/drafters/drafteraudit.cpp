#include "core/drafters/drafteraudit.h"

#include "core/base/strings.h"
#include "core/config/fieldvalue.h"
#include "core/config/rope.h"
#include "core/model/configaudit.h"

#include <algorithm>

namespace sw {

namespace {

/// The checks that concern several keys at once.
class DrafterAudit {
public:
    DrafterAudit(const Family& family, const DrafterConfig& config, const FieldResolver& resolver, const Fields& fields,
                 Engine engine)
        : m_family(family), m_config(config), m_resolver(resolver), m_fields(fields), m_engine(engine),
          m_name(resolver.inputs().configName)
    {
        if (config.flat.is_null()) {
            reportTargetsConfig();
            return;
        }
        findings = ConfigAudit(resolver, config.stated, readers()).check(fields);
        checkFormat();
        checkWindow();
        checkRope();
        checkCopiedKeys();
        checkClaimedTensors();
    }

    Findings findings;

private:
    const Json& at(std::string_view path) const { return valueAt(m_config.flat, path); }

    bool isSpeculators() const { return m_config.format == ConfigFormat::Speculators; }

    void report(Severity severity, const char* code, const Text& message, const std::string& field, const Text& repair)
    {
        findings.push_back(repairedOnExport(Finding{severity, code, message}.inFile(m_name), field, repair));
    }

    std::vector<ConfigAudit::Reader> readers() const
    {
        if (isSpeculators())
            return {{"speculators", "vLLM"}};
        std::vector<ConfigAudit::Reader> readers;
        for (const Engine engine : kEngines) {
            if (m_engine == Engine::Any ? !m_family.obstacle(engine, m_resolver.facts()).empty() : m_engine != engine)
                continue;
            const bool matters = engine == m_engine || engine == Engine::Vllm || engine == Engine::Sglang;
            readers.push_back({std::string(engineName(engine)), std::string(engineTitle(engine)),
                               matters ? Severity::Error : Severity::Note});
        }
        return readers;
    }

    void reportTargetsConfig()
    {
        report(Severity::Error, "config-mismatch",
               say("%1 describes a language model, not this drafter. Engines would build the wrong model, and fail. If "
                   "it is the target's, give it as the target.",
                   m_name),
               "architectures", say("Write a drafter's config in its place"));
    }

    void checkFormat()
    {
        if (!isSpeculators())
            return;
        const Json& type = valueAt(m_family.speculators, "type");
        if (const Json& stated = at("speculators_model_type"); stated != type) {
            report(Severity::Error, stated.is_null() ? "config-missing-key" : "config-mismatch",
                   say("In %1, speculators_model_type is %2, but the tensors are those of a %3. vLLM builds the wrong "
                       "model, or none.",
                       m_name, summariseValue(stated), m_family.identity.title),
                   "speculators_model_type", say("Write the right type"));
        }
        const Json& methods = at("speculators_config.proposal_methods");
        if (!methods.is_array() || methods.empty() || !methods[0].contains("speculative_tokens")) {
            report(
                Severity::Error, "config-missing-key",
                say("%1 lacks speculative_tokens in speculators_config.proposal_methods. vLLM fails to start.", m_name),
                "speculators_config", say("Write %1", m_family.proposals(m_resolver.facts())));
        }
        if (const Json& layer = at("model_type"); !isSpeculatorsLayerType(layer)) {
            report(Severity::Error, layer.is_null() ? "config-missing-key" : "config-mismatch",
                   say("In %1, the layers' model_type is %2. It must name the drafter's own layers, or the file is "
                       "refused.",
                       m_name, summariseValue(layer)),
                   "model_type", say("Write %1", formatValue(currentValue(m_fields, "model_type"))));
        }
        const Json& block = at("block_size");
        if (methods.is_array() && !methods.empty() && block.is_number() &&
            valueAt(methods[0], "speculative_tokens") > block) {
            report(Severity::Error, "config-conflict",
                   say("%1 asks for more speculative_tokens than its block of %2 holds. vLLM silently wastes the rest.",
                       m_name, formatValue(block)),
                   "speculators_config", say("Write %1", m_family.proposals(m_resolver.facts())));
        }
        const bool isAllFull =
            findField(m_fields, "layer_types") && !hasSlidingLayer(currentValue(m_fields, "layer_types"));
        if (isAllFull && at("sliding_window_non_causal") == false && at("is_causal").is_null() && type != "dspark") {
            report(Severity::Note, "speculators-format",
                   say("%1 has sliding_window_non_causal: false and only full layers. vLLM silently makes them causal; "
                       "the speculators library does not.",
                       m_name),
                   "sliding_window_non_causal", say("Write true"));
        }
        if (!readsSpeculators(m_family, m_engine)) {
            report(Severity::Error, "bad-config",
                   say("%1 is in the speculators format, which %2 does not read for this drafter.", m_name,
                       engineTitle(m_engine)),
                   "format", say("Convert it to the native format"));
        }
    }

    /// How the config loses a window that it, or the catalogue, calls for; empty if it does not.
    Text windowLoss(const Field& types) const
    {
        const bool usesSwa = at("dflash_config.use_swa") == true;
        const bool isSwitchedOn = at("use_sliding_window") == true || isSpeculators();
        const bool statesSliding = hasSlidingLayer(at("layer_types"));
        if (hasSlidingLayer(valueAt(m_config.implied, "layer_types"))) {
            if (at("sliding_window").is_null() && at("dflash_config.swa_window_size").is_null())
                return say("%1 has sliding layers, but no sliding_window. Engines fail, or silently take 4096.",
                           m_name);
            if (!isSwitchedOn && !usesSwa)
                return say("%1 has sliding layers, but not use_sliding_window: true. transformers erases the window, "
                           "and engines fail or run without it.",
                           m_name);
            if (usesSwa && !statesSliding && m_engine != Engine::Vllm && m_engine != Engine::LlamaCpp)
                return say("%1 asks for a window only through dflash_config.use_swa. SGLang silently runs every layer "
                           "with full attention.",
                           m_name);
            return {};
        }
        if (at("layer_types").is_null() && !isSpeculators() && isSwitchedOn && !at("sliding_window").is_null())
            return say("%1 has a window, but no layer_types. Engines silently run every layer with full attention.",
                       m_name);
        if (at("layer_types").is_null() && types.current.origin == Origin::Matched &&
            hasSlidingLayer(types.current.value))
            return sentences(
                {say("%1 has no layer_types, so engines silently run every layer with full attention.", m_name),
                 types.current.evidence});
        return {};
    }

    void checkWindow()
    {
        const Field* types = findField(m_fields, "layer_types");
        if (!types)
            return;
        if (const Text loss = windowLoss(*types); !loss.empty()) {
            report(Severity::Error, "sliding-window-dropped",
                   sentences({loss, say("Acceptance falls once the prompt is longer than the window.")}), "layer_types",
                   say("Write %1 with window %2", summariseValue(types->current.value),
                       formatValue(currentValue(m_fields, "sliding_window"))));
        }
    }

    void checkRope()
    {
        const Json& scaling = at("rope_scaling");
        if (scaling.contains("factor") && !scaling.contains("rope_type") && !scaling.contains("type")) {
            report(
                Severity::Error, "bad-config",
                say("In %1, rope_scaling has a factor but no rope_type. Engines fail, or silently ignore it.", m_name),
                "rope_scaling", say("Write no scaling"));
        }
        if (!scaling.is_object() || !at("rope_parameters").is_object())
            return;
        if (at("rope_theta").is_null() && !scaling.contains("rope_theta")) {
            std::erase_if(findings,
                          [](const Finding& finding) { return finding.id() == "config-portability:rope_theta"; });
            report(Severity::Error, "config-missing-key",
                   say("%1 has the RoPE base only in rope_parameters, which its rope_scaling replaces. Engines "
                       "silently use 10000.",
                       m_name),
                   "rope_theta", say("Write the base in both places"));
        }
        if (ropeScalingIn(scaling) != ropeScalingIn(at("rope_parameters"))) {
            report(Severity::Error, "config-conflict",
                   say("In %1, rope_scaling and rope_parameters ask for different scaling. transformers silently takes "
                       "rope_scaling.",
                       m_name),
                   "rope_scaling", say("Write rope_scaling in both places"));
        }
    }

    void checkClaimedTensors()
    {
        const std::vector<std::string> paths = unfoundedPaths(m_family, m_config.flat, m_fields);
        if (!paths.empty()) {
            report(Severity::Error, "config-mismatch",
                   say("%1 has keys for tensors that this drafter lacks: %2. Engines fail, or silently run random "
                       "values in their place.",
                       m_name, join(paths, ", ")),
                   paths.front(), say("Remove them"));
        }
    }

    void checkCopiedKeys()
    {
        const std::vector<std::string> paths = copiedTargetPaths(m_family, m_config.flat, m_resolver.facts());
        if (paths.empty())
            return;
        report(Severity::Warning, "target-key-copied",
               say("%1 has keys that describe a target, not a drafter: %2. Engines apply them to the drafter, and fail "
                   "or silently draft badly.",
                   m_name, join(paths, ", ")),
               paths.front(), say("Remove them"));
    }

    const Family& m_family;
    const DrafterConfig& m_config;
    const FieldResolver& m_resolver;
    const Fields& m_fields;
    Engine m_engine;
    const std::string& m_name;
};

} // namespace

bool readsSpeculators(const Family& family, Engine engine)
{
    return engine == Engine::Any ||
           std::ranges::count(stringsOf(valueAt(family.speculators, "readBy")), engineName(engine)) > 0;
}

Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, Engine engine)
{
    return DrafterAudit(family, config, resolver, fields, engine).findings;
}

} // namespace sw
