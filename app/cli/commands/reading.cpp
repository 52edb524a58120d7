#include "app/cli/commands/reading.h"

#include "core/checkpoint/tensorstore.h"

#include <algorithm>

namespace sw::cli {

void announceTransfer(const Invocation& run, std::uint64_t bytes)
{
    if (const auto notice = transferNotice(run.analysis().checkpoint, bytes))
        run.err.line(*notice);
}

Result<ProbeReport> verify(Invocation& run, VerifyOptions options)
{
    SW_TRY_VALUE(verification,
                 Verification::plan(run.analysis(), run.context(), run.catalogue, std::move(options), {}));
    announceTransfer(run, verification.bytesToRead());
    ProbeReport report = withProgress(run, "Reading", [&](const Job& job) { return verification.run(job); });
    run.report(report.findings());
    run.context().evidence.record(report.observations);
    run.resolve();
    return report;
}

Option settleOption()
{
    return {"--deep", "",
            "Read the weights where they can settle a field: tying, the head size, or a known drafter's SHA-256. For a "
            "bundle, also check every value"};
}

Result<void> openAndSettle(Invocation& run)
{
    return run.open().and_then([&]() -> Result<void> {
        if (!run.arguments.has("--deep"))
            return {};
        SW_TRY_VALUE(report, verify(run, {.checksValues = run.arguments.has("--bundle")}));
        const Findings findings = report.findings();
        if (std::ranges::any_of(findings,
                                [](const Finding& one) { return isDamage(one) && topicOf(one.code) == Topic::Values; }))
            return fail(Code::DamagedWeights, say("No bundle is made of damaged weights."),
                        say("Download or save the file again."));
        if (countOf(findings, Severity::Error) == 0)
            return {};
        return fail(Code::NotSettled, say("--deep could not read the weights."),
                    say("Leave it out to use the headers alone."));
    });
}

} // namespace sw::cli
