#include "core/inference/families/drafters/cataloguematch.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

/// The width is left out, since the shapes have already been compared.
constexpr std::array kDistinguishingSizes = {kTargetDepth, kTargetVocabulary};

/// How the entry contradicts the tensors; empty if it does not.
Text misfit(const CatalogueMatch::Clues& clues, const Candidate& candidate)
{
    if (candidate.entry->family != clues.family.identity.family)
        return say("it belongs to the %1 family, unlike this %2", candidate.entry->family, clues.family.identity.title);
    if (candidate.entry->variantKeys.is_object() && !clues.isVariant)
        return say("it has tensors of its own, which are not here");
    Sizes open;
    for (const FieldSpec& spec : clues.family.fields) {
        const Json& proven = clues.proofs.provenValue(spec.key);
        const Json& published = valueAt(candidate.values, spec.key);
        const bool mustBePresentInBoth = std::ranges::count(clues.family.distinguishingKeys, spec.key) > 0;
        if (proven != published && (mustBePresentInBoth || (!proven.is_null() && !published.is_null())))
            return say("its %1 is %2, and here it is %3", spec.key, summariseValue(published), summariseValue(proven));
        if (const auto size = integerOf(published); size && clues.solver.isOpen(spec.key))
            open[spec.key] = *size;
    }
    return clues.solver.assume(open) ? Text() : say("its heads do not fit these tensors");
}

/// Keeps the candidates with the highest score, and returns that score.
template <typename Score>
int keepBest(std::vector<Candidate>& candidates, const Score& score)
{
    int best = 0;
    for (const Candidate& candidate : candidates)
        best = std::max(best, score(candidate));
    std::erase_if(candidates, [&](const Candidate& candidate) { return score(candidate) < best; });
    return best;
}

std::vector<std::string> namesOf(const std::vector<Candidate>& candidates)
{
    std::vector<std::string> names(candidates.size());
    std::ranges::transform(candidates, names.begin(), [](const Candidate& one) { return one.entry->name; });
    return names;
}

Candidate candidateFor(const KnownDrafter& entry, const Catalogue& catalogue)
{
    return {&entry, catalogue.findTarget(entry.target), catalogue.valuesOf(entry)};
}

} // namespace

CatalogueMatch::CatalogueMatch(const Clues& clues)
{
    for (const KnownDrafter& entry : clues.catalogue.drafters()) {
        if (Candidate candidate = candidateFor(entry, clues.catalogue); misfit(clues, candidate).empty())
            m_sameShapes.push_back(std::move(candidate));
    }
    if (m_sameShapes.empty())
        suspectLostLayers(clues);
    // Weights that were since replaced, and entries whose config was hardly seen, are tried last.
    std::ranges::stable_sort(m_sameShapes, {}, [&](const Candidate& one) {
        return std::pair(!one.values.contains("target_layer_ids"),
                         clues.catalogue.findDrafter(one.entry->bareName()) != one.entry);
    });
    const std::string knownAs = clues.context.knownAs();
    if (!knownAs.empty() && knownAs != kOwnCheckpoint) {
        takeAsNamed(clues);
        return;
    }

    m_candidates = m_sameShapes;
    if (clues.target)
        narrowByTarget(*clues.target);
    for (const auto& [key, targetKey] : kDistinguishingSizes) {
        const auto edit = clues.context.choices.edits.find(key);
        if (edit != clues.context.choices.edits.end() &&
            !narrowByValue(key, parseValue(*findSpec(clues.family.fields, key), edit->second)))
            m_doubt = say("Its %1 differs from the value that you set.", key);
    }
    narrowByNames(clues);
    if (clues.proofs.provenValue("num_hidden_layers").is_null())
        m_doubt = say("Part of this checkpoint cannot be read, so the match is uncertain.");
    if (knownAs == kOwnCheckpoint)
        m_doubt = say("You said that this is your own, so ask whoever trained it.");
    if (m_doubt.empty())
        identifyByNames(clues);
    if (!m_isIdentified && m_doubt.empty())
        m_doubt =
            say("Another drafter trained with the same recipe would have the same shapes, but may need other values.");
}

