#pragma once
#include "core/inference/families/drafters/tapsplit.h"

namespace sw {

/// Lists the compatible targets, warns of doubtful taps and mask tokens, and adds their remarks.
/// `target` is null unless one was given that passed `TapSplit::checkTarget`.
void reviewPairing(Resolution& resolution, const Target* target, const TapSplit& split, const Catalogue& catalogue);

} // namespace sw
