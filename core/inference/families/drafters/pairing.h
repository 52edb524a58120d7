#pragma once

#include "core/inference/fields/proofs.h"
#include "core/inference/model.h"

namespace sw {

/// Why the tensors rule this target out, whatever the config says.
Findings checkTargetSizes(const Proofs& proofs, const Target& target);

/// Lists the compatible targets, warns of doubtful taps and mask tokens, and adds their remarks.
/// `target` is null unless one was given that passed `checkTargetSizes`.
void reviewPairing(Resolution& resolution, const Target* target, const Catalogue& catalogue);

} // namespace sw
