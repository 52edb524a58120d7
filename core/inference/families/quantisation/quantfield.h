#pragma once

#include "core/inference/families/quantisation/modulesurvey.h"
#include "core/inference/fields/proofs.h"

namespace sw {

/// Adds `quantization_config` to a family's fields, with the value that the packed modules call for. Where none is
/// packed, the field is in use only if a config says otherwise.
void addQuantisationField(ModuleSurvey survey, bool isDrafter, std::vector<FieldSpec>& specs, Proofs& proofs);

/// Warns if a drafter's `fc` is packed, and the engine would build it unquantised. A null engine stands for the main
/// ones.
Findings checkPackedFusion(const ModuleSurvey& survey, const Engine* engine);

} // namespace sw
