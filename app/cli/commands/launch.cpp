#include "app/cli/commands/commands.h"

#include "app/cli/frame/invocation.h"
#include "core/base/strings.h"
#include "core/output/launch.h"

namespace sw::cli {

namespace {

Status launch(Invocation& run)
{
    if (!run.arguments.has("--engine")) {
        const std::vector<std::string> names = engineNames();
        return run.fail(Finding::error(
            Code::Usage, say("launch needs an engine."),
            say("Add --engine %1 or %2.", join(std::span(names).first(names.size() - 1), ", "), names.back())));
    }
    auto plan = run.open().and_then([&] { return planLaunch(run.source(), *run.context().choices.engine); });
    if (!plan)
        return run.fail(plan.error());

    if (plan->needsBundle)
        plan->notes.push_back(say("export --bundle DIR makes a bundle."));

    Json steps = Json::array();
    for (const LaunchStep& step : plan->steps)
        steps.push_back({{"environment", step.environment}, {"arguments", step.arguments}});
    Json notes = Json::array();
    for (const Text& note : plan->notes)
        notes.push_back(note.english());
    if (!run.wantsJson()) {
        run.streams.out << shellCommand(*plan) << '\n' << std::flush;
        for (const Text& note : plan->notes)
            run.err.line(note, Colour::Dim);
    }
    return run.finish(Status::Done, {{"command", shellCommand(*plan)},
                                     {"steps", steps},
                                     {"notes", notes},
                                     {"tensor_parallel_sizes", plan->tensorParallelSizes}});
}

} // namespace

Command launchCommand()
{
    return {"launch", "Print the command that serves this drafter with --engine", withSharedOptions({}), launch};
}

} // namespace sw::cli
