#include "core/base/strings.h"
#include "core/evidence/acceptance/prompts.h"
#include "core/evidence/acceptance/recorder.h"
#include "core/inference/opening.h"
#include "tests/core/drafting/measured.h"
#include "tests/support/sshserver.h"

#include <filesystem>

namespace sw::test {
namespace {

/// In place of Python: a script that keeps the request in `folder`, copies a recording from there, and ends with
/// `last`.
std::string pythonStandIn(const TempFolder& folder, const std::string& last = R"(echo 'shapewright {"result": {}}')")
{
    folder.write("made", WorkingDrafter{.texts = 2}.recording());
    folder.writeJson("target/config.json", WorkingDrafter::targetConfig());
    std::string path = folder.write("python", "#!/bin/sh\ncd " + folder.path() + R"sh(
head -n 1 >request
echo 'A library prints this.'
echo 'shapewright {"plan": {"bytes": 2048, "texts": 2, "device": "cpu"}}'
cp made "$(sed 's/.*"output":"\([^"]*\)".*/\1/' request)"
)sh" + last);
    std::filesystem::permissions(path, std::filesystem::perms(0755));
    return path;
}

class Recorded : public testing::Test {
protected:
    CliResult record(const std::string& python, const Words& more = {}) const
    {
        Words words = {"record", folder.path("target"), "-o", output.path("r.safetensors"), "--python", python,
                       "--json"};
        words.insert(words.end(), more.begin(), more.end());
        return runCli(words);
    }

    TempFolder folder;
    TempFolder output;
};

TEST_F(Recorded, TheSizeIsToldAndOnlyARecordingIsReplaced)
{
    const std::string python = pythonStandIn(folder);
    const CliResult result = record(python);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(contains(result.err, "up to 2.00 KiB")) << result.err;
    EXPECT_EQ(result.json()["recording"]["tokens"], 162);
    const Json request = Json::parse(folder.read("request"));
    EXPECT_EQ(request["prompts"].size(), 48);
    EXPECT_EQ(request["trusts_code"], false);

    EXPECT_EQ(record(python).problems(), Codes{"file-exists"});
    EXPECT_EQ(record(python, {"--force"}).status, 0);
    output.writeWeights("r.safetensors", WorkingDrafter().weights());
    EXPECT_EQ(record(python, {"--force"}).problems(), Codes{"bad-destination"});
    EXPECT_EQ(runCli({"record", folder.path("target"), "-o", folder.path("target/r.safetensors"), "--json"}).problems(),
              Codes{"bad-destination"});
}

TEST_F(Recorded, AFailureIsNamedAndLeavesNoFile)
{
    const std::initializer_list<std::pair<const char*, const char*>> endings = {
        {R"(echo 'shapewright {"error": {"kind": "missing-package", "detail": "torch"}}')", "no-python"},
        {R"(echo 'shapewright {"error": {"kind": "unknown-architecture"}}')", "cannot-record"},
        {"kill -KILL $$", "out-of-memory"},
        {"echo SyntaxError >&2; exit 1", "cannot-record"}};
    for (const auto& [last, code] : endings) {
        const CliResult result = record(pythonStandIn(folder, last));
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.problems(), Codes{code});
        EXPECT_TRUE(std::filesystem::is_empty(output.path())) << last;
    }
    EXPECT_EQ(record(folder.path("absent")).problems(), Codes{"no-python"});
    EXPECT_EQ(record("python", {"--tokens", "1"}).status, 2);
    EXPECT_EQ(runCli({"record", "Qwen/Qwen3-8B", "-o", output.path("r")}).status, 2);
    EXPECT_EQ(runCli({"record", folder.writeJson("loose.json", WorkingDrafter::targetConfig()), "-o", output.path("r"),
                      "--json"})
                  .problems(),
              Codes{"bad-target"});
}

TEST_F(Recorded, CancellingEndsTheRecorderAndLeavesNoFile)
{
    const std::string python = pythonStandIn(folder, R"(echo 'shapewright {"progress": [1, 2]}'; exec sleep 1000)");
    const auto target = Opener({}, {}).openTarget(folder.path("target"));
    std::stop_source stop;
    const auto recorded = recordTarget(
        {.target = *target, .destination = output.at("r"), .python = python, .onNotice = [](const Text&) {}},
        {stop.get_token(), [&](std::uint64_t done, std::uint64_t total) {
             EXPECT_LT(done, total);
             stop.request_stop();
         }});
    EXPECT_EQ(codeOf(recorded), "cancelled");
    EXPECT_TRUE(std::filesystem::is_empty(output.path()));
}

TEST_F(Recorded, ATargetOnAHostIsRecordedThere)
{
    SshServer server;
    server.addProgram("python3", "exec " + pythonStandIn(server.home));
    const std::string prompts = folder.write("p.jsonl", R"({"prompt": "It's $(quoted) \\ %s"})");
    for (const std::string& destination : {server.remote("there"), output.path("here")}) {
        const CliResult result = runCli({"record", server.remote("target"), "-o", destination, "--prompts", prompts});
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(contains(result.err, "network"), destination == output.path("here"));
    }
    EXPECT_EQ(Json::parse(server.home.read("request"))["prompts"][0]["prompt"], "It's $(quoted) \\ %s");
    EXPECT_EQ(server.home.read("there"), server.home.read("made"));
    EXPECT_EQ(output.read("here"), server.home.read("made"));
    for (const auto& entry : std::filesystem::directory_iterator(server.home.path()))
        EXPECT_FALSE(contains(entry.path().filename().string(), ".here")) << entry.path();
}

TEST_F(Recorded, PromptsAreReadAsPeopleSaveThem)
{
    const auto read = [&](const std::string& bytes) {
        return folder.write("p", bytes), readPrompts(folder.at("p"), {});
    };
    const std::string first = R"({"prompt": "a"})";
    const std::string second = R"({"messages": [{"role": "user", "content": "b"}]})";
    const Json clean = read(first + "\n\n" + second).value();
    EXPECT_EQ(clean[1]["line"], 3);
    const std::string windows = first + "\r\n\r\n" + second + "\r\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : windows)
        wide.append({letter, '\0'});
    EXPECT_EQ(read("\xEF\xBB\xBF" + windows).value(), clean);
    EXPECT_EQ(read(wide).value(), clean);
    for (const std::string& bad : Words{"", "Tell me a story", "[" + first + "]", R"({"text": "a"})",
                                        R"({"messages": ["a"]})", "{\"prompt\": \"\xE9\"}", wide.substr(2)})
        EXPECT_EQ(codeOf(read(bad)), "bad-prompts") << bad;
}

} // namespace
} // namespace sw::test