void CatalogueMatch::identifyByNames(const Clues& clues)
{
    if (const auto own = std::ranges::find_if(clues.pathNames, suggestsOwnTraining); own != clues.pathNames.end()) {
        m_doubt = say("But the name “%1” suggests a training run of your own.", *own);
        return;
    }
    for (const std::string& name : clues.pathNames) {
        std::vector<Candidate> named;
        std::ranges::copy_if(m_candidates, std::back_inserter(named), [&](const Candidate& one) {
            return one.entry->variantKeys.is_object() == clues.isVariant && spellsHubName(name, one.entry->name);
        });
        const auto isSameCheckpoint = [&](const Candidate& one) {
            return one.entry->bareName() == named.front().entry->bareName();
        };
        if (!named.empty() && std::ranges::all_of(named, isSameCheckpoint)) {
            m_candidates = std::move(named);
            m_reason = say("That drafter has the same shapes, and its name matches “%1”.", name);
            m_isIdentified = true;
            return;
        }
    }
}

void CatalogueMatch::suspectLostLayers(const Clues& clues)
{
    const Json& layers = clues.proofs.provenValue("num_hidden_layers");
    for (const KnownDrafter& entry : clues.catalogue.drafters()) {
        const Json& published = valueAt(entry.values, "num_hidden_layers");
        const auto pointsToIt = [&](const std::string& name) {
            return nameScore(name, entry.name) >= kVersionMatchScore;
        };
        if (layers.is_null() || published <= layers || !entry.values.contains("intermediate_size"))
            continue;
        Candidate shortened = candidateFor(entry, clues.catalogue);
        shortened.values.erase("num_hidden_layers");
        if (misfit(clues, shortened).empty() && std::ranges::any_of(clues.pathNames, pointsToIt)) {
            m_findings.push_back(
                Finding::note(Code::FewerLayers,
                              say("This has the name and the sizes of %1, but %2 layers where that has %3.", entry.name,
                                  formatValue(layers), formatValue(published)),
                              say("Unless it was trained so, its last layers are lost: get a complete copy."))
                    .onField("num_hidden_layers"));
            return;
        }
    }
}

void CatalogueMatch::takeAsNamed(const Clues& clues)
{
    const std::string name = clues.context.knownAs();
    const KnownDrafter* entry = clues.catalogue.findDrafter(name);
    Text problem = say("the catalogue has no such entry");
    if (entry) {
        m_candidates = {candidateFor(*entry, clues.catalogue)};
        problem = misfit(clues, m_candidates.front());
    }
    if (!problem.empty()) {
        m_candidates.clear();
        const Text remedy = m_sameShapes.empty() ? say("No known drafter has these shapes, so do not name one.")
                                                 : say("These have its shapes: %1.", someOf(namesOf(m_sameShapes), 5));
        m_findings.push_back(Finding::error(Code::NotThatCheckpoint,
                                            say("This is not %1: %2.", entry ? entry->name : name, problem), remedy)
                                 .offering(m_sameShapes.empty() ? Action(action::ForgetCheckpointName{}) : Action())
                                 .stoppingExport());
        return;
    }
    m_isIdentified = true;
    m_reason = name == clues.context.evidence.identifiedAs() ? say("The file has its SHA-256.")
                                                             : say("You said that this is that checkpoint.");
    for (const auto& [key, targetKey] : kDistinguishingSizes) {
        const Json& trained = valueAt(m_candidates.front().values, key);
        const Json given = clues.target ? valueAt(clues.target->values, targetKey) : Json();
        if (!trained.is_null() && !given.is_null() && trained != given) {
            m_findings.push_back(
                Finding::error(Code::TargetMismatch,
                               say("%1 was trained for a target with %2 %3, but %4 has %5.", entry->name, targetKey,
                                   formatValue(trained), clues.target->name, formatValue(given)),
                               say("Use its own target, %1.", entry->target))
                    .onField(key)
                    .stoppingExport());
        }
    }
}

void CatalogueMatch::narrowByTarget(const Target& target)
{
    std::erase_if(m_candidates, [&](const Candidate& one) {
        const auto differs = [&](const SharedSize& size) {
            return one.values.contains(size.drafterKey) && target.values.contains(size.targetKey) &&
                   one.values[size.drafterKey] != target.values[size.targetKey];
        };
        return std::ranges::any_of(kDistinguishingSizes, differs) ||
               (one.target && !one.target->target.hasSizesOf(target));
    });
    m_reason = say("That drafter has the same shapes, and its target has the same sizes as yours.");
    if (target.isKnown) {
        if (keepBest(m_candidates, [&](const Candidate& one) {
                return int{one.target && one.target->target.name == target.name};
            }) == 0)
            m_doubt = say("It was trained for another target than %1.", target.name);
        return;
    }
    for (const std::string& name : target.pathNames)
        keepBest(m_candidates,
                 [&](const Candidate& one) { return nameScore(name, one.entry->target) / kVersionMatchScore; });
    // Such keys may be shared by models that the catalogue lacks, so they only order the guesses.
    std::ranges::stable_sort(m_candidates, {}, [&](const Candidate& one) {
        return !one.target ? 0 : std::ranges::count_if(one.target->distinguishingKeys, [&](const auto& key) {
            return !target.configKeys.contains(key);
        });
    });
}

