#include "app/cli/commands/commands.h"

#include "app/cli/commands/fieldlist.h"
#include "app/cli/commands/measuring.h"
#include "app/cli/commands/reading.h"
#include "app/cli/frame/invocation.h"
#include "core/base/strings.h"

#include <algorithm>

namespace sw::cli {

namespace {

Status infer(Invocation& run)
{
    const auto measured = openAndSettle(run).and_then([&] { return measureIfAsked(run); });
    if (!measured)
        return run.fail(measured.error(), {{"fields", Json::object()}});
    const Resolution& resolution = run.resolution();
    if (!run.wantsJson()) {
        run.printVerdict();
        run.out.line(run.analysis().summary(), Colour::Bold);
        if (!resolution.candidates.empty()) {
            const Text names = someOf(resolution.candidates, 8);
            run.out.paragraph(resolution.isIdentified
                                  ? say("Identified as %1.", names)
                                  : say("Has the same shapes as %1, but may be another checkpoint.", names),
                              0);
        }
        if (resolution.candidates.size() > static_cast<std::size_t>(resolution.isIdentified) &&
            run.context().knownAs().empty())
            run.out.paragraph(say("Say which it is with --as NAME, or --as none if it is your own."), 0);
        if (!resolution.compatibleTargets.empty())
            run.out.paragraph(say("Known targets whose sizes match (it may have been trained for none of them): %1.",
                                  join(resolution.compatibleTargets, ", ")),
                              0);
        if (resolution.fields.empty() && run.statusOfReading() == Status::Done)
            run.out.paragraph(run.analysis().identity().advice, 0);
        run.streams.out << (resolution.fields.empty() ? "" : "\n");
        printFields(run);
        if (*measured) {
            run.streams.out << '\n';
            printAcceptance(run.out, **measured);
        }
        const auto unknown = std::ranges::find(resolution.findings, Code::UnknownValue, &Finding::code);
        if (unknown != resolution.findings.end()) {
            run.streams.out << '\n';
            run.out.paragraph(say("No config can be exported while a value is unknown. %1", remedyWithOption(*unknown)),
                              0);
        }
        const auto canBeSearched = [](const std::string& key) { return isAmong(key, setting::kSearchable); };
        if (!*measured && Measuring::covers(run.analysis().identity()) &&
            std::ranges::any_of(resolution.needs, canBeSearched)) {
            run.streams.out << '\n';
            run.out.paragraph(say("Running the drafter can find the values that its weights do not show. Run record "
                                  "TARGET -o FILE once, and add --recording FILE --search here."),
                              0);
        }
    }
    return run.finish(run.statusOfReading(), {{"fields", fieldsJson(resolution.fields)},
                                              {"candidates", resolution.candidates},
                                              {"identified", resolution.isIdentified},
                                              {"compatible_targets", resolution.compatibleTargets}});
}

} // namespace

Command inferCommand()
{
    return {"infer", "Say what it is, and show each config field with its origin and evidence",
            withSharedOptions({settleOption(), recordingOption(), searchOption()}), infer};
}

} // namespace sw::cli
