#include "app/cli/commands/commands.h"

#include "app/cli/commands/reading.h"
#include "core/base/strings.h"
#include "core/values/sha256.h"

namespace sw::cli {

namespace {

Result<VerifyOptions> verifyOptionsOf(const Arguments& arguments)
{
    const bool isDeep = arguments.has("--deep");
    const auto hashes = parseSha256List(join(arguments.values("--sha256"), " "));
    if (!hashes)
        return fail(hashes.error());
    if (hashes->empty() && arguments.has("--sha256"))
        return fail("usage", say("--sha256 has no value."), say("Give its 64 hex digits."));
    return VerifyOptions{.checksValues = isDeep, .settlesFields = isDeep, .expectedHashes = *hashes};
}

Verdict readWeights(Invocation& run, const VerifyOptions& options)
{
    if (!options.checksValues && options.expectedHashes.empty())
        return {.statement = {say("Only headers and JSON files were read; --deep reads every value.")}};
    Verdict verdict = verify(run, options);
    if (!options.checksValues)
        verdict.statement.push_back(say("The values themselves were not looked at; --deep does that."));
    return verdict;
}

Status check(Invocation& run)
{
    const auto options = verifyOptionsOf(run.arguments);
    if (const auto opened = options.and_then([&](const VerifyOptions&) { return run.open(); }); !opened)
        return run.fail(opened.error());
    const Verdict verdict = readWeights(run, *options);
    const Findings findings = run.findings();
    const std::size_t errors = countOf(findings, Severity::Error);
    const std::size_t warnings = countOf(findings, Severity::Warning);
    const Status status = errors > 0 || (warnings > 0 && run.arguments.has("--strict")) ? Status::Failed : Status::Done;
    if (run.wantsJson()) {
        return run.finish(status, {{"checked", sentences(verdict.statement).english()},
                                   {"tensors_read", verdict.tensorsRead},
                                   {"sha256", verdict.hashes},
                                   {"known_as", verdict.knownAs.empty() ? Json() : Json(verdict.knownAs)}});
    }

    // Here the findings are the result, so they go to standard output.
    run.out.line(run.analysis().summary(), Colour::Bold);
    for (const Finding& finding : findings)
        run.out.finding(finding);
    for (const auto& [file, hash] : verdict.hashes)
        run.out.line(say("SHA-256 %1  %2", hash, file), Colour::Dim);
    for (const Text& sentence : verdict.statement)
        run.out.line(sentence);
    run.out.line(say("Errors: %1. Warnings: %2. Notes: %3.", errors, warnings, countOf(findings, Severity::Note)),
                 status == Status::Done ? Colour::Green : Colour::Red);
    return status;
}

} // namespace

Command checkCommand()
{
    return {"check", "Report every fault of the files, the tensors, the config and the target",
            withSharedOptions({{"--deep", "", "Read every value, and compare each file with its recorded SHA-256"},
                               {.names = "--sha256",
                                .valueName = "HEX",
                                .help = "The SHA-256 that the file must have; repeat it for shards",
                                .isRepeatable = true},
                               {"--strict", "", "Fail on warnings too"}}),
            check};
}

} // namespace sw::cli
