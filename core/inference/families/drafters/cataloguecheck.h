#pragma once

#include "core/inference/catalogue/catalogue.h"

namespace sw {

/// What is mistyped in a drafter's entry, and so would be passed over without a word: its family, target or values.
Findings checkCatalogueEntry(const KnownDrafter& entry, const Catalogue& catalogue);

} // namespace sw
