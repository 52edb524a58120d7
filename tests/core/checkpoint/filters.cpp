#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class Filters : public testing::Test {
protected:
    CliResult list(const std::string& filter) const { return runCli({"list", path, "--filter", filter, "--json"}); }

    std::string passing(const std::string& filter) const
    {
        std::string names;
        const Json reply = list(filter).json();
        for (const Json& tensor : reply["tensors"])
            names += (names.empty() ? "" : " ") + stringOf(tensor["name"]);
        return names;
    }

    TempFolder folder;
    std::string path = folder.writeShards("m",
                                          {{"m.layers.3.mlp.down_proj.weight", {4, 8}},
                                           {"m.layers.3.mlp.experts.17.down_proj.weight", {4, 2}},
                                           {"m.layers.30.mlp.down_proj.weight", {8, 4}},
                                           {"m.sublayers.3.x.down_proj_2.Scale[0]", {4}, "F32"}},
                                          2);
};

TEST_F(Filters, AGlobMatchesWholePartsAnywhereAndAStarCrossesDots)
{
    EXPECT_EQ(passing("layers.3.*.down_proj"),
              "m.layers.3.mlp.down_proj.weight m.layers.3.mlp.experts.17.down_proj.weight");
    EXPECT_EQ(passing("layers.3?"), "m.layers.30.mlp.down_proj.weight");
    EXPECT_EQ(passing("LAYERS.[0-9][!1].mlp"), "m.layers.30.mlp.down_proj.weight");
    EXPECT_EQ(passing("*proj_2"), "m.sublayers.3.x.down_proj_2.Scale[0]");
    EXPECT_EQ(passing("layers.*.down"), "");
    EXPECT_EQ(passing("layers.*.1? down"), "m.layers.3.mlp.experts.17.down_proj.weight");
}

TEST_F(Filters, PlainWordsAreStillPartsOfAName)
{
    EXPECT_EQ(list("layers.3 down").json()["tensors"].size(), 4);
    EXPECT_EQ(passing("scale[0]"), "m.sublayers.3.x.down_proj_2.Scale[0]");
    EXPECT_EQ(passing("F32"), "");
}

TEST_F(Filters, KeyedWordsLookAtOtherTraits)
{
    EXPECT_EQ(passing(R"(re:\.\d\d\.mlp)"), "m.layers.30.mlp.down_proj.weight");
    EXPECT_EQ(passing("dtype:float32"), passing("dtype:F32"));
    EXPECT_EQ(passing("dtype:f32"), "m.sublayers.3.x.down_proj_2.Scale[0]");
    for (const char* shape : {"shape:8x4", "shape:8×*", "shape:[8, 4]"})
        EXPECT_EQ(passing(shape), "m.layers.30.mlp.down_proj.weight") << shape;
    const Json second = list("shard:2").json()["tensors"];
    ASSERT_EQ(second.size(), 2);
    for (const Json& tensor : second)
        EXPECT_EQ(tensor["file"], "model-00002-of-00002.safetensors");
    EXPECT_EQ(passing("shard:00002-of"), passing("shard:2"));
    EXPECT_EQ(runCli({"stats", path, "--filter", "dtype:F32", "--json"}).json()["tensors"].size(), 1);
}

TEST_F(Filters, AWordThatNothingCouldPassIsWrongUsage)
{
    for (const char* word : {"re:(", "re:a)(b", "dtype:bf16,float", "layers.[3-1]", "shape:wide"})
        EXPECT_EQ(list(word).status, 2) << word;
}

} // namespace

} // namespace sw::test
