#include "tests/core/storage/ssh/overssh.h"

#include <algorithm>

namespace sw::test {

namespace {

using Names = std::set<std::string>;

TEST_F(OverSsh, ReplacingNeedsConsentAndKeepsUnknownKeysAndTheMode)
{
    const std::string drafter = publishedDrafter();
    const std::string old = R"({"my_note": 1, "block_size": 4})";
    const std::string path = server.home.write("out/config.json", old);
    std::filesystem::permissions(path, std::filesystem::perms(0640));
    EXPECT_EQ(runCli({"export", drafter, "-o", "gpu:out", "--json"}).problems(), Codes{"file-exists"});
    EXPECT_EQ(server.home.read("out/config.json"), old);

    EXPECT_EQ(runCli({"export", drafter, "-o", "gpu:out", "--force"}).status, 0);
    const Json written = Json::parse(server.home.read("out/config.json"));
    EXPECT_EQ(written["my_note"], 1);
    EXPECT_EQ(written["block_size"], 16);
    EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms(0640));
    EXPECT_EQ(namesIn("out"), Names{"config.json"});
}

TEST_F(OverSsh, WriteReplacesALinkAndLeavesItsBlob)
{
    server.home.write("blob", "shared");
    std::filesystem::create_symlink("blob", server.home.path("config.json"));
    const std::string large(1'000'000, 'x');
    EXPECT_EQ(codeOf(at().withPath(server.home.path("config.json")).write(large, Replace::No, {})), "file-exists");
    EXPECT_EQ(codeOf(at().withPath(server.home.path("config.json")).write(large, Replace::Yes, {})), "none");
    EXPECT_EQ(server.home.read("blob"), "shared");
    EXPECT_TRUE(server.home.read("config.json") == large);
}

TEST_F(OverSsh, CutDuringAnExportLeavesTheOldConfig)
{
    const std::string drafter = publishedDrafter();
    server.home.write("out/config.json", "{}");
    server.relay().cutWhen([this] { return namesIn("out").size() > 1; });
    const CliResult result = runCli({"export", drafter, "-o", "gpu:out", "--force", "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.problems(), Codes{"connection-lost"});
    EXPECT_EQ(server.home.read("out/config.json"), "{}");
}

TEST_F(OverSsh, CutAtAnyStepOfAWriteLeavesAWholeFileAndARetryTidiesUp)
{
    const std::string path = server.home.write("config.json", "old");
    const std::string content(100'000, 'x');
    const Location first = at();
    int step = 0;
    for (bool isDone = false; !isDone; ++step) {
        ASSERT_TRUE(at().sharesStorageWith(first));
        server.relay().cutWhen([left = step]() mutable { return left-- == 0; });
        const auto written = first.withPath(path).write(content, Replace::Yes, {});
        server.relay().cutWhen({});
        isDone = written.has_value();
        const std::string now = server.home.read("config.json");
        ASSERT_TRUE(now == content || (now == "old" && !isDone)) << step;
        if (isDone)
            continue;
        EXPECT_EQ(written.error().code, "connection-lost");
        if (written.error().message.english().find("was not changed") != std::string::npos) {
            EXPECT_EQ(now, "old");
        }
        server.relay().cutNow();
        server.home.write("config.json", "old");
    }
    EXPECT_GT(step, 5);
    EXPECT_EQ(namesIn(), Names{"config.json"});
}

TEST_F(OverSsh, ServerThatCannotWriteOrReplaceLeavesTheOldFile)
{
    const std::string path = server.home.write("config.json", "old");
    for (const std::string denied : {"write", "posix-rename"}) {
        server.configure("Subsystem sftp sftp-server -P " + denied);
        EXPECT_EQ(codeOf(Locator().locate("gpu:", {})->withPath(path).write("new", Replace::Yes, {})), "write-failed");
        EXPECT_EQ(server.home.read("config.json"), "old");
        EXPECT_EQ(namesIn(), Names{"config.json"});
    }
}

TEST_F(OverSsh, BundleIsLinkedOnTheServerAndCanBeMadeAgain)
{
    const std::string drafter = publishedDrafter();
    const std::string bundle = "new/it's a $(touch made) `bundle`";
    const CliResult result = runCli({"export", drafter, "--bundle", "gpu:" + bundle});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(std::filesystem::equivalent(server.home.path("dflash-q36-27b.safetensors"),
                                            server.home.path(bundle + "/model.safetensors")));
    const CliResult again = runCli({"export", drafter, "--bundle", "gpu:" + bundle, "--force"});
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(namesIn(bundle), (Names{"config.json", "model.safetensors"}));
    EXPECT_EQ(namesIn().size(), 2);
    EXPECT_LT(server.relay().bytesMoved, 100'000);
}

TEST_F(OverSsh, LocalBundleOfRemoteWeightsIsRefusedWithThePathToUse)
{
    const CliResult result = runCli({"export", publishedDrafter(), "--bundle", server.home.path("bundle")});
    EXPECT_EQ(result.status, 1);
    EXPECT_NE(result.err.find(server.remote("bundle")), std::string::npos) << result.err;
    EXPECT_EQ(namesIn().size(), 1);
}

TEST_F(OverSsh, CopyingAndComparingMoveNoWeights)
{
    std::string content(3'000'000, 'x');
    const std::string source = server.home.write("it's $(here)", content);
    content.back() = 'y';
    const std::string other = server.home.write("other", content);
    for (const std::string denied : {"hardlink", "hardlink,copy-data"}) {
        SCOPED_TRACE(denied);
        server.configure("Subsystem sftp sftp-server -P " + denied);
        const Location home = Locator().locate("gpu:", {}).value();
        const std::string copy = server.home.path("-\"" + denied + "\"\n");
        EXPECT_TRUE(home.writable().value()->clone(source, copy, {}) == CloneMethod::Copy);
        EXPECT_EQ(codeOf(home.writable().value()->clone(other, copy, {})), "file-exists");
        EXPECT_TRUE(home.writable().value()->sameContents(source, copy, {}) == true);
        EXPECT_TRUE(home.writable().value()->sameContents(other, copy, {}) == false);
    }
    EXPECT_LT(server.relay().bytesMoved, 100'000);
}

TEST_F(OverSsh, CancelledCopyLeavesNoFile)
{
    const std::string source = server.home.write("weights", "data");
    server.addProgram("cp", "exec sleep 600");
    for (const std::string denied : {"hardlink", "hardlink,copy-data"}) {
        server.configure("Subsystem sftp sftp-server -P " + denied);
        std::stop_source cancel;
        const Job job{cancel.get_token(), [&](std::uint64_t, std::uint64_t) { cancel.request_stop(); }};
        EXPECT_EQ(codeOf(Locator().locate("gpu:", {})->writable().value()->clone(source, source + ".copy", job)),
                  "cancelled");
        EXPECT_EQ(namesIn(), Names{"weights"});
    }
}

TEST_F(OverSsh, AccountWithoutAShellCanBundleButNotCompare)
{
    server.configure("Subsystem sftp internal-sftp\nForceCommand internal-sftp");
    const std::vector<std::string> words = {"export", publishedDrafter(), "--bundle", "gpu:b", "--force", "--json"};
    EXPECT_EQ(runCli(words).status, 0);
    EXPECT_EQ(runCli(words).problems(), Codes{"no-shell"});
}

} // namespace

} // namespace sw::test
