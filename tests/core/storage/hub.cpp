#include "core/base/strings.h"

#include "core/storage/hub/hubaddress.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/gguffiles.h"
#include "tests/support/hubserver.h"
#include "tests/support/torchfiles.h"

#include <gtest/gtest.h>

namespace sw::test {
namespace {

TEST(HubAddresses, EachSpellingGivesTheModelItsRevisionAndItsFile)
{
    const auto parsed = [](const char* text) {
        const auto address = HubAddress::parse(text);
        return address && HubAddress::isMeantBy(text)
                   ? address->repository + '|' + address->revision + '|' + address->path
                   : "refused";
    };
    for (const char* text : {"hf://a/b", " hf://models/a/b/ ", "https://huggingface.co/a/b", "hf.co/a/b/tree/main",
                             "https://www.huggingface.co/a/b.git", "https://huggingface.co/a/b/discussions/3#x"})
        EXPECT_EQ(parsed(text), "a/b||") << text;
    EXPECT_EQ(parsed("hf://a/b@refs/pr/4/x/y@z.gguf"), "a/b|refs/pr/4|x/y@z.gguf");
    EXPECT_EQ(parsed("hf://a/b@dev%2Fone"), "a/b|dev/one|");
    EXPECT_EQ(parsed("https://huggingface.co/a/b/resolve/v1/m%20n.bin?download=true"), "a/b|v1|m n.bin");
    for (const char* text : {"hf://gpt2", "hf://", "hf://datasets/a/b", "hf://a/b/../c", "hf://a/b@..", "hf://a b/c",
                             "https://huggingface.co.example.org/a/b"})
        EXPECT_EQ(parsed(text), "refused") << text;
}

class Hub : public testing::Test {
protected:
    Hub()
    {
        folder.writeWeights("w", filled(dflashTensors()));
        hub.files["model.safetensors"] = folder.read("w");
    }

    CliResult answeredWith(const HubServer::Reply& reply)
    {
        hub.intercept = [reply](const std::string&) { return reply; };
        return runCli({"list", "hf://acme/model", "--json"});
    }

