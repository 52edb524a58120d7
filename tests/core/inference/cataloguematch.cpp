#include "core/inference/catalogue/catalogue.h"
#include "tests/core/inference/resolving.h"

namespace sw::test {
namespace {

using DrafterNames = std::vector<std::string>;

/// Two drafters with the tiny drafter's shapes, for targets of two depths, and a wider one.
class Matching : public Resolving {
protected:
    Matching()
    {
        catalogue.add(Json::parse(R"({"version": 1, "targets": [
            {"name": "acme/Fox1.5-7B", "config": {"hidden_size": 64, "num_hidden_layers": 12, "vocab_size": 256}},
            {"name": "acme/Fox2.5-7B", "config": {"hidden_size": 64, "num_hidden_layers": 20, "vocab_size": 256}}],
          "drafters": [
            {"name": "acme/Fox1.5-7B-DFlash", "family": "dflash", "target": "acme/Fox1.5-7B", "values":
             {"intermediate_size": 160, "block_size": 6, "mask_token_id": 7, "target_layer_ids": [1, 4, 8]}},
            {"name": "acme/Fox2.5-7B-DFlash", "family": "dflash", "target": "acme/Fox2.5-7B", "values":
             {"intermediate_size": 160, "block_size": 10, "mask_token_id": 7, "target_layer_ids": [2, 9, 17]}},
            {"name": "acme/Wide-DFlash", "family": "dflash", "values": {"intermediate_size": 320}}]})"),
                      "own.json");
    }

    Resolution match(const Sources& sources = {}, const std::string& file = "x/model.safetensors")
    {
        return resolve(sources, catalogue, file);
    }

    Catalogue catalogue;
};

TEST_F(Matching, CandidatesThatDisagreeGiveAGuessWithTheOtherAsAlternative)
{
    const Resolution resolution = match();
    EXPECT_EQ(resolution.sameShapes, (DrafterNames{"acme/Fox1.5-7B-DFlash", "acme/Fox2.5-7B-DFlash"}));
    EXPECT_EQ(outcome(resolution, "block_size"), "6 guess");
    EXPECT_EQ(findField(resolution.fields, "block_size")->effective.alternatives, std::vector<Json>{10});
}

TEST_F(Matching, TheFileNameNarrowsThem)
{
    const Resolution resolution = match({}, "dflash-f25-7b.safetensors");
    EXPECT_EQ(resolution.candidates, DrafterNames{"acme/Fox2.5-7B-DFlash"});
    EXPECT_EQ(outcome(resolution, "block_size"), "10 matched");
}

TEST_F(Matching, TheTargetOrAnEditedDepthNarrowsThem)
{
    EXPECT_EQ(match({.target = tinyTargetConfig()}).candidates, DrafterNames{"acme/Fox1.5-7B-DFlash"});
    EXPECT_EQ(match({.edits = {{"num_target_layers", "20"}}}).candidates, DrafterNames{"acme/Fox2.5-7B-DFlash"});
}

TEST_F(Matching, TheUsersWordDecidesUnlessTheShapesOrTheTargetContradictIt)
{
    EXPECT_EQ(outcome(match({.knownAs = "fox2.5-7b-dflash"}), "block_size"), "10 matched");
    EXPECT_EQ(problemCodes(match({.knownAs = "Wide-DFlash"}).findings), Codes{"not-that-checkpoint"});
    EXPECT_EQ(problemCodes(match({.target = tinyTargetConfig(), .knownAs = "Fox2.5-7B-DFlash"}).findings),
              Codes{"target-mismatch"});
}

TEST(NameScore, AVersionCountsForMoreThanBrandAndSize)
{
    EXPECT_GE(nameScore("dflash-q36-27b", "z-lab/Qwen3.6-27B-DFlash"), kVersionMatchScore);
    EXPECT_GE(nameScore("qwen-3_6", "z-lab/Qwen3.6-27B-DFlash"), kVersionMatchScore);
    EXPECT_LT(nameScore("dflash-q36-27b", "z-lab/Qwen3.5-27B-DFlash"), kVersionMatchScore);
    EXPECT_LT(nameScore("qwen-27b-dflash", "z-lab/Qwen3.6-27B-DFlash"), kVersionMatchScore);
}

} // namespace
} // namespace sw::test
