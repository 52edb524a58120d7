#include "app/cli/commands/commands.h"

#include "app/cli/commands/copying.h"
#include "app/cli/frame/interrupt.h"
#include "app/cli/frame/invocation.h"
#include "core/output/predictionlayer.h"
#include "core/output/repairs.h"

namespace sw::cli {

namespace {

/// Where a repair wrote, and what; no place if it had nothing to do.
struct Repaired {
    Location place;
    Text outcome;
};

Result<Repaired> rebuildIndex(const Invocation& run)
{
    const auto index = RebuiltIndex::prepare(run.analysis().checkpoint);
    if (!index && index.error().severity == Severity::Note)
        return Repaired{.outcome = index.error().message};
    if (!index)
        return fail(index.error());
    return index->destination.write(index->text, run.arguments.has("--force") ? Replace::Yes : Replace::No, {})
        .map([&] {
            return Repaired{index->destination, say("Wrote %1.", index->destination.text())};
        });
}

Result<Repaired> stripPrefix(const Invocation& run)
{
    const std::string path = run.arguments.value("--output");
    SW_TRY_VALUE(outcome, writeUnwrappedCopy(run, path));
    return run.locator.locate(path, {}).map([&](const Location& folder) { return Repaired{folder, outcome}; });
}

Result<Repaired> copyPredictionLayer(const Invocation& run)
{
    SW_TRY_VALUE(from, Opener(run.catalogue, run.locator).locate(run.arguments.value("--prediction-layer-from")));
    SW_TRY_VALUE(base, analyse(from, {}));
    SW_TRY_VALUE(folder, run.locator.locate(run.arguments.value("--output"), {}));
    const InterruptGuard interrupt;
    ProgressBar progress(run.streams.err, run.streams.errIsTerminal, "Copying");
    SW_TRY_VALUE(outcome, copyWithPredictionLayers(run.source(), *base, folder, progress.job(interrupt.token())));
    return Repaired{folder, outcome};
}

Status repair(Invocation& run)
{
    const Json nothingWritten = {{"written", nullptr}};
    const bool strips = run.arguments.has("--strip-prefix");
    const bool adds = run.arguments.has("--prediction-layer-from");
    const bool copies = strips || adds;
    if (int{strips} + int{adds} + int{run.arguments.has("--index")} != 1 || copies != run.arguments.has("--output") ||
        (copies && run.arguments.has("--force"))) {
        return run.fail(Finding::error(Code::Usage,
                                       say("repair makes one repair at a time, and a copy never replaces files."),
                                       say("Give --index, with --force if need be; or give -o DIR with --strip-prefix "
                                           "or --prediction-layer-from BASE.")),
                        nothingWritten);
    }
    if (const auto opened = run.open(); !opened)
        return run.fail(opened.error(), nothingWritten);
    const auto repaired = strips ? stripPrefix(run) : adds ? copyPredictionLayer(run) : rebuildIndex(run);
    if (!repaired)
        return run.fail(repaired.error(), nothingWritten);

    // The reply describes the result, so that it no longer shows the fault just repaired.
    const Json written = repaired->place.isValid() ? Json(repaired->place.text()) : Json();
    if (const auto reopened = written.is_null() ? Result<void>() : run.openAt(stringOf(written)); !reopened)
        return run.fail(reopened.error(), {{"written", written}});
    const Status status = run.finish(Status::Done, {{"written", written}});
    run.err.line(repaired->outcome, Colour::Green);
    return status;
}

} // namespace

Command repairCommand()
{
    return {"repair", "Rebuild the index, or save a copy without wrappers or with its lost prediction layer",
            withSharedOptions({
                {"--index", "", "Write an index that lists the tensors as the shards hold them"},
                {"--force", "", "Replace the existing index"},
                {"--strip-prefix", "",
                 "Copy the weights, without wrappers such as _orig_mod. before or inside their names"},
                {"--prediction-layer-from", "BASE",
                 "Copy the weights, with the prediction (MTP) layer of their base model"},
                {"-o,--output", "DIR", "The new or empty folder for that copy"},
            }),
            repair};
}

} // namespace sw::cli