    const TempFolder folder;
    HubServer hub;
    const ScopedVariable endpoint{"HF_ENDPOINT", hub.url() + '/'};
    const ScopedVariable home{"HF_HOME", folder.path("home")};
    const std::array<ScopedVariable, 7> others = {{{"no_proxy", "*"},
                                                   {"HF_TOKEN", ""},
                                                   {"HUGGING_FACE_HUB_TOKEN", ""},
                                                   {"HF_TOKEN_PATH", ""},
                                                   {"HF_HUB_CACHE", ""},
                                                   {"HF_HUB_OFFLINE", "0"},
                                                   {"TRANSFORMERS_OFFLINE", ""}}};
};

TEST_F(Hub, EachFormatListsAsItsDownloadDoesAndOnlyItsHeaderMoves)
{
    const Listing large = with(dflashTensors(), {{"embed_tokens.weight", {30'000, 64}}});
    folder.writeWeights("big.safetensors", large);
    hub.files = {{"a/model.safetensors", folder.read("big.safetensors")},
                 {"b/pytorch_model.bin", torchFile(large)},
                 {"c/model.gguf", ggufFile(ggufDrafterKeys(), underGgufNames(large))}};
    for (const auto& [path, content] : hub.files) {
        hub.bytesSent = 0;
        const std::size_t before = hub.requests().size();
        const CliResult remote = runCli({"list", "hf://acme/model/" + path.substr(0, 1), "--json"});
        EXPECT_EQ(remote.json()["tensors"], runCli({"list", folder.write(path, content), "--json"}).json()["tensors"]);
        EXPECT_EQ(remote.json()["tensor_count"], large.size());
        EXPECT_LT(hub.requests().size() - before, 14) << path;
        EXPECT_LT(hub.bytesSent, 100'000) << path;
    }
}

TEST_F(Hub, ItCanBeATargetBeVerifiedAndBeBundled)
{
    hub.files["target/config.json"] = dumpJson(tinyTargetConfig());
    hub.files["config.json"] = dumpJson(tinyDrafterConfig());
    const std::string target = hub.url() + "/acme/model/tree/main/target";
    EXPECT_EQ(runCli({"infer", "hf://acme/model", "--target", target, "--json"}).field("num_target_layers"),
              "12 target");
    EXPECT_TRUE(contains(runCli({"launch", "hf://acme/model", "--engine", "sglang"}).out,
                         "--speculative-draft-model-path acme/model"));
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(runCli({"export", "hf://acme/model", "--bundle", folder.path("out")}).status, 0);
    EXPECT_EQ(folder.read("out/model.safetensors"), hub.files["model.safetensors"]);
    EXPECT_EQ(runCli({"check", "hf://acme/model", "--deep", "--json"}).problems(), Codes());
    hub.listedHash = std::string(64, 'a');
    EXPECT_EQ(runCli({"check", "hf://acme/model", "--deep", "--json"}).problems(), Codes{"hash-mismatch"});
    EXPECT_TRUE(runCli({"export", "hf://acme/model", "--bundle", folder.path("other"), "--json"})
                    .problems()
                    .contains("hash-mismatch"));
    EXPECT_TRUE(runCli({"launch", "hf://acme/model", "--engine", "vllm", "--target", target, "--json"})
                    .problems()
                    .contains("placeholder-target"));
}

TEST_F(Hub, TheListedHashIdentifiesAKnownDrafter)
{
    hub.listedHash = std::string(64, 'b');
    const Json entry = {
        {"name", "lab/known"}, {"family", "dflash"}, {"sha256", hub.listedHash}, {"values", {{"block_size", 7}}}};
    folder.writeJson("settings/catalogue/lab.json", {{"version", 1}, {"drafters", {entry}}});
    EXPECT_EQ(runCli({"infer", "hf://acme/model", "--json"}, folder.path("settings")).field("block_size"), "7 matched");
}

TEST_F(Hub, TheTokenGoesToTheEndpointAndToNoOtherOrigin)
{
    HubServer storage;
    storage.files = hub.files;
    folder.write("home/token", "hf_secret\r\n");
    hub.intercept = [&](const std::string& target) -> std::optional<HubServer::Reply> {
        if (contains(target, "/resolve/"))
            return HubServer::Reply{302, {"Location: " + storage.url() + target}};
        if (target.ends_with("recursive=true"))
            return HubServer::Reply{200, {"Link: <" + storage.url() + target + ">; rel=\"next\""}, "[]"};
        return std::nullopt;
    };
    EXPECT_EQ(runCli({"list", "hf://acme/model"}).status, 0);
    EXPECT_TRUE(std::ranges::all_of(
        hub.requests(), [](const auto& head) { return contains(head, "Authorization: Bearer hf_secret\r\n"); }));
    EXPECT_GT(storage.requests().size(), 1);
    EXPECT_FALSE(contains(join(storage.requests(), ""), "secret"));
    const CliResult echoed = answeredWith({403, {"X-Error-Message: hf_secret may not"}});
    EXPECT_FALSE(contains(echoed.out + echoed.err, "secret"));
}

TEST_F(Hub, ATokenIsNeitherEchoedFromAnAddressNorSentByAnUnnamedScheme)
{
    const CliResult pasted = runCli({"list", "https://me:hf_secret@huggingface.co/acme/model", "--json"});
    EXPECT_EQ(pasted.status, 2);
    EXPECT_FALSE(contains(pasted.out + pasted.err, "secret"));
    const ScopedVariable bare("HF_ENDPOINT", hub.url().substr(std::string_view("http://").size()));
    EXPECT_EQ(runCli({"list", "hf://acme/model", "--json"}).problems(), Codes{"hub-failed"});
    EXPECT_TRUE(hub.requests().empty());
}

TEST_F(Hub, EachRefusalHasItsOwnFinding)
{
    EXPECT_EQ(answeredWith({401, {"X-Error-Code: GatedRepo"}}).problems(), Codes{"hub-gated"});
    EXPECT_EQ(answeredWith({401, {"X-Error-Code: RepoNotFound"}}).problems(), Codes{"hub-private"});
    EXPECT_EQ(answeredWith({404, {"X-Error-Code: RevisionNotFound"}}).status, 2);
    EXPECT_TRUE(
        contains(stringOf(answeredWith({429, {"RateLimit: \"api\";r=0;t=55"}}).finding("hub-rate-limited")["remedy"]),
                 "55 seconds"));
    EXPECT_EQ(answeredWith({200, {}, "<html>"}).problems(), Codes{"hub-failed"});
    EXPECT_EQ(answeredWith({302, {"Location: /again"}}).problems(), Codes{"hub-failed"});
    const ScopedVariable token("HF_TOKEN", "hf_old");
    EXPECT_EQ(answeredWith({401}).problems(), Codes{"hub-bad-token"});
    EXPECT_EQ(answeredWith({404, {"X-Error-Code: RepoNotFound"}}).problems(), Codes{"no-such-path"});
    hub.intercept = {};
    hub.ignoresRanges = true;
    EXPECT_EQ(runCli({"list", "hf://acme/model", "--json"}).problems(), Codes{"no-ranges"});
}

TEST_F(Hub, AShortRateLimitIsWaitedOut)
{
    hub.intercept = [isFirst = true](const std::string&) mutable {
        return std::exchange(isFirst, false) ? std::optional(HubServer::Reply{429, {"Retry-After: 0"}}) : std::nullopt;
    };
    EXPECT_EQ(runCli({"list", "hf://acme/model"}).status, 0);
}

TEST_F(Hub, ABareNameAndOfflineModeUseTheCacheAndNeverTheNetwork)
{
    const ScopedVariable offline("HF_HUB_OFFLINE", "1");
    EXPECT_TRUE(contains(runCli({"list", "acme/model"}).err, "hf://acme/model"));
    EXPECT_TRUE(contains(runCli({"list", folder.path("w"), "--target", "acme/model"}).err, "hf://acme/model"));
    EXPECT_EQ(runCli({"list", "hf://acme/model", "--json"}).problems(), Codes{"hub-offline"});
    folder.write("home/hub/models--acme--model/snapshots/abc/model.safetensors", hub.files["model.safetensors"]);
    folder.write("home/hub/models--acme--model/refs/v2", "abc");
    folder.writeJson("home/hub/models--acme--target/snapshots/abc/config.json", tinyTargetConfig());
    for (const char* name : {"acme/model", "acme/model@v2", "hf://acme/model", "hf://acme/model@abc/model.safetensors"})
        EXPECT_EQ(runCli({"infer", name, "--target", "acme/target", "--json"}).field("num_target_layers"), "12 target")
            << name;
    EXPECT_EQ(runCli({"list", "acme/model@v3"}).status, 2);
    EXPECT_EQ(hub.requests().size(), 0);
}

} // namespace
} // namespace sw::test
