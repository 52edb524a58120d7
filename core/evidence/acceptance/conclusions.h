#pragma once

#include "core/evidence/acceptance/measurement.h"
#include "core/evidence/acceptance/recording.h"
#include "core/inference/evidence.h"
#include "core/inference/fields/field.h"

namespace sw {

constexpr std::string_view kMeasuringProbe = "measuring";

/// All that is needed to word a measurement, or to show it again later without the recording.
struct MeasureResult {
    Measurement measurement;
    MeasureRequest request;
    /// Of the recording.
    std::string fileName;
    std::string targetName;
    std::size_t longestText = 0;
    bool hasConfig = false;
    /// False if an invalid value had to be replaced, so that the search did not start from the config.
    bool startsFromConfig = true;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureResult, measurement, request, fileName, targetName, longestText, hasConfig,
                                   startsFromConfig)

/// The claims and findings that follow from a measurement.
Observation conclude(const MeasureResult& measured);
/// The same, to hold only while the weights, the config and the choices are as in `circumstances`.
Observation conclude(const MeasureResult& measured, const Json& circumstances);

/// Only the claims, for `Choices::measured`. They are facts about the weights, so they outlast exports and later edits.
/// They lapse with an edit that the search had to take as true.
std::shared_ptr<const Observation> takeUp(const MeasureResult& measured, const Json& circumstances);

/// "1.63"
std::string formatTokensPerStep(double tokens);

} // namespace sw
