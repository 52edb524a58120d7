#include "core/storage/local/localstorage.h"
#include "core/storage/ssh/address.h"
#include "core/storage/ssh/sftppacket.h"
#include "tests/core/storage/ssh/overssh.h"

namespace sw::test {

namespace {

TEST(RemoteAddress, EveryFormIsReadAndWrittenBack)
{
    for (const auto& [text, host, path] : std::vector<std::tuple<std::string, SshHost, std::string>>{
             {"gpu:/a/b", {"", "gpu"}, "/a/b"},
             {"ann@gpu-1.lan:models/x:y@z", {"ann", "gpu-1.lan"}, "models/x:y@z"},
             {"ann@corp.example@gpu:/a", {"ann@corp.example", "gpu"}, "/a"},
             {"gpu:", {"", "gpu"}, ""},
             {"gpu:/a[1]/100%25", {"", "gpu"}, "/a[1]/100%25"},
             {"ann@[::1]:/a", {"ann", "::1"}, "/a"},
             {"ssh://gpu/a b", {"", "gpu"}, "/a b"},
             {"ssh://gpu:/a", {"", "gpu"}, "/a"},
             {"ssh://gpu", {"", "gpu"}, ""},
             {"ssh://gpu:22/~ann/a", {"", "gpu", 22}, "~ann/a"},
             {"ssh://gpu/~/a", {"", "gpu"}, "~/a"},
             {"SFTP://ann@[fe80::1%eth0]:2222/a%20b/50%/%2541", {"ann", "fe80::1%eth0", 2222}, "/a b/50%/%41"},
         }) {
        SCOPED_TRACE(text);
        EXPECT_TRUE(looksRemote(text));
        for (const std::string& form : {text, host.describe(path)}) {
            const auto parsed = parseRemotePath(form);
            ASSERT_TRUE(parsed) << form;
            EXPECT_TRUE(parsed->host == host) << form;
            EXPECT_EQ(parsed->path, path);
        }
    }
}

TEST(RemoteAddress, OtherPathsAreLocal)
{
    for (const char* text : {"model.safetensors", "/a/b:c", "./a:b", "a/b:c", ":a", "Qwen/Qwen3-8B",
                             "example:", "https://example.invalid/a", "a[1:2", ""})
        EXPECT_FALSE(Locator().traitsOf(text).usesNetwork) << text;
}

TEST(RemoteAddress, NamesThatCouldBeOptionsOrCommandsAreRefused)
{
    for (const char* text : {"-v:/a", "-oPort=1:/a", "ann@-v:/a", "-l@gpu:/a", "ssh://-v/a", "ssh://[-v]/a", "a b:/a",
                             "$(x):/a", "a;b@gpu:/a", "@gpu:/a", "ssh:///a", "ssh://gpu:0/a", "ssh://gpu:65536/a"})
        EXPECT_EQ(codeOf(parseRemotePath(text)), "usage") << text;
    const auto withPassword = parseRemotePath("ssh://ann:hunter2@gpu/a");
    ASSERT_FALSE(withPassword);
    EXPECT_EQ(withPassword.error().message.english().find("hunter2"), std::string::npos);
}

TEST_F(OverSsh, LocalNamesWithAColonStayLocal)
{
    const TempFolder folder;
    folder.writeWeights("gpu:dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
    folder.write("run:3/notes.txt", "");
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const CliResult result =
        runCli({"export", "gpu:dflash-q36-27b.safetensors", "--as", "Qwen3.6-27B-DFlash", "-o", "run:3/config.json"});
    std::filesystem::current_path(before);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(folder.read("run:3/config.json"), runCli({"export", "example:"}).out);
    EXPECT_EQ(server.relay().connections, 0);
}

TEST(SshConfig, ListsNamedHostsThroughIncludes)
{
    const TempFolder home;
    EXPECT_TRUE(configuredSshHosts(home.at()).empty());
    home.write(".ssh/config", "# Host commented\nInclude conf.d/*.conf \"~/my hosts\"\r\n"
                              "Host gpu1 gpu2 *.lan !gpu3 gpu? # trailing\n  HostName 10.0.0.1\n\thost=\"lab\" gpu1\n"
                              "Match host matched\nInclude config " +
                                  home.write("elsewhere/more", "HOST = far"));
    home.write(".ssh/conf.d/b.conf", "Host second");
    home.write(".ssh/conf.d/a.conf", "Host first");
    home.write(".ssh/conf.d/a.bak", "Host old");
    home.write("my hosts", "Host mine");
    EXPECT_EQ(configuredSshHosts(home.at()),
              (std::vector<std::string>{"first", "second", "mine", "gpu1", "gpu2", "lab", "far"}));
}

TEST(SftpPacket, EveryCutOfAReplyIsRefused)
{
    using namespace std::string_literals;
    const std::string packet = "\0\0\0\x1e\x68\0\0\0\7\0\0\0\1\0\0\0\1a\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\2"s;
    const auto reply = sftp::parseReply(packet);
    ASSERT_TRUE(reply);
    EXPECT_EQ(reply->names.at(0).text, "a");
    EXPECT_EQ(reply->names.at(0).attributes.size, (std::uint64_t{1} << 32) + 2);
    for (std::size_t length = 4; length < packet.size(); ++length)
        EXPECT_FALSE(sftp::parseReply(packet.substr(0, length))) << length;
}

} // namespace

} // namespace sw::test
