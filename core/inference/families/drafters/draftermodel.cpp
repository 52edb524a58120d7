#include "core/inference/families/families.h"

#include "core/base/strings.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/families/drafters/drafterlaunch.h"
#include "core/inference/families/drafters/drafterresolver.h"
#include "core/inference/families/drafters/drafterwriter.h"
#include "core/inference/families/drafters/pairing.h"
#include "core/inference/families/drafters/variant.h"
#include "core/inference/families/quantisation/packedmodules.h"
#include "core/inference/families/quantisation/quantfield.h"
#include "core/inference/fields/configaudit.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

/// An obstacle for an engine that the user has not chosen.
Finding asNote(Finding obstacle)
{
    obstacle.severity = Severity::Note;
    return obstacle.offers<action::ChooseEngine>() ? obstacle : Finding::note(obstacle.code, obstacle.message);
}

/// A kind of drafter that gets no config. Only its width can be checked.
class NamedDrafter final : public Model {
public:
    NamedDrafter(const Family& family, const WeightSet& weights) : Model(family.identity)
    {
        const auto wide = std::ranges::find_if(weights.all(), [&](const Weight& weight) {
            return !weight.shape.empty() && patternHoldsAny(weight.name, family.targetWideTensors);
        });
        if (wide != weights.all().end())
            m_targetWidth = wide->shape.front();
    }

    Resolution resolve(const Context& context, const Catalogue& /*catalogue*/) const override
    {
        Resolution resolution{.findings = checkClassOfUnaudited(m_identity, context)};
        const Target* target = context.choices.target.get();
        if (!target)
            return resolution;
        const Json& theirs = valueAt(target->values, "hidden_size");
        if (m_targetWidth.is_null() || theirs.is_null() || m_targetWidth == theirs) {
            resolution.findings.push_back(Finding::note(
                Code::CompatibleTargets,
                m_targetWidth == theirs && !theirs.is_null()
                    ? say("The drafter fits the hidden size of %1. Nothing else about the pair is checked.",
                          target->name)
                    : say("Nothing here can be compared with %1.", target->name)));
        } else {
            resolution.findings.push_back(targetMismatch("", *target, otherWidthThan(*target, m_targetWidth)));
        }
        return resolution;
    }

private:
    Json m_targetWidth;
};

class DrafterModel final : public Model {
public:
    DrafterModel(Family family, const Checkpoint& checkpoint, const WeightSet& weights)
        : Model(family.identity), m_family(std::move(family)), m_checkpoint(checkpoint),
          m_structure(m_family.layout, weights), m_proofs(Proofs::from(m_structure, m_family.fields)),
          m_survey(ModuleSurvey::of(checkpoint, weights, weights.prefix())),
          m_variant(Variant::of(m_family, m_structure)), m_split(m_family, m_proofs, m_structure.solver())
    {
        m_findings = m_variant ? m_variant->findings() : m_structure.check(m_identity.title);
        if (m_variant)
            m_variant->weaken(m_proofs, m_family);
        else
            append(m_findings, m_split.findings());
        if (m_variant && !m_family.isNamedVariant)
            m_identity.title = say("%1 (unknown variant)", m_identity.title);
        // For a drafter that is not quantised, the key is one of those that get copied from the target.
        if (!m_survey.packed.empty())
            addQuantisationField(m_survey, true, m_family.fields, m_proofs);
        if (weights.namesAreComplete())
            m_identity.layerCount = m_structure.layerCount();
        for (const auto& [alias, name] : m_family.layout.aliases)
            m_proofs.facts["named"][alias.substr(0, alias.find('.'))] = weights.patterns().anyHolds(alias);
        m_identity.wrapperPrefix = weights.prefix();
        if (!weights.prefix().empty()) {
            m_findings.push_back(Finding::error(Code::WrapperPrefix,
                                                say("The drafter's tensor names start with “%1”. vLLM finds none of "
                                                    "them, and no config can change that.",
                                                    weights.prefix()),
                                                say("Save a copy without the prefix."))
                                     .offering(action::StripPrefix{}));
        }
    }

