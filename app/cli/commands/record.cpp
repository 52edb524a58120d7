#include "app/cli/commands/commands.h"

#include "app/cli/commands/reading.h"
#include "core/base/strings.h"
#include "core/evidence/acceptance/prompts.h"
#include "core/evidence/acceptance/recorder.h"

namespace sw::cli {

namespace {

Result<RecordRequest> requestOf(const Invocation& run)
{
    const Arguments& arguments = run.arguments;
    if (!arguments.has("--output"))
        return fail(Code::Usage, say("record needs a file to write."), say("Add -o FILE."));
    RecordRequest request{.replace = arguments.has("--force") ? Replace::Yes : Replace::No,
                          .python = arguments.value("--python"),
                          .addsLongTexts = arguments.has("--long"),
                          .trustsCode = arguments.has("--trust-remote-code")};
    if (arguments.has("--tokens"))
        request.tokens = parseUnsigned(trimmed(arguments.value("--tokens"))).value_or(0);
    if (request.tokens < 2 || request.tokens >= Recording::kMaxTextLength) {
        return fail(Code::Usage,
                    say("--tokens: “%1” is not a whole number from 2 to %2.", arguments.value("--tokens"),
                        Recording::kMaxTextLength - 1),
                    say("Give the length of the longest answer, such as 128."));
    }
    const auto read = [](const Location& file) { return readPrompts(file, {}); };
    SW_TRY_VALUE(prompts, arguments.has("--prompts")
                              ? run.locator.locate(arguments.value("--prompts"), {}).and_then(read)
                              : builtInPrompts());
    SW_TRY_VALUE(target, Opener(run.catalogue, run.locator).openTargetFiles(arguments.value("TARGET")));
    SW_TRY_VALUE(destination, run.locator.locate(arguments.value("--output"), {}));
    request.prompts = std::move(prompts);
    request.target = std::move(target);
    request.destination = std::move(destination);
    return request;
}

Status record(Invocation& run)
{
    const auto recorded = requestOf(run).and_then([&](RecordRequest request) {
        return withLongWork(run, "Recording", [&](const Job& job, const auto& onNotice) {
            request.onNotice = onNotice;
            onNotice(say("Loading %1.", request.target->name));
            return recordTarget(request, job);
        });
    });
    if (!recorded)
        return run.fail(recorded.error());
    const Recording& recording = **recorded;
    const std::string path = recording.file().source.text();
    const std::uint64_t bytes = recording.file().files.front().stamp.size;
    run.err.line(say("Wrote %1: %2 texts, %3 tokens, %4 layers, %5.", path, recording.texts().size(),
                     formatExact(recording.tokenCount()), recording.layerCount(), formatBytes(bytes)),
                 Colour::Green);
    return run.finish(Status::Done, {{"written", path},
                                     {"recording",
                                      {{"version", Recording::kVersion},
                                       {"texts", recording.texts().size()},
                                       {"tokens", recording.tokenCount()},
                                       {"layers", recording.layerCount()},
                                       {"bytes", bytes}}}});
}

} // namespace

Command recordCommand()
{
    return {"record",
            "Run a target once with transformers, and keep what measuring its drafters needs",
            {{"TARGET", "", "The folder of the target model. At [user@]host:/path, it is recorded on that host"},
             {"-o,--output", "FILE", "The recording to write"},
             {"--python", "PY", "An interpreter with torch and transformers; by default python3"},
             {"--prompts", "FILE", "JSON Lines, each with messages or a plain prompt; by default 48 built-in ones"},
             {"--tokens", "N", "The longest answer; by default 128"},
             {"--long", "", "Add 8 texts of 6,144 tokens, which show a sliding window"},
             {"--trust-remote-code", "", "Let transformers run the code in the target's folder"},
             {"--force", "", "Replace an existing recording"},
             {"--json", "", "Reply with one JSON object"}},
            record};
}

} // namespace sw::cli
