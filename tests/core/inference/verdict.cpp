#include "tests/core/inference/drafters/drafterfixture.h"
#include "tests/core/inference/resolving.h"
#include "tests/support/languagemodels.h"

namespace sw::test {
namespace {

class Verdicts : public DrafterFixture {
protected:
    Json verdict(const std::vector<std::string>& options = {}) const { return run("check", options).json()["verdict"]; }

    void publish() const
    {
        folder.write("user/catalogue/mine.json",
                     R"({"version": 1, "drafters": [{"name": "acme/D", "family": "dflash", "values":
            {"block_size": 8, "mask_token_id": 253, "target_layer_ids": [1, 5, 9], "rope_theta": 1000000}}]})");
    }
};

TEST_F(Verdicts, OnlyGuessesThatMatterCountTheMostHarmfulFirst)
{
    const CliResult bare = run("check");
    EXPECT_EQ(bare.status, 0);
    EXPECT_EQ(bare.json()["verdict"], "needs-input");
    EXPECT_EQ(bare.json()["needs"],
              (Json{"target_layer_ids", "mask_token_id", "rope_theta", "block_size", "layer_types"}));
    const std::vector<std::string> given = {
        "--strict",           "--set=target_layer_ids=1,5,9", "--set=mask_token_id=253", "--set=rope_theta=10,000",
        "--set=block_size=8", "--set=layer_types=FF"};
    EXPECT_EQ(verdict(given), "ready");
    EXPECT_EQ(run("export", given).json()["config"]["rope_theta"], 10000);
    setConfig(R"({"head_dim": 8})");
    EXPECT_EQ(verdict(), "broken");
    EXPECT_EQ(runOn("check", {{"conv.weight", {8, 3, 3, 3}}}).json()["verdict"], "unchecked");
    EXPECT_EQ(runOn("check", qwen3Tensors(), qwen3Config()).json()["verdict"], "ready");
}

TEST_F(Verdicts, AGuessStaysOneUntilItIsChangedOrConfirmed)
{
    Json config = exportAndCheck({"--set", "mask_token_id=200"});
    EXPECT_EQ(config["shapewright"]["version"], 1);
    EXPECT_EQ(run("infer").field("target_layer_ids"), "1, 5, 9 guess");
    EXPECT_EQ(run("infer").field("mask_token_id"), "200 config");
    EXPECT_EQ(runCli({"infer", folder.path("d"), "--json"}).field("rope_theta"), "1000000 guess");
    EXPECT_EQ(run("export", {"--strict"}).status, 1);

    config["dflash_config"]["target_layer_ids"] = {2, 5, 9};
    folder.writeJson("d/config.json", config);
    EXPECT_EQ(run("infer").field("target_layer_ids"), "2, 5, 9 config");
    exportAndCheck({"--set", "block_size=16"});
    EXPECT_EQ(run("check").json()["needs"], (Json{"rope_theta", "layer_types"}));
}

TEST_F(Verdicts, ARecordOfAnotherVersionIsLeftAlone)
{
    setConfig(
        R"({"tie_word_embeddings": false, "eos_token_id": 1, "shapewright": {"version": 2, "guesses": {"block_size": 8}}})");
    EXPECT_EQ(run("infer").field("block_size"), "8 guess");
    EXPECT_EQ(exportAndCheck()["shapewright"]["version"], 2);
}

TEST_F(Verdicts, ADepartureFromThePublishedValueFailsUnlessItIsDeliberate)
{
    publish();
    setConfig(R"({"dflash_config": {"mask_token_id": 200}})");
    EXPECT_EQ(run("check", {"--strict"}).status, 1) << "the folder has its name";
    EXPECT_EQ(verdict(), "needs-input");
    EXPECT_EQ(run("check", {"--strict", "--as", "none"}).status, 0);
    EXPECT_EQ(exportAndCheck({"--set", "mask_token_id=200"})["shapewright"]["departures"],
              (Json{{"mask_token_id", 200}}));
    EXPECT_EQ(verdict(), "ready");
}

TEST_F(Verdicts, AsNoneMakesPublishedValuesGuessesForGood)
{
    publish();
    EXPECT_EQ(run("infer").field("mask_token_id"), "253 matched");
    exportAndCheck({"--as", "none"});
    EXPECT_EQ(run("infer").field("mask_token_id"), "253 guess");
    EXPECT_EQ(run("infer", {"--as", "acme/D"}).field("mask_token_id"), "253 matched");
}

TEST_F(Verdicts, AnOptionThatDoesNotApplyIsRefused)
{
    const std::string config = folder.writeJson("other.json", tinyDrafterConfig());
    for (const std::vector<std::string>& option : std::vector<std::vector<std::string>>{{"--as", "Qwen3.6-27B-DFlash"},
                                                                                        {"--as", "none"},
                                                                                        {"--target", "Qwen3.6-27B"},
                                                                                        {"--template", config},
                                                                                        {"--format", "speculators"},
                                                                                        {"--force"}})
        EXPECT_EQ(runOn("export", qwen3Tensors(), qwen3Config(), option).status, 2) << option.front();
    for (const char* option : {"--set=a=1", "--engine=vllm"})
        EXPECT_EQ(runOn("check", {{"conv.weight", {8, 3, 3, 3}}}, {}, {option}).status, 2) << option;
    folder.write("d/model.safetensors", "no weights at all");
    EXPECT_EQ(run("check").status, 1) << "damage is the better answer";
}

TEST_F(Verdicts, RopeScalingIsCheckedInside)
{
    for (const char* scaling : {R"({"rope_type": "yran", "factor": 4})", R"({"type": "linear", "factor": -4})",
                                R"({"rope_type": "llama3", "factor": 8})"}) {
        EXPECT_TRUE(run("check", {"--set", std::string("rope_scaling=") + scaling}).problems().contains("bad-value"))
            << scaling;
        Json config = qwen3Config();
        config["rope_scaling"] = Json::parse(scaling);
        EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes{"bad-value"}) << scaling;
    }
}

TEST_F(Resolving, TheConfigUnderAuditChangesNothingThatIsInferredWithoutIt)
{
    tensors = dflashTensors(kQwen27bDrafter);
    const Catalogue catalogue = Catalogue::builtIn();
    const Json wrong = {{"architectures", {"DFlashDraftModel"}},
                        {"hidden_size", 5120},
                        {"vocab_size", 151936},
                        {"num_target_layers", 36},
                        {"use_sliding_window", true},
                        {"sliding_window", 64}};
    const Resolution bare = resolve({}, catalogue, "drafter/model.safetensors");
    const Resolution audited = resolve({.config = wrong}, catalogue, "drafter/model.safetensors");
    EXPECT_EQ(audited.candidates, bare.candidates);
    EXPECT_EQ(audited.compatibleTargets, bare.compatibleTargets);
    for (const Field& field : audited.fields) {
        const Claim& alone = findField(bare.fields, field.key())->effective;
        EXPECT_EQ(std::pair(field.withoutConfig.value, field.withoutConfig.origin),
                  std::pair(alone.value, alone.origin))
            << field.key();
    }
}

} // namespace

} // namespace sw::test