    Resolution resolve(const Context& context, const Catalogue& catalogue) const override
    {
        const Choices& choices = context.choices;
        Resolution resolution;
        if (choices.target)
            resolution.findings = m_split.checkTarget(*choices.target, statedTargetWidth(context));
        const Target* target = resolution.findings.empty() ? choices.target.get() : nullptr;

        const CatalogueMatch match({m_family, m_proofs, m_structure.solver(), m_checkpoint.pathNames, catalogue,
                                    context, target, m_variant.has_value()});
        append(resolution.findings, match.findings());
        for (const Candidate& candidate : match.sameShapes())
            resolution.sameShapes.push_back(candidate.entry->name);
        for (const Candidate& candidate : match.candidates())
            resolution.candidates.push_back(candidate.entry->name);
        resolution.isIdentified = match.isIdentified();

        const DrafterConfig config = readConfig(context, target                 ? target->values
                                                         : match.isIdentified() ? targetFacts(nullptr, match)
                                                                                : Json());
        resolution.format =
            choices.format.value_or(m_family.readsSpeculators(choices.engine) ? config.format : ConfigFormat::Native);
        resolution.isVariant = checkVariant(config, resolution.findings);
        DrafterResolver resolver(
            {m_family.fields, m_proofs, m_structure.solver(), context, target, config.implied, config.describesModel()},
            {m_family, m_split, match, catalogue, config, resolution.format, resolution.isVariant});
        resolution.fields = resolver.resolve(resolution.findings);
        resolution.facts = resolver.facts();
        if (match.isIdentified() && !config.describesModel())
            resolution.facts["variant_keys"] = match.candidates().front().entry->variantKeys;
        if (context.config())
            append(resolution.findings,
                   auditDrafterConfig(m_family, config, resolver, resolution.fields, choices.engine));
        if (const std::string file = missingConfigCode(config.flattened, m_checkpoint);
            !file.empty() && context.usesOwnConfig()) {
            resolution.findings.push_back(
                repairedOnExport(Finding::error(Code::BadConfig,
                                                say("auto_map.AutoConfig names %1, which is not in the folder. Engines "
                                                    "that trust remote code fail.",
                                                    file),
                                                {}),
                                 "auto_map", say("Remove the entry")));
        }
        reviewPairing(resolution, target, m_split, catalogue);
        checkVocabulary(resolution);
        checkEngines(resolution, choices);
        for (const KnownDrafter& entry : catalogue.drafters()) {
            if (!entry.userFile.empty())
                append(resolution.findings, checkCatalogueEntry(entry, catalogue));
        }
        append(resolution.findings, checkPackedModules(m_survey, resolution, choices.engine));
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        Json config = valueAt(resolution.facts, "variant_keys");
        overlay(config, existing.is_object() ? existing : Json::object());
        return composeDrafterConfig(m_family, resolution, config);
    }

    Json unknownKeysOf(const Json& config) const override { return keysUnknownTo(m_family, config); }

    Result<LaunchPlan> launch(const Resolution& resolution, const Engine& engine,
                              const LaunchPaths& paths) const override
    {
        return planDrafterLaunch(m_family, resolution, engine, paths);
    }

    Text explain(const std::string& tensor, const Resolution& resolution) const override
    {
        return explainTensor(m_structure, tensor, resolution.fields);
    }

private:
    Json statedTargetWidth(const Context& context) const
    {
        const std::string key = kTargetWidth.drafterKey;
        const auto edit = context.choices.edits.find(key);
        return edit == context.choices.edits.end() ? valueAt(context.configContent(), key)
                                                   : parseValue(*findSpec(m_family.fields, key), edit->second);
    }

    DrafterConfig readConfig(const Context& context, const Json& target) const
    {
        DrafterConfig config =
            DrafterConfig::read(context.configContent(), m_structure.layerCount(), NestedIds(m_family, target));
        // Engines take the target to be as wide as the drafter.
        if (config.describesModel() && valueAt(config.implied, kTargetWidth.drafterKey).is_null() &&
            valueAt(config.implied, "num_aux_hidden_states").is_null())
            config.implied[kTargetWidth.drafterKey] = m_proofs.provenValue("hidden_size");
        return config;
    }

