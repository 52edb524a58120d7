#include "app/cli/commands/commands.h"

#include "app/cli/frame/interrupt.h"
#include "app/cli/frame/invocation.h"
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
    const auto folder = run.locator.locate(run.arguments.value("--output"), {});
    const auto copy =
        folder.and_then([&](const Location& to) { return UnwrappedCopy::prepare(run.analysis(), to, {}); });
    if (!copy)
        return fail(copy.error());
    const InterruptGuard interrupt;
    ProgressBar progress(run.streams.err, run.streams.errIsTerminal, "Copying");
    return copy->write(progress.job(interrupt.token())).map([&] { return Repaired{*folder, copy->describe()}; });
}

Status repair(Invocation& run)
{
    const Json nothingWritten = {{"written", nullptr}};
    const bool strips = run.arguments.has("--strip-prefix");
    if (strips == run.arguments.has("--index") || strips == run.arguments.value("--output").empty()) {
        return run.fail(Finding::error(Code::Usage, say("repair makes one repair at a time."),
                                       say("Give either --index, or --strip-prefix with -o DIR.")),
                        nothingWritten);
    }
    if (const auto opened = run.open(); !opened)
        return run.fail(opened.error(), nothingWritten);
    const auto repaired = strips ? stripPrefix(run) : rebuildIndex(run);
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
    return {"repair", "Rebuild the index, or save a copy without the wrapper prefix",
            withSharedOptions({
                {"--index", "", "Write an index that lists the tensors as the shards hold them"},
                {"--force", "", "Replace the existing index"},
                {"--strip-prefix", "", "Copy the weights, without a prefix such as _orig_mod. on their names"},
                {"-o,--output", "DIR", "The new or empty folder for that copy"},
            }),
            repair};
}

} // namespace sw::cli
