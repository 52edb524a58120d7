#pragma once

#include "core/inference/families/quantisation/modulesurvey.h"
#include "core/inference/fields/proofs.h"

namespace sw {

/// Adds `quantization_config` to a family's fields, with the value that the packed modules call for. Where none is
/// packed, the field is in use only if a config says otherwise. The survey must outlive the specs.
void addQuantisationField(const ModuleSurvey& survey, bool isDrafter, std::vector<FieldSpec>& specs, Proofs& proofs);

} // namespace sw
