#include "app/cli/commands/reading.h"

#include "core/values/openfiles.h"

#include <algorithm>

namespace sw::cli {

void announceTransfer(const Invocation& run, std::uint64_t bytes)
{
    if (const auto notice = transferNotice(run.analysis().checkpoint, bytes))
        run.err.line(*notice);
}

Verdict verify(Invocation& run, VerifyOptions options)
{
    const Verification verification(run.analysis(), run.choices(), run.catalogue, std::move(options));
    announceTransfer(run, verification.bytesToRead());
    Verdict verdict = withProgress(run, "Reading", [&](const Job& job) { return verification.run(job); });
    run.report(verdict.findings);
    verdict.applyTo(run.choices());
    run.resolve();
    return verdict;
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
        const Verdict verdict = verify(run, {.checksValues = run.arguments.has("--bundle")});
        if (std::ranges::any_of(verdict.findings, isValueDamage))
            return fail("damaged-weights", say("No bundle is made of damaged weights."),
                        say("Download or save the file again."));
        if (countOf(verdict.findings, Severity::Error) == 0)
            return {};
        return fail("not-settled", say("--deep could not read the weights."),
                    say("Leave it out to use the headers alone."));
    });
}

} // namespace sw::cli
