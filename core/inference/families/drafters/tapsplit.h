#pragma once

#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/proofs.h"

namespace sw {

/// The error for a target that the drafter's `key` rules out.
Finding targetMismatch(const char* key, const Target& target, const Text& message);
Text otherWidthThan(const Target& target, const Json& needed);

/// `fc` shows only the product of the tap count and the width of one tap. This splits it.
class TapSplit {
public:
    /// All three must outlive it.
    TapSplit(const Family& family, const Proofs& proofs, const SizeSolver& solver);

    /// An error if no number of taps gives the columns of `fc`.
    const Findings& findings() const { return m_findings; }
    /// The columns of `fc`; nothing without one, or after that error.
    std::optional<std::int64_t> fusedWidth() const { return m_fusedWidth; }
    /// Why the tensors rule this target out. `statedWidth` is the `target_hidden_size` of the user or the config.
    Findings checkTarget(const Target& target, const Json& statedWidth = {}) const;
    /// `target_hidden_size` or `tap_count` for a target that passed `checkTarget`.
    Claim claimFor(const std::string& key, const Target& target) const;

private:
    /// The widths that a tap of this target can have here, the likeliest first.
    std::vector<std::int64_t> widthsFor(const Target& target) const;
    bool hasOwnTables() const;
    Text widthProblem(const Target& target, const Json& statedWidth) const;

    const Family& m_family;
    const Proofs& m_proofs;
    const SizeSolver& m_solver;
    std::optional<std::int64_t> m_fusedWidth;
    Findings m_findings;
};

} // namespace sw
