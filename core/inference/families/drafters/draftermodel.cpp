#include "core/inference/families/families.h"

#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/families/drafters/drafterresolver.h"
#include "core/inference/families/drafters/pairing.h"
#include "core/inference/families/quantisation/quantfield.h"
#include "core/inference/fields/configaudit.h"

#include <algorithm>

namespace sw {

namespace {

class DrafterModel final : public Model {
public:
    DrafterModel(Family family, const Checkpoint& checkpoint, const WeightSet& weights)
        : Model(family.identity), m_family(std::move(family)), m_checkpoint(checkpoint),
          m_structure(m_family.layout, weights), m_proofs(Proofs::from(m_structure, m_family.fields)),
          m_survey(ModuleSurvey::of(checkpoint, weights, weights.prefix()))
    {
        m_findings = m_structure.check(m_identity.title);
        // For a drafter that is not quantised, the key is one of those that get copied from the target.
        if (!m_survey.packed.empty())
            addQuantisationField(m_survey, true, m_family.fields, m_proofs);
        if (weights.namesAreComplete())
            m_identity.layerCount = m_structure.layerCount();
        m_proofs.facts["renamed"] = std::ranges::any_of(
            m_family.layout.aliases, [&](const auto& alias) { return weights.patterns().anyHolds(alias.first); });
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
            resolution.findings = checkTargetSizes(m_proofs, *choices.target);
        const Target* target = resolution.findings.empty() ? choices.target.get() : nullptr;
        const auto config = DrafterConfig::read(context.configContent(), m_structure.layerCount());
        resolution.format =
            choices.format.value_or(m_family.readsSpeculators(choices.engine) ? config.format : ConfigFormat::Native);

        const CatalogueMatch match({m_family, m_proofs, m_structure.solver(), m_checkpoint.pathNames, catalogue,
                                    context, target, config.implied});
        append(resolution.findings, match.findings());
        for (const Candidate& candidate : match.sameShapes())
            resolution.sameShapes.push_back(candidate.entry->name);
        for (const Candidate& candidate : match.candidates())
            resolution.candidates.push_back(candidate.entry->name);

        DrafterResolver resolver({m_family.fields, m_proofs, m_structure.solver(), context, target, config.implied},
                                 match, catalogue, resolution.format);
        resolution.fields = resolver.resolve(resolution.findings);
        resolution.facts = resolver.facts();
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
        reviewPairing(resolution, target, catalogue);
        checkVocabulary(resolution);
        checkEngines(resolution, choices);
        for (const KnownDrafter& entry : catalogue.drafters()) {
            if (!entry.userFile.empty())
                append(resolution.findings, checkCatalogueEntry(entry, catalogue));
        }
        append(resolution.findings, checkPackedFusion(m_survey, choices.engine));
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        return composeDrafterConfig(m_family, resolution, existing);
    }

    Result<LaunchPlan> launch(const Resolution& resolution, const Engine& engine,
                              const LaunchPaths& paths) const override
    {
        return planDrafterLaunch(m_family, resolution, engine, paths);
    }

    Text explain(const std::string& tensor, const Resolution& /*resolution*/) const override
    {
        const Text shape = m_structure.describeShape(tensor, m_structure.solver().sizes());
        return shape.empty() ? shape : sentences({say("%1.", shape), m_structure.about(tensor)});
    }

private:
    static void checkVocabulary(Resolution& resolution)
    {
        const auto drafted = integerOf(valueAt(resolution.facts, "draft_vocab_size"));
        const auto whole = integerOf(valueAt(resolution.facts, "vocab_size"));
        if (!drafted || !whole || drafted == whole || valueAt(resolution.facts, "has.token-map") == true)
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
                resolution.findings.push_back(Finding::note(obstacle->code, obstacle->message));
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
};

} // namespace

std::unique_ptr<Model> recogniseDrafter(const Checkpoint& checkpoint, const WeightSet& weights)
{
    auto family = Family::recognise(weights.patterns());
    if (!family)
        return nullptr;
    if (family->fields.empty())
        return std::make_unique<Model>(family->identity);
    return std::make_unique<DrafterModel>(std::move(*family), checkpoint, weights);
}

} // namespace sw
