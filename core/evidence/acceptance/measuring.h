#pragma once

#include "core/evidence/acceptance/conclusions.h"
#include "core/evidence/acceptance/measurement.h"
#include "core/evidence/acceptance/recording.h"
#include "core/inference/analysis.h"

namespace sw {

struct MeasureReport {
    MeasureResult measured;
    Observation observation;
};

/// Runs a drafter on a recording, in shapewright-measure: on the host that holds both files if it is installed there,
/// and otherwise here.
class Measuring {
public:
    enum class Scope { CurrentSettings, Search };

    /// Whether this is a kind of drafter that we can run.
    static bool covers(const Identity& identity);

    /// Why this drafter cannot be run whatever its settings are; nothing if it can.
    static std::optional<Finding> obstacle(const Analysis& analysis, const Resolution& resolution);

    /// Reads no weights. It fails for a drafter that we cannot run, a recording of another target, or a needed value
    /// that is unknown. `analysis` must outlive it. Without a target in `context`, the recording's is taken.
    static Result<Measuring> plan(const Analysis& analysis, Context context, const Catalogue& catalogue,
                                  std::shared_ptr<const Recording> recording, Scope scope, const Job& job);

    /// `onNotice` is told how much will cross a network.
    Result<MeasureReport> run(const Job& job, const std::function<void(const Text&)>& onNotice) const;

private:
    Measuring(const Analysis& analysis, std::shared_ptr<const Recording> recording)
        : m_analysis(analysis), m_recording(std::move(recording))
    {
    }

    Result<void> takeSettings(Scope scope);
    Result<Measurement> ask(const Job& job, const std::function<void(const Text&)>& onNotice) const;
    Text transferNotice() const;

    const Analysis& m_analysis;
    std::shared_ptr<const Recording> m_recording;
    Resolution m_resolution;
    Json m_circumstances;
    MeasureRequest m_request;
    /// False if an invalid value had to be replaced, so that the search does not start from the config.
    bool m_startsFromConfig = true;
};

} // namespace sw
