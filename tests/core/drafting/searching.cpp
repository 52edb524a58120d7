#include "tests/core/drafting/measured.h"
#include "tests/support/filledweights.h"

namespace sw::test {
namespace {

class Searched : public Measured {
protected:
    /// Gives the drafter a config with the true settings, but for `changes`.
    void configure(const Words& changes = {}) const
    {
        Words words = WorkingDrafter::trueSettings();
        words.insert(words.begin(), {"export", folder.path("drafter"), "--target",
                                     folder.writeJson("t.json", WorkingDrafter::targetConfig())});
        words.insert(words.end(), changes.begin(), changes.end());
        folder.write("drafter/config.json", runCli(words).out);
    }
};

TEST_F(Searched, EverySettingIsRecoveredFromTheWeightsAlone)
{
    const CliResult result = run("measure", {"--search"});
    const Json fields = result.json()["fields"];
    EXPECT_EQ(tokensPerStep(result), 10);
    EXPECT_LT(result.json()["acceptance_before"]["tokens_per_step"], 1.1);
    const Json truth = {{"target_layer_ids", {3, 8}},
                        {"mask_token_id", 67},
                        {"sliding_window", 32},
                        {"rope_theta", 2000},
                        {"sample_from_anchor", false}};
    for (const auto& [key, value] : truth.items()) {
        EXPECT_EQ(fields[key]["value"], value) << key;
        EXPECT_EQ(fields[key]["origin"], "measured") << key;
    }
    EXPECT_EQ(fields["target_layer_ids"]["alternatives"], Json::array());
    // The second layer does nothing, and no slot sees a later one.
    EXPECT_EQ(fields["layer_types"]["value"][0], "sliding_attention");
    ASSERT_EQ(fields["layer_types"]["alternatives"].size(), 1);
    EXPECT_EQ(fields["layer_types"]["alternatives"][0][0], "sliding_attention");
    EXPECT_EQ(result.field("block_size"), "16 guess");
    EXPECT_EQ(result.problems(), Codes{});
    EXPECT_EQ(run("measure", {"--search"}).out, result.out);
}

TEST_F(Searched, WhatTheUserSetIsLeftAlone)
{
    use({.predictsFromAnchor = true});
    const CliResult result =
        run("infer", {"--search", "--set", "mask_token_id=67", "--set", "rope_theta=2000", "--set", "block_size=3"});
    EXPECT_EQ(result.field("block_size"), "3 edited");
    EXPECT_EQ(result.field("sample_from_anchor"), "true measured");
    EXPECT_EQ(tokensPerStep(result), 4);
}

TEST_F(Searched, AnOrdinaryTokenIsFoundAsTheMask)
{
    use({.mask = 21});
    EXPECT_EQ(run("infer", {"--search", "--set", "rope_theta=2000", "--set", "target_layer_ids=3,8", "--set",
                            "layer_types=S,F", "--set", "sliding_window=32"})
                  .field("mask_token_id"),
              "21 measured");
}

TEST_F(Searched, OneTextSettlesNothing)
{
    use({.texts = 1});
    configure();
    const Json fields = run("infer", {"--search"}).json()["fields"];
    for (const char* key :
         {"target_layer_ids", "mask_token_id", "layer_types", "sliding_window", "rope_theta", "block_size"})
        EXPECT_EQ(fields[key]["origin"], "config") << key;
}

TEST_F(Searched, AnUntrainedDrafterIsCalledSo)
{
    Listing untrained = WorkingDrafter().weights();
    for (TensorListing& tensor : untrained)
        tensor.bytes.clear();
    folder.writeWeights("drafter/model.safetensors", filled(untrained));
    folder.write("r.safetensors", WorkingDrafter{.texts = 6}.recording());
    const CliResult result = run("export", {"--search"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.problems(), Codes{"drafts-nothing"});
    const Json fields = run("measure", {"--search"}).json()["fields"];
    for (const Json& field : fields)
        EXPECT_NE(field["origin"], "measured");
}

TEST_F(Searched, ARightConfigPassesAndKeepsItsValues)
{
    configure({"--set", "layer_types=S,S", "--set", "sliding_window=28", "--set", "block_size=12"});
    const CliResult exported = run("export", {"--search"});
    EXPECT_EQ(exported.problems(), Codes{});
    EXPECT_EQ(exported.json()["config"], Json::parse(folder.read("drafter/config.json")));
}

TEST_F(Searched, CheckWarnsOfAConfigThatDraftsWorseAndExportMendsIt)
{
    configure({"--set", "target_layer_ids=3,9", "--set", "block_size=10"});
    EXPECT_EQ(runCli({"check", folder.path("drafter"), "--strict"}).status, 0);
    const CliResult checked = run("check");
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.problems(), Codes{"drafts-worse"});
    EXPECT_EQ(checked.finding("drafts-worse")["set"], "target_layer_ids=3,8");
    EXPECT_EQ(checked.json()["verdict"], "needs-input");
    EXPECT_EQ(tokensPerStep(checked), 10);
    EXPECT_LT(checked.json()["acceptance_before"]["tokens_per_step"], 6.5);

    EXPECT_EQ(run("export", {"--search", "-o", folder.path("drafter/config.json"), "--force"}).status, 0);
    EXPECT_EQ(tokensPerStep(run("measure")), 10);
    EXPECT_EQ(runCli({"check", folder.path("drafter"), "--strict"}).status, 0);
}

TEST_F(Searched, ABlockThatEndsTooSoonDraftsWorse)
{
    configure({"--set", "block_size=4"});
    const CliResult checked = run("check");
    EXPECT_EQ(checked.finding("drafts-worse")["field"], "block_size");
    EXPECT_EQ(tokensPerStep(checked), 10);
}

TEST_F(Searched, AnInvalidValueOfTheConfigIsReplaced)
{
    configure();
    Json config = Json::parse(folder.read("drafter/config.json"));
    config["dflash_config"]["target_layer_ids"] = {3, 40};
    folder.writeJson("drafter/config.json", config);
    EXPECT_EQ(run("export", {"--search"}).json()["config"]["dflash_config"]["target_layer_ids"], (Json{3, 8}));
}

TEST_F(Searched, AnUnusedWindowOfZeroDoesNoHarm)
{
    configure({"--set", "layer_types=F,F"});
    Json config = Json::parse(folder.read("drafter/config.json"));
    config["sliding_window"] = 0;
    folder.writeJson("drafter/config.json", config);
    EXPECT_EQ(run("infer", {"--search"}).field("sliding_window"), "32 measured");
}

TEST_F(Searched, AConfigIsNotRepairedToFitARecordingOfAnotherTarget)
{
    configure();
    Json config = Json::parse(folder.read("drafter/config.json"));
    config["num_target_layers"] = 20;
    folder.writeJson("drafter/config.json", config);
    EXPECT_EQ(run("export").problems(), Codes{"other-recording"});
    EXPECT_EQ(run("export", {"--target", folder.path("t.json")}).json()["config"]["num_target_layers"], 12);
}

TEST_F(Searched, TheAnchorIsAFieldOfPlainDflashThatNeedsNoAnswer)
{
    Words words = WorkingDrafter::trueSettings();
    words.insert(words.begin(), {"infer", folder.path("drafter"), "--target",
                                 folder.writeJson("t.json", WorkingDrafter::targetConfig()), "--json"});
    const CliResult inferred = runCli(words);
    EXPECT_EQ(inferred.field("sample_from_anchor"), "false guess");
    EXPECT_EQ(inferred.json()["verdict"], "ready");
    words.front() = "export";
    words.emplace_back("--strict");
    EXPECT_FALSE(runCli(words).json().at("config").contains("sample_from_anchor"));
}

} // namespace
} // namespace sw::test
