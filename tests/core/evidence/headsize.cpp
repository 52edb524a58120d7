#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <random>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

/// Random rows, of which each run of `height` leans to directions of its own.
TensorListing inBlocks(const std::string& name, std::uint64_t rows, std::uint64_t height)
{
    constexpr std::uint64_t kColumns = 128;
    std::mt19937 random(static_cast<unsigned>(rows));
    const auto noise = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    std::vector<float> values;
    std::vector<float> leaning(kColumns);
    for (std::uint64_t row = 0; row < rows; ++row) {
        if (row % height == 0)
            std::ranges::generate(leaning, noise);
        const float strength = 2 * noise();
        for (const float direction : leaning)
            values.push_back(noise() + strength * direction);
    }
    return {
        name, {rows, kColumns}, "F32", {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}};
}

/// A drafter whose shapes leave the head size open.
std::string drafterWithHeads(const TempFolder& folder, std::uint64_t height)
{
    return folder.writeWeights("model.safetensors",
                               with(eagle3Tensors(), {inBlocks("midlayer.self_attn.q_proj.weight", 512, height),
                                                      inBlocks("midlayer.self_attn.k_proj.weight", 128, height),
                                                      {"midlayer.self_attn.v_proj.weight", {128, 128}},
                                                      {"midlayer.self_attn.o_proj.weight", {64, 512}}}));
}

TEST(HeadSize, BlocksOfRowsImproveTheGuessOnRequest)
{
    for (const int height : {16, 32}) {
        const TempFolder folder;
        const std::string path = drafterWithHeads(folder, height);
        const CliResult deep = runCli({"infer", path, "--deep", "--json"});
        EXPECT_EQ(deep.field("head_dim"), std::to_string(height) + " guess");
        EXPECT_EQ(deep.field("num_attention_heads"), std::to_string(512 / height) + " guess");
        EXPECT_NE(runCli({"infer", path, "--json"}).field("head_dim"), deep.field("head_dim"));
    }
}

TEST(HeadSize, AConfigThatTheWeightsContradictIsKeptAndDoubted)
{
    const TempFolder folder;
    const std::string path = drafterWithHeads(folder, 32);
    for (const int stated : {32, 64}) {
        folder.writeJson("config.json", {{"head_dim", stated}});
        const CliResult deep = runCli({"infer", path, "--deep", "--json"});
        EXPECT_EQ(deep.field("head_dim"), std::to_string(stated) + " config");
        EXPECT_EQ(deep.finding("head-size-differs").is_null(), stated == 32);
    }
}

TEST(HeadSize, WeightsWithoutBlocksLeaveTheGuessAlone)
{
    const TempFolder folder;
    const std::string path = drafterWithHeads(folder, 1);
    const CliResult deep = runCli({"infer", path, "--deep", "--json"});
    EXPECT_EQ(deep.json()["fields"], runCli({"infer", path, "--json"}).json()["fields"]);
    EXPECT_TRUE(deep.finding("head-size").is_null());
}

TEST(HeadSize, AProvenSizeIsNotEstimated)
{
    const TempFolder folder;
    const std::string path = folder.writeWeights(
        "model.safetensors", with(dflashTensors({.hidden = 128, .layers = 1, .heads = 32, .keyValueHeads = 8}),
                                  {inBlocks("layers.0.self_attn.q_proj.weight", 512, 32)}));
    const CliResult deep = runCli({"infer", path, "--deep", "--json"});
    EXPECT_EQ(deep.field("head_dim"), "16 proven");
    EXPECT_TRUE(deep.finding("head-size").is_null());
}

} // namespace

} // namespace sw::test
