#pragma once

#include "core/evidence/probe.h"

#include <array>

namespace sw {

/// NaNs, infinities and runs of zeros, told from those of a healthy checkpoint by `resources/value-rules.json`.
PlannedProbe planDamageProbe(const ProbeSubject& subject, const Job& job);
/// The values against the checksums of a PyTorch archive.
PlannedProbe planChecksumProbe(const ProbeSubject& subject, const Job& job);
/// Each file's SHA-256 against the user's, the download's and the catalogue's.
PlannedProbe planHashProbe(const ProbeSubject& subject, const Job& job);
/// Whether a stored head is a copy of the embedding. An untied model costs one read.
PlannedProbe planTyingProbe(const ProbeSubject& subject, const Job& job);
/// `head_dim`, where the shapes leave it open. `docs/using/head-size.md` has the method and its accuracy.
PlannedProbe planHeadSizeProbe(const ProbeSubject& subject, const Job& job);
/// Whether a drafter's `d2t` names a token of the target for each of its own.
PlannedProbe planTokenMapProbe(const ProbeSubject& subject, const Job& job);

/// In the order in which they run.
inline constexpr std::array kProbes = {planDamageProbe,   planChecksumProbe, planHashProbe,
                                       planTokenMapProbe, planTyingProbe,    planHeadSizeProbe};

} // namespace sw
