#include "tests/core/storage/ssh/overssh.h"

#include <future>

namespace sw::test {

namespace {

TEST_F(OverSsh, EachFailedLoginHasItsOwnCode)
{
    for (const auto& [path, code] : std::vector<std::pair<std::string, std::string>>{
             {"stranger:/a", "unknown-host-key"},
             {"impostor:/a", "host-key-changed"},
             {"locked:/a", "login-refused"},
             {"nobody-here@gpu:/a", "login-refused"},
             {"guarded:/a", "login-refused"},
         })
        EXPECT_EQ(codeOf(locator.locate(path, {})), code) << path;
    const CliResult result = runCli({"infer", "locked:/a", "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.problems(), Codes{"login-refused"});
    server.configure("ForceCommand false");
    EXPECT_EQ(codeOf(locator.locate("gpu:/a", {})), "no-sftp");
}

// A stand-in prints OpenSSH's words, so that no name is looked up and no other port is tried.
TEST_F(OverSsh, UnknownAndUnreachableHostsAreExplained)
{
    for (const auto& [words, code] : std::vector<std::pair<std::string, std::string>>{
             {"ssh: Could not resolve hostname gpu: Name or service not known", "unknown-host"},
             {"ssh: connect to host gpu port 22: Connection refused", "host-unreachable"},
             {"Something new", "ssh-failed"},
         }) {
        server.addProgram("ssh", "echo '" + words + "' >&2; exit 255");
        const auto location = locator.locate("gpu:/a", {});
        ASSERT_EQ(codeOf(location), code);
        EXPECT_NE(location.error().message.english().find(words), std::string::npos);
    }
    server.setVariable("PATH", server.home.path());
    EXPECT_EQ(codeOf(locator.locate("gpu:/a", {})), "no-ssh");
}

TEST_F(OverSsh, HostFollowsTheEndOfOptionsAndNoCheckIsWeakened)
{
    server.addProgram("ssh", "echo \"$@\" >" + server.home.path("words") + "; exit 255");
    EXPECT_FALSE(locator.locate("ssh://ann@gpu:2222/secret", {}));
    const std::string words = server.home.read("words");
    EXPECT_TRUE(words.ends_with(" -l ann -p 2222 -- gpu sftp\n")) << words;
    EXPECT_EQ(words.find("Host"), std::string::npos);
}

TEST_F(OverSsh, PassphraseComesFromTheUsersAskpass)
{
    server.setVariable("SSH_ASKPASS", server.addProgram("askpass", "echo open sesame"));
    server.setVariable("SSH_ASKPASS_REQUIRE", "force");
    EXPECT_EQ(codeOf(locator.locate("guarded:", {})), "none");
}

TEST_F(OverSsh, MissingAndForbiddenPathsAreNamedWithTheirHost)
{
    const CliResult missing = runCli({"infer", server.remote("absent")});
    EXPECT_EQ(missing.status, 2);
    EXPECT_NE(missing.err.find(server.remote("absent") + " does not exist"), std::string::npos) << missing.err;

    const std::string drafter = publishedDrafter();
    std::filesystem::create_directory(server.home.path("closed"));
    std::filesystem::permissions(server.home.path("closed"), std::filesystem::perms(0500));
    const CliResult unwritable = runCli({"export", drafter, "-o", "gpu:closed", "--json"});
    EXPECT_EQ(unwritable.problems(), Codes{"write-failed"});
    EXPECT_NE(unwritable.err.find("Permission denied"), std::string::npos);

    std::filesystem::permissions(server.home.path("dflash-q36-27b.safetensors"), std::filesystem::perms::none);
    const CliResult unreadable = runCli({"infer", drafter, "--json"});
    EXPECT_EQ(unreadable.status, 1);
    EXPECT_EQ(unreadable.problems(), Codes{"unreadable"});
    EXPECT_NE(unreadable.err.find("Permission denied"), std::string::npos);
}

TEST_F(OverSsh, StalledLoginCanBeCancelled)
{
    server.relay().isStalled = true;
    std::stop_source cancel;
    auto waiting = std::async(std::launch::async, [&] { return locator.locate("gpu:/", {cancel.get_token()}); });
    while (server.relay().connections == 0)
        std::this_thread::yield();
    cancel.request_stop();
    EXPECT_EQ(codeOf(waiting.get()), "cancelled");
    server.relay().isStalled = false;
    EXPECT_EQ(codeOf(locator.locate("gpu:/", {})), "none");
}

TEST_F(OverSsh, StalledCallCanBeCancelledAndTheConnectionSurvives)
{
    const Location home = at();
    server.relay().isStalled = true;
    std::stop_source cancel;
    auto waiting = std::async(std::launch::async, [&] { return home.info({cancel.get_token()}); });
    EXPECT_EQ(waiting.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    cancel.request_stop();
    EXPECT_EQ(codeOf(waiting.get()), "cancelled");
    server.relay().isStalled = false;
    EXPECT_EQ(home.kind({}), FileKind::Folder);
    EXPECT_EQ(server.relay().connections, 1);
}

TEST_F(OverSsh, SilentNetworkIsNoticed)
{
    server.setVariable("SHAPEWRIGHT_TEST_SSH_OPTIONS", "-oServerAliveInterval=1 -oServerAliveCountMax=1");
    const Location home = at();
    server.relay().isStalled = true;
    EXPECT_EQ(codeOf(home.info({})), "connection-lost");
}

TEST_F(OverSsh, CutWhileOpeningIsAnErrorAndNeverAPartialModel)
{
    server.home.writeShards("model", dflashTensors(), 4);
    server.home.writeJson("model/config.json", tinyDrafterConfig());
    server.home.writeJson("target/config.json", tinyTargetConfig());
    const std::vector<std::string> words = {"export", "gpu:model", "--target", "gpu:target", "--json"};
    const CliResult whole = runCli(words);
    ASSERT_EQ(whole.status, 0) << whole.err;
    const std::uint64_t total = server.relay().bytesMoved;
    int failures = 0;
    for (std::uint64_t percent = 40; percent < 100; percent += 8) {
        server.relay().bytesMoved = 0;
        server.relay().cutWhen([&] { return server.relay().bytesMoved > total * percent / 100; });
        const CliResult result = runCli(words);
        server.relay().cutWhen({});
        if (result.out != whole.out) {
            ++failures;
            EXPECT_EQ(result.status, 1) << percent;
            EXPECT_EQ(result.problems(), Codes{"connection-lost"}) << percent;
        }
    }
    EXPECT_GT(failures, 4);
}

TEST_F(OverSsh, ServerThatSendsNonsenseIsDropped)
{
    server.addProgram("ssh", R"(head -c 9 >/dev/null; printf '\0\0\0\5\2\0\0\0\3'; head -c 1 >/dev/null; exec yes)");
    EXPECT_EQ(codeOf(locator.locate("gpu:a", {})), "connection-lost");
}

} // namespace

} // namespace sw::test
