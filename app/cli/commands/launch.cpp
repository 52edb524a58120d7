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
    const std::string size = run.arguments.has("--tensor-parallel") ? run.arguments.value("--tensor-parallel") : "1";
    const LaunchOptions options{
        .serverPaths = {run.arguments.value("--drafter-path"), run.arguments.value("--target-path")},
        .tensorParallelSize = parseUnsigned(trimmed(size)).value_or(0)};
    if (options.tensorParallelSize == 0)
        return run.fail(Finding::error(Code::Usage, say("--tensor-parallel: “%1” is not a number of GPUs.", size),
                                       say("Give a whole number, such as 2.")));
    auto plan = run.open().and_then([&] { return planLaunch(run.source(), *run.context().choices.engine, options); });
    if (!plan)
        return run.fail(plan.error());

    run.report(plan->warnings);
    if (plan->needsBundle)
        plan->notes.push_back(say("export --bundle DIR makes a bundle: a folder with config.json and the weights."));

    Json steps = Json::array();
    for (const LaunchStep& step : plan->steps)
        steps.push_back({{"environment", step.environment}, {"arguments", step.arguments}});
    Json notes = Json::array();
    for (const Text& note : plan->notes)
        notes.push_back(note.english());
    if (!run.wantsJson()) {
        run.streams.out << shellCommand(*plan) << '\n' << std::flush;
        for (const Text& note : plan->notes) {
            if (std::ranges::none_of(plan->warnings,
                                     [&](const Finding& one) { return one.remedy.english() == note.english(); }))
                run.err.line(note, Colour::Dim);
        }
    }
    return run.finish(Status::Done, {{"command", shellCommand(*plan)},
                                     {"steps", steps},
                                     {"notes", notes},
                                     {"tensor_parallel_sizes", plan->tensorParallelSizes}});
}

} // namespace

Command launchCommand()
{
    return {"launch", "Print the command that serves this drafter with --engine",
            withSharedOptions({{"--tensor-parallel", "N", "Split the models over this many GPUs"},
                               {"--drafter-path", "DIR", "The drafter's folder as the server sees it"},
                               {"--target-path", "T", "The target's folder or name as the server sees it"}}),
            launch};
}

} // namespace sw::cli
