#pragma once

#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/proofs.h"

namespace sw {

/// How a drafter's tensors differ from its family's by design. Such a drafter is not damaged, but its family's config
/// may not describe it.
class Variant {
public:
    /// Nothing if the family explains every tensor.
    static std::optional<Variant> of(const Family& family, const Structure& structure);

    /// The faults of the tensors, and a warning that this is a variant.
    const Findings& findings() const { return m_findings; }
    /// The faults that it has if a config says that it is of the family's own class.
    const Findings& faultsAsPlain() const { return m_faultsAsPlain; }
    /// Takes back the proofs that rest on the family's design.
    void weaken(Proofs& proofs, const Family& family) const;

private:
    Findings m_findings;
    Findings m_faultsAsPlain;
    bool m_changesLayers = false;
};

/// The warning for a variant. `cause` says how it differs.
Finding unknownVariant(const Text& cause, const Text& advice = {});

} // namespace sw
