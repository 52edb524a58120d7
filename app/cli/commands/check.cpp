#include "app/cli/commands/commands.h"

#include "app/cli/commands/measuring.h"
#include "app/cli/commands/reading.h"
#include "core/base/sha256.h"
#include "core/base/strings.h"

namespace sw::cli {

namespace {

Result<VerifyOptions> verifyOptionsOf(const Arguments& arguments)
{
    const bool isDeep = arguments.has("--deep");
    const auto hashes = parseSha256List(join(arguments.values("--sha256"), " "));
    if (!hashes)
        return fail(hashes.error());
    if (hashes->empty() && arguments.has("--sha256"))
        return fail(Code::Usage, say("--sha256 has no value."), say("Give its 64 hex digits."));
    return VerifyOptions{.checksValues = isDeep, .settlesFields = isDeep, .expectedHashes = *hashes};
}

Result<ProbeReport> readWeights(Invocation& run, const VerifyOptions& options)
{
    if (!options.checksValues && options.expectedHashes.empty())
        return ProbeReport{.statement = {say("The values of the weights were not read; --deep reads them all.")}};
    SW_TRY_VALUE(report, verify(run, options));
    if (!options.checksValues)
        report.statement.push_back(say("The values themselves were not looked at; --deep does that."));
    return report;
}

Status check(Invocation& run)
{
    const auto options = verifyOptionsOf(run.arguments);
    if (const auto opened = options.and_then([&](const VerifyOptions&) { return run.open(); }); !opened)
        return run.fail(opened.error());
    const auto read = readWeights(run, *options);
    if (!read)
        return run.fail(read.error());
    const auto measured = measureIfAsked(run, Measuring::Scope::Search);
    if (!measured)
        run.report({measured.error()});
    if (!measured &&
        (topicOf(measured.error().code) == Topic::Usage || topicOf(measured.error().code) == Topic::Outage))
        return run.fail(measured.error());
    const ProbeReport& report = *read;
    const std::string identified = run.resolution().evidence.identifiedAs();
    const Findings findings = run.findings();
    const std::size_t errors = countOf(findings, Severity::Error);
    const std::size_t warnings = countOf(findings, Severity::Warning);
    const Status status = errors > 0 || (warnings > 0 && run.arguments.has("--strict")) ? Status::Failed : Status::Done;
    if (run.wantsJson()) {
        return run.finish(status, {{"checked", sentences(report.statement).english()},
                                   {"tensors_read", report.tensorsRead},
                                   {"sha256", report.hashes},
                                   {"known_as", identified.empty() ? Json() : Json(identified)}});
    }

    // Here the findings are the result, so they go to standard output.
    run.printVerdict();
    run.out.line(run.analysis().summary(), Colour::Bold);
    for (const Finding& finding : findings)
        run.out.finding(finding);
    for (const auto& [file, hash] : report.hashes)
        run.out.line(say("SHA-256 %1  %2", hash, file), Colour::Dim);
    if (measured && *measured)
        printAcceptance(run.out, **measured);
    for (const Text& sentence : report.statement)
        run.out.line(sentence);
    run.out.line(say("Errors: %1. Warnings: %2. Notes: %3.", errors, warnings, countOf(findings, Severity::Note)),
                 status == Status::Done ? Colour::Plain : Colour::Red);
    return status;
}

} // namespace

Command checkCommand()
{
    return {
        "check", "Report every fault of the files, the tensors, the config and the target",
        withSharedOptions({{"--deep", "", "Read every value, and compare each file with its recorded SHA-256"},
                           {.names = "--sha256",
                            .valueName = "HEX",
                            .help = "The SHA-256 that the file must have; repeat it for shards",
                            .isRepeatable = true},
                           {"--strict", "", "Fail on warnings too"},
                           {"--recording", "FILE",
                            "Run the drafter on this recording of its target, and warn if other settings draft better"},
                           {"--search", "", "The same: with --recording, check always searches"}}),
        check};
}

} // namespace sw::cli