    /// Whether the tensors or the config's class make this a variant.
    bool checkVariant(const DrafterConfig& config, Findings& findings) const
    {
        const DrafterClass* named = findDrafterClass(valueAt(config.stated, "architectures"));
        if (!named || !named->loads(m_identity.family, m_proofs.facts))
            return m_variant.has_value();
        if (m_variant && named->role != DrafterClass::Role::Other)
            append(findings, m_variant->faultsAsPlain());
        else if (!m_variant && named->role == DrafterClass::Role::Other)
            findings.push_back(
                unknownVariant(say("The config names the class %1, which has code and keys of its own.", named->name)));
        return m_variant || named->role == DrafterClass::Role::Other;
    }
    static void checkVocabulary(Resolution& resolution)
    {
        const auto drafted = integerOf(valueAt(resolution.facts, "draft_vocab_size"));
        const auto whole = integerOf(valueAt(resolution.facts, "vocab_size"));
        if (!drafted || !whole || valueAt(resolution.facts, "has.head") != true || drafted == whole ||
            valueAt(resolution.facts, "has.token-map") == true)
            return;
        resolution.findings.push_back(
            Finding::error(
                Code::MissingTensor,
                say("The drafter's head has %1 rows for a vocabulary of %2, but there is no d2t to map between them. "
                    "vLLM proposes the wrong tokens without a word.",
                    *drafted, *whole),
                say("Get a copy of the weights that has d2t, or check the target."))
                .onTensor("lm_head.weight"));
    }

    void checkEngines(Resolution& resolution, const Choices& choices) const
    {
        const Engine* chosen = choices.engine;
        for (const Engine& engine : engines()) {
            auto obstacle = m_family.obstacle(engine, resolution.facts, resolution.fields);
            if (obstacle && chosen == &engine)
                resolution.findings.push_back(std::move(*obstacle).stoppingExport());
            else if (obstacle && !chosen && engine.isMain)
                resolution.findings.push_back(asNote(std::move(*obstacle)));
        }
        if (resolution.isVariant)
            return;
        for (const auto& [engine, when, finding] : m_family.checks) {
            if ((!engine || resolution.facts["for"][engine->name] == true) && holds(when, resolution.facts))
                resolution.findings.push_back(finding);
        }
        if (resolution.format != ConfigFormat::Speculators)
            return;
        for (const Rule& pitfall : Rule::listFromJson(valueAt(m_family.speculators, "pitfalls"))) {
            if (holds(pitfall.when, resolution.facts)) {
                resolution.findings.push_back(Finding{choices.format ? Severity::Warning : Severity::Note,
                                                      Code::SpeculatorsFormat, pitfall.why,
                                                      say("Export it in the native format.")}
                                                  .offering(action::UseNativeFormat{}));
            }
        }
        if (!m_family.readsSpeculators(chosen)) {
            resolution.findings.push_back(
                Finding::error(Code::EngineUnsupported,
                               say("%1 does not read the speculators format for this drafter.", chosen->title),
                               say("Export it in the native format."))
                    .offering(action::UseNativeFormat{})
                    .stoppingExport());
        }
    }

    Family m_family;
    const Checkpoint& m_checkpoint;
    Structure m_structure;
    Proofs m_proofs;
    ModuleSurvey m_survey;
    std::optional<Variant> m_variant;
    TapSplit m_split;
};

} // namespace

std::unique_ptr<Model> recogniseDrafter(const Checkpoint& checkpoint, const WeightSet& weights)
{
    auto family = Family::recognise(weights.patterns());
    if (!family)
        return nullptr;
    if (family->fields.empty())
        return std::make_unique<NamedDrafter>(*family, weights);
    return std::make_unique<DrafterModel>(std::move(*family), checkpoint, weights);
}

} // namespace sw
