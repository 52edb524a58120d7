#include "app/cli/commands/commands.h"

#include "app/cli/commands/copying.h"
#include "app/cli/commands/measuring.h"
#include "app/cli/commands/reading.h"
#include "app/cli/frame/interrupt.h"
#include "app/cli/frame/invocation.h"
#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/output/bundle.h"
#include "core/output/repairs.h"

namespace sw::cli {

namespace {

struct Exported {
    std::string text;
    /// Empty for standard output.
    std::string destination;
};

void printDifferences(const Invocation& run, const PreparedExport& prepared)
{
    if (const Text caution = prepared.caution(); !caution.empty())
        run.err.line(caution, Colour::Yellow);
    if (!prepared.differences)
        return;
    const std::string name = prepared.destination.text();
    run.err.line(prepared.differences->empty() ? say("%1 already has these values.", name)
                                               : say("Differences from %1:", name));
    const auto side = [](const std::optional<Json>& value) {
        return value ? asText(summariseValue(*value)) : say("(absent)");
    };
    for (const ConfigDifference& difference : *prepared.differences)
        run.err.line(say("  %1: %2 → %3", difference.path, side(difference.before), side(difference.after)));
}

void printDoubts(const Invocation& run)
{
    std::vector<std::string> harmless;
    for (const Field* field : guessesIn(run.resolution())) {
        const Claim& claim = field->effective;
        if (!field->matters()) {
            harmless.push_back(field->key());
            continue;
        }
        run.err.stream() << run.err.paint("guess", Colour::Yellow) << ' ';
        run.err.line(say("%1 = %2. %3", field->key(), summariseValue(claim.value), claim.evidence));
    }
    if (!harmless.empty())
        run.err.line(say("Also guessed, at little risk: %1.", join(harmless, ", ")), Colour::Dim);
    for (const Text& departure : departuresIn(run.resolution())) {
        run.err.stream() << run.err.paint("differs", Colour::Yellow) << ' ';
        run.err.line(departure);
    }
}

Result<Exported> exportTo(Invocation& run, const std::string& path, ExportKind kind)
{
    // The login may ask questions, so it comes before Ctrl+C is taken over.
    SW_TRY(run.locator.locate(path, {}));
    const InterruptGuard interrupt;
    std::optional<ProgressBar> progress(std::in_place, run.streams.err, run.streams.errIsTerminal, "Bundling");
    const Job job = progress->job(interrupt.token());
    SW_TRY_VALUE(plan, ExportPlan::prepare(run.source(), run.locator, path, kind, job));
    printDifferences(run, plan.config);
    plan.keepsBackup = run.arguments.has("--backup");
    SW_TRY_VALUE(outcome, plan.write(run.arguments.has("--force") ? Replace::Yes : Replace::No, job));
    progress.reset();
    if (kind == ExportKind::Bundle) {
        run.err.line(outcome.weights);
        run.markBundled();
    }
    if (outcome.backup.isValid())
        run.err.line(say("The old config is kept as %1.", outcome.backup.text()));
    return Exported{plan.config.text, plan.config.destination.text()};
}

Findings refusalsOf(const Invocation& run)
{
    Findings refusals = exportRefusals(run.source());
    std::vector<std::string> guessed;
    for (const Field* field : guessesIn(run.resolution(), true))
        guessed.push_back(field->key());
    if (run.arguments.has("--strict") && !guessed.empty()) {
        refusals.push_back(
            Finding::error(Code::Guess, say("--strict refuses guesses: %1.", join(guessed, ", ")),
                           say("Give their values with --as NAME or --set KEY=VALUE, or leave out --strict.")));
    }
    // What is exported has no record beside it, so nothing would warn of it again.
    for (Finding finding : run.arguments.has("--strict") ? run.resolution().findings : Findings()) {
        finding.severity = Severity::Error;
        if (finding.code == Code::DiffersFromRecord)
            refusals.push_back(std::move(finding));
    }
    return refusals;
}

Result<Exported> writeExport(Invocation& run)
{
    const std::string file = run.arguments.value("--output");
    if (run.arguments.has("--bundle"))
        return exportTo(run, run.arguments.value("--bundle"), ExportKind::Bundle);
    if (!file.empty() && file != "-" && file != "/dev/stdout")
        return exportTo(run, file, ExportKind::File);
    return configText(run.source()).map([](std::string text) { return Exported{std::move(text)}; });
}

/// A PyTorch checkpoint that gets no config from us is still converted, and keeps the config that it has.
Status convertOnly(Invocation& run)
{
    const std::string folder = run.arguments.value("--bundle");
    const auto outcome = writeUnwrappedCopy(run, folder);
    if (!outcome)
        return run.fail(outcome.error());
    const Status status = run.finish(Status::Done, {{"config", nullptr}, {"written", folder}});
    run.err.line(
        sentences(
            {*outcome,
             say("Shapewright writes no config for this kind of checkpoint, so it did not check or change one.")}),
        Colour::Green);
    return status;
}

Status exportConfig(Invocation& run)
{
    if (run.arguments.has("--output") && run.arguments.has("--bundle"))
        return run.fail(
            Finding::error(Code::Usage, say("-o and --bundle contradict each other."), say("Give only one of them.")));
    if (run.arguments.has("--force") && !run.arguments.has("--output") && !run.arguments.has("--bundle"))
        return run.fail(Finding::error(Code::Usage,
                                       say("--force replaces a file, but this export goes to standard output."),
                                       say("Add -o FILE, or leave --force out.")));
    if (run.arguments.has("--backup") && !run.arguments.has("--force"))
        return run.fail(Finding::error(Code::Usage, say("--backup keeps a config that --force replaces."),
                                       say("Add --force, or leave --backup out.")));
    const auto measured = openAndSettle(run).and_then([&] { return measureIfAsked(run); });
    if (!measured)
        return run.fail(measured.error());
    if (*measured)
        printAcceptance(run.err, **measured);
    printMeasuredValues(run.err, run.resolution().fields);
    if (run.arguments.has("--bundle") && UnwrappedCopy::standsInForBundle(run.analysis(), run.resolution()))
        return convertOnly(run);
    if (const Findings refusals = refusalsOf(run); !refusals.empty()) {
        run.report(refusals);
        const Status status = run.finish(Status::Failed);
        run.err.line(say("Nothing was exported."));
        return status;
    }
    const auto exported = writeExport(run);
    if (!exported)
        return run.fail(exported.error());

    if (!run.wantsJson() && exported->destination.empty())
        run.streams.out << exported->text;
    run.markRepaired();
    const auto config = parseJsonFile(exported->text, {});
    const Status status =
        run.finish(Status::Done, {{"config", config ? config->content : Json()},
                                  {"written", exported->destination.empty() ? Json() : Json(exported->destination)}});
    printDoubts(run);
    if (!exported->destination.empty())
        run.err.line(say("Wrote %1.", exported->destination), Colour::Green);
    return status;
}

} // namespace

Command exportCommand()
{
    return {"export", "Write config.json, or a folder that engines load",
            withSharedOptions({
                {"-o,--output", "FILE", "Write here instead of to standard output"},
                {"--bundle", "DIR", "Make a folder with config.json and the weights"},
                {"--strict", "", "Refuse to export guesses that matter, or values that a trainer's record contradicts"},
                {"--force", "", "Replace an existing config"},
                {"--backup", "", "With --force, keep the replaced config as a .bak file"},
                settleOption(),
                recordingOption(),
                searchOption(),
                {"--format", "NAME", "The schema; by default that of the existing config", {"native", "speculators"}},
            }),
            exportConfig};
}

} // namespace sw::cli
