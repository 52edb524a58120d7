#include "core/inference/families/drafters/drafterconfig.h"

#include "core/base/strings.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/fields/configaudit.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rope.h"

namespace sw {

namespace {

/// The checks that concern several keys at once.
class DrafterAudit {
public:
    DrafterAudit(const Family& family, const DrafterConfig& config, const FieldResolver& resolver, const Fields& fields,
                 const Engine* engine)
        : m_family(family), m_config(config), m_resolver(resolver), m_fields(fields), m_engine(engine),
          m_name(resolver.configName())
    {
        if (config.flattened.is_null()) {
            reportTargetsConfig();
            return;
        }
        if (valueAt(resolver.facts(), "variant") == true && config.describesModel()) {
            checkVariant();
            return;
        }
        findings = ConfigAudit(resolver, config.stated, readers()).check(fields);
        checkNestedIds();
        checkFormat();
        checkWindow();
        checkRope();
        checkCopiedKeys();
        checkClaimedTensors();
    }

    Findings findings;

private:
    const Json& at(std::string_view path) const { return valueAt(m_config.flattened, path); }

    bool isSpeculators() const { return m_config.format == ConfigFormat::Speculators; }

    void report(Severity severity, Code code, const Text& message, const std::string& field, const Text& repair)
    {
        findings.push_back(repairedOnExport(Finding{severity, code, message}.inFile(m_name), field, repair));
    }

    std::vector<ConfigAudit::Reader> readers() const
    {
        if (isSpeculators())
            return {{"speculators", "vLLM"}};
        std::vector<ConfigAudit::Reader> readers;
        for (const Engine& engine : engines()) {
            if (m_engine ? m_engine == &engine : !m_family.obstacle(engine, m_resolver.facts()))
                readers.push_back(
                    {engine.name, engine.title, m_engine || engine.isMain ? Severity::Error : Severity::Note});
        }
        return readers;
    }

    /// Only what the tensors, the target or the catalogue contradict is known to be wrong.
    void checkVariant()
    {
        findings = ConfigAudit(m_resolver, m_config.stated, {}).check(m_fields);
        std::erase_if(findings, [this](const Finding& finding) {
            const Field& field = *findField(m_fields, finding.field);
            return finding.code != Code::DiffersFromPublished &&
                   !(field.effective.isCertain() && field.configured && *field.configured != field.effective.value);
        });
        const Identity& identity = m_family.identity;
        const DrafterClass* named = findDrafterClass(effectiveValue(m_fields, "architectures"));
        const DrafterClass* own = classOfFamily(identity.family);
        if (m_family.isNamedVariant && named && own && named->role != DrafterClass::Role::Other &&
            !isAmong(identity.family, named->families)) {
            findings.push_back(classCannotLoad(m_name, named->name, identity)
                                   .onField("architectures")
                                   .offering(action::SetField{own->name})
                                   .stoppingExport());
        }
    }

    void checkNestedIds()
    {
        if (!m_config.nestedIds.isUndecided(m_config.flattened))
            return;
        findings.push_back(
            Finding::warning(
                Code::ConfigConflict,
                say("%1 has the same layer ids for vLLM and, in eagle_config, for SGLang. That is right for DeepSeek "
                    "and Kimi targets. With most others, SGLang reads hidden states one layer later than vLLM.",
                    m_name),
                say("Name the target, which settles it."))
                .inFile(m_name)
                .onField("target_layer_ids"));
    }

    void reportTargetsConfig()
    {
        report(Severity::Error, Code::ConfigMismatch,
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
            report(Severity::Error, stated.is_null() ? Code::ConfigMissingKey : Code::ConfigMismatch,
                   say("In %1, speculators_model_type is %2, which does not match this %3. vLLM builds the wrong "
                       "model, or fails.",
                       m_name, summariseValue(stated), m_family.identity.title),
                   "speculators_model_type", say("Write the right type"));
        }
        const Json& methods = at("speculators_config.proposal_methods");
        if (!methods.is_array() || methods.empty() || !methods[0].contains("speculative_tokens")) {
            report(
                Severity::Error, Code::ConfigMissingKey,
                say("%1 lacks speculative_tokens in speculators_config.proposal_methods. vLLM fails to start.", m_name),
                "speculators_config", say("Write %1", m_family.proposals(m_resolver.facts())));
        }
        if (const Json& layer = at("model_type"); !isSpeculatorsLayerType(layer)) {
            report(Severity::Error, layer.is_null() ? Code::ConfigMissingKey : Code::ConfigMismatch,
                   say("In %1, the layers' model_type is %2. It must name the drafter's own layers, or the file is "
                       "refused.",
                       m_name, summariseValue(layer)),
                   "model_type", say("Write %1", formatValue(effectiveValue(m_fields, "model_type"))));
        }
        const Json& block = at("block_size");
        if (methods.is_array() && !methods.empty() && block.is_number() &&
            valueAt(methods[0], "speculative_tokens") > block) {
            report(Severity::Error, Code::ConfigConflict,
                   say("%1 asks for more speculative_tokens than its block of %2 holds. vLLM silently wastes the rest.",
                       m_name, formatValue(block)),
                   "speculators_config", say("Write %1", m_family.proposals(m_resolver.facts())));
        }
        const bool isAllFull =
            findField(m_fields, "is_causal") && !hasSlidingLayer(effectiveValue(m_fields, "layer_types"));
        if (isAllFull && at("sliding_window_non_causal") == false && at("is_causal").is_null() && type != "dspark") {
            report(Severity::Note, Code::SpeculatorsFormat,
                   say("%1 has sliding_window_non_causal: false and only full layers. vLLM silently makes them causal; "
                       "the speculators library does not.",
                       m_name),
                   "sliding_window_non_causal", say("Write true"));
        }
        if (!m_family.readsSpeculators(m_engine)) {
            report(Severity::Error, Code::BadConfig,
                   say("%1 is in the speculators format, which %2 does not read for this drafter.", m_name,
                       m_engine->title),
                   "format", say("Convert it to the native format"));
        }
    }

