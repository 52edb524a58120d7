#pragma once

#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/proofs.h"

namespace sw {

struct Candidate {
    const KnownDrafter* entry;
    /// Null if the catalogue lacks it.
    const KnownTarget* target;
    Json values;
};

/// The known drafters that a checkpoint may be. Equal shapes do not identify one, so they are narrowed by the target,
/// by the sizes that the user set, by the words of the file and folder names, and last by the existing config.
class CatalogueMatch {
public:
    struct Clues {
        const Family& family;
        const Proofs& proofs;
        const SizeSolver& solver;
        const std::vector<std::string>& pathNames;
        const Catalogue& catalogue;
        const Context& context;
        /// Null if there is none, or if it does not fit the tensors.
        const Target* target;
        const Json& config;
    };

    explicit CatalogueMatch(const Clues& clues);

    const std::vector<Candidate>& sameShapes() const { return m_sameShapes; }
    /// The best first.
    const std::vector<Candidate>& candidates() const { return m_candidates; }
    const Findings& findings() const { return m_findings; }

    /// `matched` if all candidates publish one value. Otherwise a guess at the best one's, or unknown if that has none;
    /// the other candidates' values are its alternatives.
    Claim claimFor(const FieldSpec& spec) const;

private:
    void suspectLostLayers(const Clues& clues);
    void takeAsNamed(const Clues& clues);
    void narrowByTarget(const Target& target);
    void narrowByNames(const Clues& clues);
    /// Keeps the candidates that agree with `value`, if any do.
    bool narrowByValue(const std::string& key, const Json& value);

    std::vector<Candidate> m_sameShapes;
    std::vector<Candidate> m_candidates;
    Findings m_findings;
    /// Why the candidates fit, for the evidence.
    Text m_reason = say("It has these shapes.");
    /// Why their values are only guesses; empty if they are not.
    Text m_doubt;
    bool m_isConfirmed = false;
};

} // namespace sw
