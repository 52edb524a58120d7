#pragma once

#include "core/evidence/acceptance/measurement.h"
#include "core/evidence/acceptance/recording.h"
#include "core/inference/evidence.h"
#include "core/inference/fields/field.h"

namespace sw {

constexpr std::string_view kMeasuringProbe = "measuring";

struct Measured {
    const Measurement& measurement;
    const MeasureRequest& request;
    /// As they were before.
    const Fields& fields;
    const Recording& recording;
    bool startsFromConfig;
};

/// The claims and findings that follow from a measurement.
Observation conclude(const Measured& measured);

/// "1.63"
std::string formatTokensPerStep(double tokens);

} // namespace sw
