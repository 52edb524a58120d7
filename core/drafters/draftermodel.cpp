#include "core/drafters/draftermodel.h"

#include "core/config/automap.h"
#include "core/drafters/cataloguecheck.h"
#include "core/drafters/drafteraudit.h"
#include "core/drafters/drafterlaunch.h"
#include "core/drafters/drafterresolver.h"
#include "core/drafters/pairing.h"
#include "core/model/configaudit.h"

#include <algorithm>

namespace sw {

namespace {

class DrafterModel final : public Model {
public:
    DrafterModel(Family family, const Checkpoint& checkpoint, const WeightSet& weights)
        : Model(family.identity), m_family(std::move(family)), m_checkpoint(checkpoint),
          m_structure(m_family.layout, weights), m_proofs(Proofs::from(m_structure, m_family.fields)),
          m_findings(m_structure.check(m_identity.title))
    {
        if (weights.absenceProves())
            m_identity.layerCount = m_structure.layerCount();
        m_proofs.facts["renamed"] = std::ranges::any_of(
            m_family.layout.aliases, [&](const auto& alias) { return weights.patterns().anyHolds(alias.first); });
        m_identity.wrapperPrefix = weights.prefix();
        if (!weights.prefix().empty()) {
            m_findings.push_back(Finding::error("wrapper-prefix",
                                                say("The drafter's tensor names start with “%1”. vLLM finds none of "
                                                    "them, and no config can change that.",
                                                    weights.prefix()),
                                                say("Save a copy without the prefix (repair --strip-prefix -o DIR).")));
        }
    }

    Findings structureFindings() const override { return m_findings; }

    Resolution resolve(const Choices& choices, const Catalogue& catalogue) const override
    {
        Resolution resolution;
        if (choices.target)
            resolution.findings = checkTargetSizes(m_proofs, *choices.target);
        const Target* target = resolution.findings.empty() ? choices.target.get() : nullptr;
        const auto config =
            DrafterConfig::read(choices.config ? choices.config->content : Json(), m_structure.layerCount());
        resolution.format =
            choices.format.value_or(readsSpeculators(m_family, choices.engine) ? config.format : ConfigFormat::Native);

        const CatalogueMatch match({m_family, m_proofs, m_structure.solver(), m_checkpoint.pathNames, catalogue,
                                    choices, target, config.implied});
        append(resolution.findings, match.findings());
        for (const Candidate& candidate : match.sameShapes())
            resolution.sameShapes.push_back(candidate.entry->name);
        for (const Candidate& candidate : match.candidates())
            resolution.candidates.push_back(candidate.entry->name);

        DrafterResolver resolver({m_family.fields, m_proofs, m_structure.solver(), choices, target, config.implied,
                                  choices.config ? choices.config->location.name() : ""},
                                 match, catalogue, choices, resolution.format);
        resolution.fields = resolver.resolve(resolution.findings);
        resolution.facts = resolver.facts();
        if (choices.config)
            append(resolution.findings,
                   auditDrafterConfig(m_family, config, resolver, resolution.fields, choices.engine));
        if (const std::string file = missingConfigCode(config.flat, m_checkpoint);
            !file.empty() && choices.configIsOwn) {
            resolution.findings.push_back(
                repairedOnExport(Finding::error("bad-config",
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
        if (!choices.knownAs.empty())
            insistOnPublishedValues(resolution.findings);
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        return composeDrafterConfig(m_family, resolution, existing);
    }

    Result<LaunchPlan> launch(const Resolution& resolution, Engine engine, const LaunchPaths& paths) const override
    {
        return planDrafterLaunch(m_family, resolution, engine, paths);
    }

    Text explain(const std::string& tensor, const Resolution& /*resolution*/) const override
    {
        const Text shape = m_structure.describeShape(tensor, m_structure.solver().sizes());
        return shape.empty() ? shape : sentences({say("%1.", shape), m_structure.about(tensor)});
    }

private:
    static void insistOnPublishedValues(Findings& findings)
    {
        for (Finding& finding : findings) {
            if (finding.code == "differs-from-published")
                finding.severity = Severity::Warning;
        }
    }

    static void checkVocabulary(Resolution& resolution)
    {
        const auto drafted = integerOf(valueAt(resolution.facts, "draft_vocab_size"));
        const auto whole = integerOf(valueAt(resolution.facts, "vocab_size"));
        if (!drafted || !whole || drafted == whole || valueAt(resolution.facts, "has.token-map") == true)
            return;
        resolution.findings.push_back(
            Finding::error(
                "missing-tensor",
                say("The drafter's head has %1 rows for a vocabulary of %2, but there is no d2t to map between them. "
                    "vLLM proposes the wrong tokens without a word.",
                    *drafted, *whole),
                say("Get a copy of the weights that has d2t, or check the target."))
                .onTensor("lm_head.weight"));
    }

    void checkEngines(Resolution& resolution, const Choices& choices) const
    {
        const Engine chosen = choices.engine;
        for (const Engine engine : kEngines) {
            const Text obstacle = m_family.obstacle(engine, resolution.facts, resolution.fields);
            if (obstacle.empty())
                continue;
            if (engine == chosen)
                resolution.findings.push_back(
                    Finding::error("engine-unsupported", obstacle, say("Choose another engine.")).stoppingExport());
            else if (chosen == Engine::Any && (engine == Engine::Vllm || engine == Engine::Sglang))
                resolution.findings.push_back(Finding::note("engine-unsupported", obstacle));
        }
        if (resolution.format != ConfigFormat::Speculators)
            return;
        for (const Rule& pitfall : Rule::listFromJson(valueAt(m_family.speculators, "pitfalls"))) {
            if (holds(pitfall.when, resolution.facts)) {
                resolution.findings.push_back({choices.format ? Severity::Warning : Severity::Note,
                                               "speculators-format", pitfall.why,
                                               say("The native format (--format native) has no such trouble.")});
            }
        }
        if (!readsSpeculators(m_family, chosen)) {
            resolution.findings.push_back(
                Finding::error("engine-unsupported",
                               say("%1 does not read the speculators format for this drafter.", engineTitle(chosen)),
                               say("Export it in the native format."))
                    .stoppingExport());
        }
    }

    Family m_family;
    const Checkpoint& m_checkpoint;
    Structure m_structure;
    Proofs m_proofs;
    Findings m_findings;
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
