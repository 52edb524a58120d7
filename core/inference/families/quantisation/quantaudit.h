#pragma once

#include "core/inference/families/quantisation/modulesurvey.h"

namespace sw {

/// How a quantization_config differs from the tensors.
struct QuantDifference {
    /// What differs, and what an engine then does.
    Text message;
    std::string tensor;
    /// The config with only its exclusion list corrected; null where more is wrong.
    Json corrected;
};

/// Nothing where they agree, and where the config uses a method or a pattern that we cannot judge.
/// `quantisesFusion` says whether the engine builds a drafter's `fc` quantised unless it is excluded.
std::optional<QuantDifference> compareQuantConfig(const Json& config, const ModuleSurvey& survey, bool quantisesFusion);

} // namespace sw
