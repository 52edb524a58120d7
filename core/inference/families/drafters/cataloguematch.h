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

/// The known drafters that a checkpoint may be: those with its shapes, narrowed by the target, by the sizes that the
/// user set and by the file and folder names. Shapes identify nothing; a hash, the user's word or a name does.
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
        bool isVariant;
    };

    explicit CatalogueMatch(const Clues& clues);

    const std::vector<Candidate>& sameShapes() const { return m_sameShapes; }
    /// The best first.
    const std::vector<Candidate>& candidates() const { return m_candidates; }
    const Findings& findings() const { return m_findings; }

    /// Whether the candidates are releases of the one checkpoint that this is.
    bool isIdentified() const { return m_isIdentified; }

    /// `matched` if it is identified, and its releases publish one value. Otherwise a guess at the best one's, or
    /// unknown if that has none; the other candidates' values are its alternatives.
    Claim claimFor(const FieldSpec& spec) const;

private:
    void suspectLostLayers(const Clues& clues);
    void takeAsNamed(const Clues& clues);
    void narrowByTarget(const Target& target);
    void narrowByNames(const Clues& clues);
    void identifyByNames(const Clues& clues);
    /// Keeps the candidates that agree with `value`, if any do.
    bool narrowByValue(const std::string& key, const Json& value);

    std::vector<Candidate> m_sameShapes;
    std::vector<Candidate> m_candidates;
    Findings m_findings;
    /// Why the candidates fit, for the evidence.
    Text m_reason = say("It has these shapes.");
    /// What speaks against them; empty if nothing does.
    Text m_doubt;
    bool m_isIdentified = false;
};

} // namespace sw
