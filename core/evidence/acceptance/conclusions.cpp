#include "core/evidence/acceptance/conclusions.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <fmt/format.h>

namespace sw {

namespace {

Text whyUnsettled(const std::string& key, const MeasureResult& measured)
{
    const std::size_t longest = measured.longestText;
    const SearchedField& found = measured.measurement.fields.at(key);
    if (key == setting::kWindow)
        return say("The recorded texts have at most %1 tokens, too few to show the window size. Record longer texts.",
                   longest);
    if (key == setting::kMask)
        return say("No token that was tried won clearly, so the mask may be one that was not tried.");
    if (key == setting::kBlock)
        return say("Measuring did not single out a size: those listed draft about as well.");
    if (key == setting::kLayerTypes || key == setting::kRopeBase)
        return say("Measuring ruled out only %1 other values, on texts of up to %2 tokens. Longer texts, or more, may "
                   "settle it.",
                   found.worse, longest);
    return say("Measuring ruled out only %1 other values. More texts may settle it.", found.worse);
}

bool showsWindow(const Measurement& measurement)
{
    return measurement.fields.contains(setting::kWindow) && measurement.fields.at(setting::kWindow).isSettled;
}

/// What the comparison took for granted.
Text limitOf(const std::string& key, const MeasureResult& measured)
{
    if (key == setting::kMask)
        return say("Of the ordinary tokens, only the few that the drafter responds to most were tried.");
    if (key == setting::kLayerTypes && !showsWindow(measured.measurement))
        return say("The texts are too short to show a window above %1 tokens, so causal layers were taken to be the "
                   "sliding ones.",
                   measured.longestText);
    return {};
}

Claim claimFor(const std::string& key, const MeasureResult& measured)
{
    const SearchedField& found = measured.measurement.fields.at(key);
    const bool isAllSliding = key == setting::kLayerTypes &&
                              std::find(found.value.begin(), found.value.end(), kFullAttention) == found.value.end();
    if (!found.isSettled)
        return {found.value, Origin::Guess, whyUnsettled(key, measured), {}, found.ties};
    if (isAllSliding && !showsWindow(measured.measurement))
        return {found.value,
                Origin::Guess,
                say("Measuring shows that every layer is causal. Only longer texts can show whether they also slide."),
                {},
                found.ties};
    const std::string& file = measured.fileName;
    return {
        found.value,
        Origin::Measured,
        sentences({found.worse == 1 ? say("On the texts of %1, the other value was clearly worse.", file)
                                    : say("On the texts of %1, %2 other values were clearly worse.", file, found.worse),
                   found.ties.empty() ? Text() : say("Those listed as alternatives draft as well as this one."),
                   limitOf(key, measured)}),
        {},
        found.ties};
}

Finding draftsNothing(const MeasureResult& measured)
{
    const std::string tokens = formatTokensPerStep(measured.measurement.best.tokensPerStep);
    if (measured.request.searched.empty()) {
        return Finding::warning(
                   Code::DraftsNothing,
                   say("With these settings the drafter gets %1 tokens a step, which is no better than chance.",
                       tokens),
                   say("Search for the settings that it was trained with."))
            .onField(setting::kTaps)
            .offering(action::SearchSettings{});
    }
    return Finding::error(Code::DraftsNothing,
                          say("The drafter does no better than chance under any settings tried: %1 tokens a step. It "
                              "is untrained, or is for another target than %2.",
                              tokens, measured.targetName),
                          say("Record the very model that it was trained on, and check any values that you set."))
        .stoppingExport();
}

/// About the values that a config or the catalogue gave, and that the search replaced.
std::optional<Finding> changeOfStatedValues(const MeasureResult& measured)
{
    const Measurement& measurement = measured.measurement;
    std::vector<std::string> keys;
    std::vector<std::string> changes;
    for (const std::string& key : setting::kSearchable) {
        const auto found = measurement.fields.find(key);
        if (found == measurement.fields.end() || found->second.value == measured.request.settings[key])
            continue;
        keys.push_back(key);
        changes.push_back(key + " = " + summariseValue(found->second.value));
    }

    const bool wasStated =
        std::ranges::any_of(keys, [&](const std::string& key) { return isAmong(key, measured.request.stated); });
    if (keys.empty() || !(wasStated || (measured.hasConfig && measurement.isClearlyBetter)))
        return std::nullopt;
    const std::string before = formatTokensPerStep(measurement.start.tokensPerStep);
    const std::string after = formatTokensPerStep(measurement.best.tokensPerStep);
    Finding finding =
        measurement.isClearlyBetter
            ? Finding::warning(Code::DraftsWorse,
                               say("The config gets %1 tokens a step. It would get %2 with these changes: %3.", before,
                                   after, join(changes, "; ")),
                               say("Use the measured values."))
            : Finding::note(Code::MeasuredChange,
                            say("The drafter gives the recorded answers a higher probability with %1. Tokens per step "
                                "go from %2 to %3, which may be chance.",
                                join(changes, "; "), before, after),
                            say("Use the measured values."));
    if (!measured.startsFromConfig)
        finding = Finding::note(Code::MeasuredChange,
                                say("The config has an invalid value. The drafter gets %1 tokens a step with %2.",
                                    after, join(changes, "; ")),
                                say("Use the measured values."));
    return std::move(finding)
        .onField(keys.front())
        .offering(keys.size() == 1 ? Action(action::SetField{formatValue(measurement.fields.at(keys.front()).value)})
                                   : action::UseMeasuredValues{});
}

} // namespace

std::string formatTokensPerStep(double tokens)
{
    return fmt::format("{:.2f}", tokens);
}

Observation conclude(const MeasureResult& measured)
{
    Observation observation{kMeasuringProbe};
    for (const auto& [key, found] : measured.measurement.fields)
        observation.measurements[key] = claimFor(key, measured);
    if (measured.measurement.draftsNothing)
        observation.findings.push_back(draftsNothing(measured));
    else if (measured.measurement.wasDiscarded)
        observation.findings.push_back(
            Finding::note(Code::NotSettled,
                          say("The search found settings that give the recorded answers a higher probability, but "
                              "fewer drafts are accepted with them, so nothing was changed."),
                          say("Record more texts, and search again.")));
    else if (auto change = changeOfStatedValues(measured))
        observation.findings.push_back(std::move(*change));
    return observation;
}

Observation conclude(const MeasureResult& measured, const Json& circumstances)
{
    Observation observation = conclude(measured);
    for (const char* basis : {"weights", "config", "target", "edits", "measured"})
        observation.dependsOn[basis] = circumstances[basis];
    return observation;
}

std::shared_ptr<const Observation> takeUp(const MeasureResult& measured, const Json& circumstances)
{
    Observation taken{.probe = "measured-values",
                      .dependsOn = {{"weights", circumstances["weights"]}},
                      .measurements = conclude(measured).measurements,
                      .record = measured};
    for (const std::string& key : setting::kSearchable) {
        // The block's size hardly bears on the first proposals, which the search scores.
        if (!measured.request.searched.contains(key) && key != setting::kBlock)
            taken.dependsOn["edits." + key] = valueAt(circumstances, "edits." + key);
    }
    return std::make_shared<const Observation>(std::move(taken));
}

} // namespace sw
