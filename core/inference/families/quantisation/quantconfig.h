#pragma once

#include "core/inference/families/quantisation/modulesurvey.h"
#include "core/inference/fields/field.h"

namespace sw {

/// The quantization_config that describes the packed modules, of which there must be some. It is a guess, since every
/// format has settings that leave no trace; the evidence names them. It is unknown where no one config fits.
Claim deriveQuantConfig(const ModuleSurvey& survey);

/// The entry of an exclusion list that leaves this module unquantised.
std::string exclusionEntry(const PlainModule& module);

/// The name of a scheme's mode in MLX.
std::string_view mlxModeOf(QuantFormat format);

} // namespace sw
