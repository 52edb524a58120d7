#include "core/base/strings.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

TEST(Wording, InferAndCheckLeadWithTheVerdictAndWhatNeedsTheUser)
{
    const TempFolder folder;
    const std::string path = folder.writeWeights("w.safetensors", dflashTensors(kQwen27bDrafter));
    for (const char* command : {"infer", "check"})
        EXPECT_TRUE(runCli({command, path})
                        .out.starts_with("Verdict: needs-input. Give or confirm these values: target_layer_ids"));
    const std::string fields = runCli({"infer", path}).out;
    EXPECT_LT(fields.find("Needs you\ntarget_layer_ids"), fields.find("Settled\n"));
    EXPECT_FALSE(contains(fields, "Likewise"));
}

TEST(Wording, SetTakesAKeyAsFindingsSpellItAndSuggestsANearOne)
{
    EXPECT_EQ(runCli({"infer", "example:", "--json", "--set", "dflash_config.block_size=8"}).field("block_size"),
              "8 edited");
    EXPECT_TRUE(contains(runCli({"infer", "example:", "--set", "blocksize=8"}).err, "Did you mean block_size?"));
    EXPECT_EQ(runCli({"infer", "example:", "--set", "dflash_config.block_size=8", "--set", "block_size=4"}).status, 2);
    // Its numbers are one higher than the field's.
    EXPECT_EQ(runCli({"infer", "example:", "--set", "aux_hidden_state_layer_ids=2,17,32,47,62"}).status, 2);
}

TEST(Usage, WrongUsageExitsWith2AndPrintsNoResult)
{
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {},
             {"frobnicate"},
             {"list"},
             {"list", "example:", "--role", "wizard"},
             {"launch", "example:"},
             {"infer", "example:", "--set", "block_size"},
             {"infer", "example:", "--target", "nobody/nothing"},
             {"infer", "example:", "--config", "/nonexistent/config.json"},
             {"export", "example:", "-o", "a", "--bundle", "b"},
         }) {
        const CliResult result = runCli(words);
        EXPECT_EQ(result.status, 2) << testing::PrintToString(words);
        EXPECT_EQ(result.out, "");
        EXPECT_NE(result.err, "");
    }
    EXPECT_EQ(runCli({"--version"}).out, "shapewright-cli " SHAPEWRIGHT_VERSION "\n");
    EXPECT_NE(runCli({"export", "--help"}).out.find("--bundle"), std::string::npos);
}

TEST(Usage, ListFiltersAndKeepsNaturalOrder)
{
    const TempFolder folder;
    const std::string path = folder.writeWeights("w.safetensors", dflashTensors({.layers = 11}));
    const Json tensors = runCli({"list", path, "--json", "--filter", "Q_", "--role", "norm"}).json()["tensors"];
    ASSERT_EQ(tensors.size(), 11U);
    EXPECT_EQ(tensors[10], Json::parse(R"({"name": "layers.10.self_attn.q_norm.weight", "dtype": "BF16", "shape": [16],
                                           "parameters": 16, "role": "norm", "file": "w.safetensors"})"));
    EXPECT_EQ(runCli({"list", path, "--json", "--filter", "absent"}).json()["tensors"], Json::array());
    EXPECT_TRUE(
        runCli({"list", path, "--filter", "fc"}).out.starts_with("fc.weight  64×192            BF16  fusion\n"));
}

TEST(Usage, EveryCommandRepliesWithJsonWhenNothingIsReadable)
{
    const TempFolder folder;
    const std::string path = folder.write("w.safetensors", "<html>");
    for (const char* command : {"list", "infer", "export", "check", "launch"}) {
        const CliResult result = runCli({command, path, "--json", "--engine", "vllm"});
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_EQ(result.problems(), Codes{"not-safetensors"}) << command;
        EXPECT_EQ(result.json()["tensor_count"], 0);
    }
}

TEST(Usage, NamesCannotActOnTheTerminal)
{
    const TempFolder folder;
    const std::string path = folder.writeWeights("w.safetensors", with(dflashTensors(), {{"\x1B[2Jx", {1}}}));
    for (const char* command : {"list", "infer", "check"}) {
        const CliResult result = runCli({command, path});
        EXPECT_EQ((result.out + result.err).find('\x1B'), std::string::npos) << command;
        EXPECT_NE((result.out + result.err).find("\\u001b[2Jx"), std::string::npos) << command;
    }
}

} // namespace

} // namespace sw::test