void CatalogueMatch::narrowByNames(const Clues& clues)
{
    for (const std::string& name : clues.pathNames) {
        const auto score = [&](const Candidate& one) { return nameScore(name, one.entry->name); };
        const std::size_t before = m_candidates.size();
        const int best = keepBest(m_candidates, score);
        if (best >= kVersionMatchScore || m_candidates.size() < before)
            m_reason = say("It has these shapes, and the name “%1” resembles its name.", name);
        std::vector<Candidate> named = m_sameShapes;
        if (clues.target && clues.context.knownAs().empty() && keepBest(named, score) >= kVersionMatchScore &&
            best < kVersionMatchScore) {
            m_findings.push_back(
                Finding::warning(Code::OtherTarget,
                                 say("The name “%1” suggests %2, which was trained for %3, not for %4. A drafter runs "
                                     "with any target of the right sizes, but few of its drafts are accepted.",
                                     name, named.front().entry->name, named.front().entry->target, clues.target->name),
                                 say("Check that the target is the one that this drafter was trained for.")));
        }
        if (best >= kVersionMatchScore || std::ranges::any_of(m_candidates, [&](const Candidate& one) {
                return spellsHubName(name, one.entry->name);
            }))
            break;
        for (const KnownTarget& known : clues.catalogue.targets()) {
            const bool fits = valueAt(known.target.values, "hidden_size") == clues.proofs.provenValue("hidden_size");
            if (fits && !clues.target && nameScore(name, known.target.name) >= kVersionMatchScore)
                m_doubt = say("But the name “%1” points to another target, such as %2.", name, known.target.name);
        }
    }
}

bool CatalogueMatch::narrowByValue(const std::string& key, const Json& value)
{
    return keepBest(m_candidates, [&](const Candidate& one) {
               return int{value.is_null() || one.values.value(key, value) == value};
           }) > 0;
}

Claim CatalogueMatch::claimFor(const FieldSpec& spec) const
{
    constexpr std::size_t kMostShown = 6;
    Claim claim;
    Text positions;
    bool allAgree = true;
    std::vector<std::string> silent;
    for (std::size_t index = 0; index < m_candidates.size(); ++index) {
        const Candidate& candidate = m_candidates[index];
        const Json* published = findPath(candidate.values, spec.key);
        const auto value = published ? coerceValue(spec, *published) : std::nullopt;
        if (value && index == 0)
            claim = {*value, Origin::Guess};
        else if (value && claim.alternatives.size() < kMostShown)
            claim.offer(*value);
        allAgree = allAgree && value == claim.value;
        if (index >= kMostShown)
            continue;
        if (!value) {
            silent.push_back(candidate.entry->name);
            continue;
        }
        const Text position = say("%1 has %2", candidate.entry->name, summariseValue(*value));
        positions = positions.empty() ? position : say("%1; %2", positions, position);
    }
    if (!claim.isKnown())
        return claim;
    if (!allAgree) {
        claim.evidence = sentences(
            {say("Several known drafters fit: %1.", positions),
             silent.empty() ? Text() : say("The catalogue does not have this value for %1.", join(silent, ", ")),
             say("Say which one this is, if any.")});
    } else {
        claim.origin = m_isIdentified ? Origin::Matched : Origin::Guess;
        const Text names = someOf(namesOf(m_candidates), kMostShown);
        claim.evidence =
            m_candidates.size() == 1
                ? sentences({say("Published for %1.", names), m_reason, m_doubt})
                : sentences({say("All the known drafters that match use this value: %1.", names), m_reason, m_doubt});
    }
    // To guess that an optional key is absent adds nothing.
    const bool addsNothing = claim.origin == Origin::Guess && claim.value.is_null() && spec.isOptional;
    return addsNothing ? Claim{.alternatives = claim.alternatives} : claim;
}

} // namespace sw
