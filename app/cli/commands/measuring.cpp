#include "app/cli/commands/measuring.h"

#include "app/cli/commands/reading.h"
#include "core/base/strings.h"
#include "core/evidence/acceptance/conclusions.h"
#include "core/inference/fields/fieldvalue.h"

#include <cmath>

namespace sw::cli {

namespace {

Json acceptanceJson(const Acceptance& acceptance)
{
    return {{"tokens_per_step", acceptance.tokensPerStep},
            {"low", acceptance.low},
            {"high", acceptance.high},
            {"steps", acceptance.steps},
            {"by_position", acceptance.byPosition},
            {"useful_proposals", acceptance.usefulProposals()}};
}

} // namespace

Option recordingOption()
{
    return {"--recording", "FILE", "Run the drafter on this recording of its target; record makes one"};
}

Option searchOption()
{
    return {"--search", "", "With --recording, find the settings that the drafter was trained with"};
}

Result<std::optional<Measurement>> measureIfAsked(Invocation& run, Measuring::Scope scope)
{
    const bool searches = run.arguments.has("--search") || scope == Measuring::Scope::Search;
    if (!run.arguments.has("--recording") && run.arguments.has("--search"))
        return fail(Code::Usage, say("--search needs a recording of the target."),
                    say("Make one with record TARGET -o FILE, and add --recording FILE."));
    if (!run.arguments.has("--recording"))
        return std::nullopt;
    SW_TRY_VALUE(path, run.locator.locate(run.arguments.value("--recording"), {}));
    SW_TRY_VALUE(recording, Recording::open(path, {}));
    Context context = run.context();
    if (!context.choices.target)
        context.choices.target = recording->target();
    SW_TRY_VALUE(measuring, Measuring::plan(run.analysis(), context, run.catalogue, recording,
                                            searches ? Measuring::Scope::Search : scope, {}));
    SW_TRY_VALUE(report,
                 withLongWork(run, searches ? "Searching" : "Measuring",
                              [&](const Job& job, const auto& onNotice) { return measuring.run(job, onNotice); }));
    // A check is about the config as it is.
    if (context.config() && !run.arguments.has("--search"))
        report.observation.measurements.clear();
    context.evidence.record({report.observation});
    run.context() = std::move(context);
    run.resolve();
    run.addToReply("acceptance", acceptanceJson(report.measured.measurement.best));
    if (searches)
        run.addToReply("acceptance_before", acceptanceJson(report.measured.measurement.start));
    return std::move(report.measured.measurement);
}

void printAcceptance(const Terminal& to, const Measurement& measurement)
{
    const Acceptance& best = measurement.best;
    const std::string now = formatTokensPerStep(best.tokensPerStep);
    const std::string before = formatTokensPerStep(measurement.start.tokensPerStep);
    to.line(sentences({say("%1 tokens a step (95% interval %2 to %3, over %4 steps).", now,
                           formatTokensPerStep(best.low), formatTokensPerStep(best.high), formatExact(best.steps)),
                       before == now ? Text() : say("Before the search: %1.", before)}),
            Colour::Bold);
}

void printMeasuredValues(const Terminal& to, const Fields& fields)
{
    std::map<Origin, std::vector<std::string>> options;
    for (const Field& field : fields) {
        if (!field.isUsed || !isAmong(field.key(), setting::kSearchable))
            continue;
        std::string value = formatValue(field.effective.value);
        std::erase(value, ' ');
        options[field.effective.origin].push_back("--set " + field.key() + '=' + value);
    }
    if (!options.contains(Origin::Measured))
        return;
    to.line(say("To use the measured values without another search: %1", join(options[Origin::Measured], " ")),
            Colour::Dim);
    if (options.contains(Origin::Guess))
        to.line(say("The result also rests on these guesses: %1", join(options[Origin::Guess], " ")), Colour::Dim);
}

void printAcceptanceByPosition(const Terminal& to, const Acceptance& acceptance)
{
    constexpr double kBarWidth = 40;
    to.stream() << "Proposal  Accepted\n";
    for (std::size_t index = 0; index < acceptance.byPosition.size(); ++index) {
        const double share = acceptance.byPosition[index];
        std::string line;
        appendCell(line, std::to_string(index + 1), 8);
        appendCell(line, std::to_string(std::lround(share * 100)) + '%', 4);
        to.stream() << trimmed(line + std::string(std::lround(share * kBarWidth), '#')) << '\n';
    }
    if (acceptance.usefulProposals() < acceptance.byPosition.size())
        to.line(say("Draft tokens after the first %1 add less than 2% to the tokens per step.",
                    acceptance.usefulProposals()));
}

} // namespace sw::cli
