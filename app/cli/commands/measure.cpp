#include "app/cli/commands/commands.h"

#include "app/cli/commands/fieldlist.h"
#include "app/cli/commands/measuring.h"

namespace sw::cli {

namespace {

Status measure(Invocation& run)
{
    if (!run.arguments.has("--recording"))
        return run.fail(Finding::error(Code::Usage, say("measure needs a recording of the target."),
                                       say("Make one with record TARGET -o FILE, and add --recording FILE.")));
    const auto measured = run.open().and_then([&] { return measureIfAsked(run); });
    if (!measured)
        return run.fail(measured.error(), {{"fields", Json::object()}});
    if (!run.wantsJson()) {
        run.out.line(run.analysis().summary(), Colour::Bold);
        run.printVerdict();
        run.streams.out << '\n';
        printFields(run, setting::kSearchable);
        run.streams.out << '\n';
        printAcceptance(run.out, **measured);
        printAcceptanceByPosition(run.out, (*measured)->best);
        printMeasuredValues(run.out, run.resolution().fields);
    }
    return run.finish(Status::Done, {{"fields", fieldsJson(run.resolution().fields)}});
}

} // namespace

Command measureCommand()
{
    return {"measure", "Run a drafter on a recording of its target, and say how many tokens a step it gets",
            withSharedOptions({recordingOption(), searchOption()}), measure};
}

} // namespace sw::cli
