#include "core/checkpoint/checkpoint.h"
#include "core/formats/format.h"
#include "core/storage/local/localstorage.h"
#include "tests/core/storage/ssh/overssh.h"
#include "tests/support/together.h"

#include <sys/stat.h>

namespace sw::test {

namespace {

TEST_F(OverSsh, DrafterExportsTheLocalBytesWithLittleMoved)
{
    const CliResult result = runCli({"export", publishedDrafter()});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(result.out, runCli({"export", server.home.path("dflash-q36-27b.safetensors")}).out);
    EXPECT_LT(server.relay().bytesMoved, 50'000);
    EXPECT_EQ(server.relay().connections, 1);
}

TEST_F(OverSsh, SixtyLinkedShardsShareTheirRoundTrips)
{
    const std::string blobs = server.home.writeShards("blobs", dflashTensors({.layers = 12}), 60);
    std::filesystem::create_directory(server.home.path("snapshot"));
    for (const std::string& name : namesIn("blobs"))
        std::filesystem::create_symlink("../blobs/" + name, server.home.path("snapshot/" + name));
    const Location folder = at("snapshot");
    server.relay().delay = std::chrono::milliseconds(40);
    server.relay().flights = 0;
    const auto checkpoint = openCheckpoint(folder, {});
    ASSERT_TRUE(checkpoint);
    EXPECT_LT(server.relay().flights, 60);
    EXPECT_EQ(server.relay().connections, 1);
    EXPECT_EQ(checkpoint->files.size(), 60);
    EXPECT_EQ(problemCodes(checkpoint->findings), Codes{});
    server.relay().delay = std::chrono::milliseconds();
    EXPECT_EQ(runCli({"list", folder.text()}).out, runCli({"list", blobs}).out);
}

TEST_F(OverSsh, TargetConfigAndDestinationShareTheConnection)
{
    server.home.writeWeights("drafter/model.safetensors", dflashTensors());
    server.home.writeJson("target/config.json", tinyTargetConfig());
    server.home.writeJson("old.json", tinyDrafterConfig());
    const CliResult result = runCli({"export", "gpu:drafter", "--target", "gpu:~/target", "--config",
                                     "ssh://gpu/~/old.json", "-o", server.remote("drafter")});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(server.relay().connections, 1);
    EXPECT_EQ(server.home.read("drafter/config.json"),
              runCli({"export", server.home.path("drafter"), "--target", server.home.path("target"), "--config",
                      server.home.path("old.json")})
                  .out);
}

TEST_F(OverSsh, EverySpellingLeadsToTheSamePath)
{
    const std::string expected = std::filesystem::canonical(server.home.path()).string() + "/a";
    const std::string url = "ssh://tester@gpu:" + std::to_string(server.relay().port());
    for (const std::string& text : std::vector<std::string>{"gpu:a", "gpu:./a", "gpu:~/a", "gpu:~tester/a/",
                                                            "tester@[::1]:a", url + "/~/a", url + expected}) {
        const auto location = locator.locate(text, {});
        ASSERT_TRUE(location) << text;
        EXPECT_EQ(location->path(), expected);
        EXPECT_TRUE(locator.locate(location->text(), {})->sharesStorageWith(*location));
    }
}

TEST_F(OverSsh, AwkwardNamesStayPaths)
{
    const std::string expected = runCli({"export", "example:"}).out;
    for (const std::string folder : {"-rf", "a b 'c' \"d\" $(touch made) `touch made`;*\\\né"}) {
        server.home.writeWeights(folder + "/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
        EXPECT_EQ(runCli({"export", "gpu:" + folder, "-o", "gpu:" + folder}).status, 0);
        EXPECT_EQ(server.home.read(folder + "/config.json"), expected);
    }
    EXPECT_EQ(namesIn().size(), 2);
}

TEST_F(OverSsh, FilesAreDescribedAsLocalOnesAre)
{
    server.home.write("folder/file", "12345");
    std::filesystem::create_symlink("folder/file", server.home.path("link"));
    std::filesystem::create_symlink("nowhere", server.home.path("dangling"));
    ::mkfifo(server.home.path("pipe").c_str(), 0666);
    for (int number = 0; number < 900; ++number)
        server.home.write("many/" + std::to_string(number), "");
    const auto summary = [](const FileInfo& info) {
        return std::tuple(info.name, info.kind, info.stamp.size, info.stamp.modified / 1'000'000'000, info.linkTarget);
    };
    for (const std::string& name : std::vector<std::string>{"folder", "folder/file", "folder/file/below", "link",
                                                            "dangling", "pipe", "absent", std::string(300, 'x')}) {
        EXPECT_EQ(summary(at(name).info({}).value()), summary(server.home.at(name).info({}).value()));
        EXPECT_EQ(at(name).resolved({})->path(), server.home.at(name).resolved({})->path()) << name;
    }
    for (const FileInfo& entry : at().withPath(server.home.path()).list({}).value_or(std::vector<FileInfo>(1)))
        EXPECT_EQ(summary(entry), summary(server.home.at(entry.name).info({}).value()));
    EXPECT_EQ(at().withPath(server.home.path("many")).list({})->size(), 900);
    EXPECT_EQ(at("link").isSameAs(at("folder/file"), {}), true);
    EXPECT_EQ(codeOf(at("pipe").readAll(10, {})), "unreadable");
    EXPECT_EQ(codeOf(at(std::string("a\0b", 3)).readAll(10, {})), "no-such-path");
    EXPECT_EQ(server.relay().connections, 1);
}

TEST_F(OverSsh, ThreadsReadLargeRangesAtOnce)
{
    std::string content;
    for (int number = 0; content.size() < 5'000'000; ++number)
        content += std::to_string(number);
    const std::string path = server.home.write("data", content);
    const auto file = at().withPath(path).open({});
    ASSERT_TRUE(file);
    runTogether(4, [&](std::size_t part) {
        std::string read(content.size() - part * 1'234'567, '\0');
        EXPECT_TRUE((*file)->read(part * 1'234'567, read, {}));
        EXPECT_TRUE(content.ends_with(read));
    });
    std::filesystem::resize_file(path, 100'000);
    EXPECT_EQ(codeOf((*file)->read(0, content, {})), "file-changed");
}

TEST_F(OverSsh, ServerWithoutTheSubsystemAndWithATalkativeLoginWorks)
{
    const std::string drafter = publishedDrafter();
    const std::string talk = server.addProgram("talk", "echo Welcome; echo Load is high >&2; exec sftp-server");
    for (const std::string& lines : {std::string(), "Subsystem sftp " + talk}) {
        server.configure(lines);
        EXPECT_EQ(runCli({"export", drafter}).out, runCli({"export", "example:"}).out) << lines;
    }
}

} // namespace

} // namespace sw::test