    /// How the config loses a window that it, or the catalogue, calls for; empty if it does not.
    Text windowLoss(const Field& types) const
    {
        const bool usesSwa = at("dflash_config.use_swa") == true;
        // Only Qwen's config classes have the switch.
        const bool isSwitchedOn = at("use_sliding_window") == true || isSpeculators() || at("model_type") == "llama";
        const bool statesSliding = hasSlidingLayer(at("layer_types"));
        if (hasSlidingLayer(valueAt(m_config.implied, "layer_types"))) {
            if (at("sliding_window").is_null() && at("dflash_config.swa_window_size").is_null())
                return say("%1 has sliding layers, but no sliding_window. Engines fail, or silently take 4096.",
                           m_name);
            if (!isSwitchedOn && !usesSwa)
                return say("%1 has sliding layers, but not use_sliding_window: true. transformers erases the window, "
                           "and engines fail or run without it.",
                           m_name);
            if (usesSwa && !statesSliding && !(m_engine && m_engine->readsUseSwa))
                return say("%1 asks for a window only through dflash_config.use_swa. SGLang silently runs every layer "
                           "with full attention.",
                           m_name);
            return {};
        }
        if (at("layer_types").is_null() && !isSpeculators() && types.isRequired && at("use_sliding_window") == true &&
            !at("sliding_window").is_null())
            return say("%1 has a window, but no layer_types. Engines silently run every layer with full attention.",
                       m_name);
        if (at("layer_types").is_null() && types.effective.origin == Origin::Matched &&
            hasSlidingLayer(types.effective.value))
            return sentences(
                {say("%1 has no layer_types, so engines silently run every layer with full attention.", m_name),
                 types.effective.evidence});
        return {};
    }

    void checkWindow()
    {
        const Field* types = findField(m_fields, "layer_types");
        if (!types)
            return;
        if (const Text loss = windowLoss(*types); !loss.empty()) {
            report(Severity::Error, Code::SlidingWindowDropped,
                   sentences({loss, say("Acceptance falls once the prompt is longer than the window.")}), "layer_types",
                   say("Write %1 with window %2", summariseValue(types->effective.value),
                       formatValue(effectiveValue(m_fields, "sliding_window"))));
        }
    }

    void checkRope()
    {
        const Json& scaling = at("rope_scaling");
        if (scaling.contains("factor") && !scaling.contains("rope_type") && !scaling.contains("type")) {
            report(
                Severity::Error, Code::BadConfig,
                say("In %1, rope_scaling has a factor but no rope_type. Engines fail, or silently ignore it.", m_name),
                "rope_scaling", say("Write no scaling"));
        }
        if (!scaling.is_object() || !at("rope_parameters").is_object())
            return;
        if (at("rope_theta").is_null() && !scaling.contains("rope_theta")) {
            std::erase_if(findings, [](const Finding& finding) {
                return finding.code == Code::ConfigPortability && finding.field == "rope_theta";
            });
            report(Severity::Error, Code::ConfigMissingKey,
                   say("%1 has the RoPE base only in rope_parameters, which its rope_scaling replaces. Engines "
                       "silently use 10000.",
                       m_name),
                   "rope_theta", say("Write the base in both places"));
        }
        if (ropeScalingIn(scaling) != ropeScalingIn(at("rope_parameters"))) {
            report(Severity::Error, Code::ConfigConflict,
                   say("In %1, rope_scaling and rope_parameters ask for different scaling. transformers silently takes "
                       "rope_scaling.",
                       m_name),
                   "rope_scaling", say("Write rope_scaling in both places"));
        }
    }

    void checkClaimedTensors()
    {
        const std::vector<std::string> paths = keysForAbsentTensors(m_family, m_config.flattened, m_fields);
        if (!paths.empty()) {
            report(Severity::Error, Code::ConfigMismatch,
                   say("%1 has keys for tensors that this drafter lacks: %2. Engines fail, or silently run random "
                       "values in their place.",
                       m_name, join(paths, ", ")),
                   paths.front(), say("Remove them"));
        }
    }

    void checkCopiedKeys()
    {
        const auto [paths, doubtful] = CopiedPaths::in(m_family, m_config.flattened, m_resolver.facts());
        if (!doubtful.empty()) {
            findings.push_back(
                Finding::warning(
                    Code::TargetKeyCopied,
                    say("%1 has keys that few drafters are trained with: %2. If they were copied from a target's "
                        "config, engines silently draft badly.",
                        m_name, join(doubtful, ", ")),
                    say("An export removes them only if the target has the same values. Otherwise ask whoever trained "
                        "the drafter."))
                    .inFile(m_name)
                    .onField(doubtful.front()));
        }
        if (paths.empty())
            return;
        report(Severity::Warning, Code::TargetKeyCopied,
               say("%1 has keys that describe a target, not a drafter: %2. Engines apply them to the drafter, and fail "
                   "or silently draft badly.",
                   m_name, join(paths, ", ")),
               paths.front(), say("Remove them"));
    }

    const Family& m_family;
    const DrafterConfig& m_config;
    const FieldResolver& m_resolver;
    const Fields& m_fields;
    const Engine* m_engine;
    const std::string& m_name;
};

} // namespace

Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, const Engine* engine)
{
    return DrafterAudit(family, config, resolver, fields, engine).findings;
}

} // namespace sw
