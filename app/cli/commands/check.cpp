#include "app/cli/commands/commands.h"

#include "app/cli/frame/invocation.h"

namespace sw::cli {

namespace {

Status check(Invocation& run)
{
    if (const auto opened = run.open(); !opened)
        return run.fail(opened.error());
    const Findings findings = run.findings();
    const std::size_t errors = countOf(findings, Severity::Error);
    const std::size_t warnings = countOf(findings, Severity::Warning);
    const Status status = errors > 0 || (warnings > 0 && run.arguments.has("--strict")) ? Status::Failed : Status::Done;
    if (run.wantsJson())
        return run.finish(status);

    // Here the findings are the result, so they go to standard output.
    run.out.line(run.analysis().summary(), Colour::Bold);
    for (const Finding& finding : findings)
        run.out.finding(finding);
    run.out.line(say("Errors: %1. Warnings: %2. Notes: %3. Only headers and JSON files were read.", errors, warnings,
                     countOf(findings, Severity::Note)),
                 status == Status::Done ? Colour::Green : Colour::Red);
    return status;
}

} // namespace

Command checkCommand()
{
    return {"check", "Report every fault of the files, the tensors, the config and the target",
            withSharedOptions({{"--strict", "", "Fail on warnings too"}}), check};
}

} // namespace sw::cli
