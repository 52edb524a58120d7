#include "tests/core/inference/drafters/drafterfixture.h"

namespace sw::test {
namespace {

class TapCount : public DrafterFixture {
protected:
    CliResult runAlone(std::vector<std::string> words) const
    {
        words.insert(words.begin(), {"infer", folder.path("d"), "--json"});
        return runCli(words);
    }
};

TEST_F(TapCount, IsAGuessUntilTheTargetIsKnown)
{
    EXPECT_EQ(runAlone({}).field("tap_count"), "3 guess");
    EXPECT_EQ(runAlone({}).field("target_hidden_size"), "64 guess");
    EXPECT_EQ(run("infer").field("tap_count"), "3 target");
    EXPECT_EQ(run("infer", {"--set", "tap_count=1"}).problems(), Codes{"edit-conflict"});
}

TEST_F(TapCount, AListOfAnotherLengthNeedsTheCountToo)
{
    EXPECT_EQ(runAlone({"--set", "target_layer_ids=4"}).problems(), Codes{"bad-layer-ids"});
    const CliResult result = runAlone({"--set", "target_layer_ids=4", "--set", "tap_count=1"});
    EXPECT_EQ(result.problems(), Codes());
    EXPECT_EQ(result.field("target_hidden_size"), "192 edited");
    EXPECT_EQ(runAlone({"--set", "tap_count=5"}).problems(), Codes{"bad-value"});
}

TEST_F(TapCount, ATapMayTakeSeveralResidualStreams)
{
    setTarget(R"({"hc_mult": 4, "num_hidden_layers": 16})");
    EXPECT_EQ(run("infer").field("tap_count"), "3 target");
    setWeights(dflashTensors({.taps = 12}));
    EXPECT_EQ(run("infer").field("tap_count"), "3 guess");
    EXPECT_EQ(run("infer").json()["fields"]["tap_count"]["alternatives"], Json::array({12}));
    setWeights(dflashTensors({.taps = 20}));
    EXPECT_EQ(run("infer").field("tap_count"), "5 target");
    EXPECT_EQ(exportAndCheck({"--set", "mask_token_id=200"})["target_hidden_size"], 256);
    EXPECT_EQ(run("check", {"--engine", "sglang"}).problems(), Codes{"engine-unsupported"});
}

TEST_F(TapCount, ATargetOfAnotherWidthDoesNotChangeIt)
{
    for (const Listing& tensors : {dflashTensors(), ownVocabularyTensors(), eagle3Tensors()}) {
        setWeights(tensors);
        setTarget(R"({"hidden_size": 32})");
        EXPECT_EQ(run("infer").problems(), Codes{"target-mismatch"});
    }
}

} // namespace

} // namespace sw::test
