#include "app/cli/frame/command.h"
#include "core/base/strings.h"
#include "core/drafting/estimate.h"
#include "tests/core/drafting/measured.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/languagemodels.h"
#include "tests/support/sshserver.h"

#include <filesystem>

namespace sw::test {
namespace {

TEST_F(Measured, TheTrueSettingsGetEveryProposalAccepted)
{
    const CliResult result = runTrue("measure");
    EXPECT_EQ(result.json()["acceptance"], (Json{{"tokens_per_step", 8},
                                                 {"low", 8},
                                                 {"high", 8},
                                                 {"steps", 24 * 5},
                                                 {"by_position", std::vector(7, 1)},
                                                 {"useful_proposals", 7}}));
    EXPECT_EQ(result.problems(), Codes{});
    EXPECT_EQ(result.field("num_target_layers"), "12 target");
}

TEST_F(Measured, StepsFollowTheChainOfAnchors)
{
    // 40 tokens take six steps of 6, and one of 4.
    EXPECT_DOUBLE_EQ(tokensPerStep(runTrue("measure", {"--set", "block_size=6"})), 40.0 / 7);
    const Json longer = runTrue("measure", {"--set", "block_size=16"}).json()["acceptance"];
    EXPECT_EQ(longer["tokens_per_step"], 10);
    EXPECT_EQ(longer["by_position"].size(), 15);
    EXPECT_EQ(longer["useful_proposals"], 9);
}

TEST_F(Measured, EachWrongSettingCostsAcceptance)
{
    for (const char* wrong :
         {"target_layer_ids=3,9", "target_layer_ids=2,8", "mask_token_id=66", "layer_types=F,F", "sliding_window=16",
          "sliding_window=64", "rope_theta=100000", "sample_from_anchor=true", "is_neox_style=false"})
        EXPECT_LT(tokensPerStep(runTrue("measure", {"--set", wrong})), 6.5) << wrong;
}

TEST_F(Measured, OtherKindsOfDflashDraftAlike)
{
    const Listing weights = WorkingDrafter().weights();
    for (const Listing& tensors : {WorkingDrafter::withOwnVocabulary(weights), WorkingDrafter::asDflash2(weights),
                                   prefixed(weights, "_orig_mod.")}) {
        folder.writeWeights("drafter/model.safetensors", tensors);
        EXPECT_EQ(tokensPerStep(runTrue("measure")), 8);
    }
    use({.predictsFromAnchor = true});
    EXPECT_EQ(tokensPerStep(runTrue("measure", {"--set", "sample_from_anchor=true", "--set", "block_size=7"})), 8);
}

TEST_F(Measured, GuessesThatDraftNothingAreAWarning)
{
    const CliResult result = run("measure", {"--set", "rope_theta=1e6"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.finding("drafts-nothing")["severity"], "warning");
    EXPECT_EQ(result.json()["fields"]["target_layer_ids"]["origin"], "guess");
}

TEST_F(Measured, WhatWeCannotRunIsRefused)
{
    EXPECT_EQ(runTrue("measure", {"--set", "hidden_act=swigluoai"}).problems(), Codes{"cannot-measure"});
    EXPECT_EQ(runTrue("measure", {"--set", R"(rope_scaling={"rope_type": "dynamic", "factor": 2})"}).problems(),
              Codes{"cannot-measure"});
    EXPECT_EQ(runTrue("measure", {"--set", "hidden_act=gelu"}).problems().count("cannot-measure"), 1);
    EXPECT_EQ(runTrue("measure", {"--set", "target_layer_ids=3,12"}).problems(), Codes{"bad-layer-ids"});
    folder.writeWeights("drafter/model.safetensors",
                        overwritten(WorkingDrafter().weights(), "fc.weight", 0, "\xC0\x7F"));
    EXPECT_EQ(runTrue("measure").problems(), Codes{"non-finite"});
    for (const Listing& tensors : {eagle3Tensors(), dsparkTensors(), dominoTensors(), llamaTensors()}) {
        folder.writeWeights("drafter/model.safetensors", tensors);
        const CliResult result = run("measure");
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.problems(), Codes{"cannot-measure"});
    }
}

TEST_F(Measured, OptionsThatCannotApplyAreWrongUsage)
{
    for (const char* command : {"measure", "infer", "check", "export"}) {
        EXPECT_EQ(runCli({command, folder.path("drafter"), "--search"}).status, 2) << command;
        EXPECT_EQ(runCli({command, folder.path("drafter"), "--recording", folder.path("absent")}).status, 2) << command;
    }
    EXPECT_EQ(runCli({"measure", folder.path("drafter")}).status, 2);
}

TEST_F(Measured, ARecordingOfAnotherTargetIsRefused)
{
    Json deeper = WorkingDrafter::targetConfig();
    deeper["num_hidden_layers"] = 13;
    EXPECT_EQ(runTrue("measure", {"--target", folder.writeJson("deeper.json", deeper)}).problems(),
              Codes{"other-recording"});

    // A model of the same sizes is told by its weights.
    folder.writeJson("target/config.json", WorkingDrafter::targetConfig());
    folder.writeWeights("target/model.safetensors", {{"w", {16, 8}, "F32", bytesOf(std::vector(128, 0.3F))}});
    for (const double recorded : {0.30078125, 0.31}) {
        folder.write("r.safetensors",
                     WorkingDrafter().recording({{"target", {{"fingerprint", {{"w", std::vector(64, recorded)}}}}}}));
        EXPECT_EQ(runTrue("measure", {"--target", folder.path("target")}).problems(),
                  recorded == 0.31 ? Codes{"other-recording"} : Codes{});
    }

    folder.writeWeights("drafter/model.safetensors", dflashTensors({.hidden = 48, .taps = 1}));
    EXPECT_EQ(run("measure").problems(), Codes{"other-recording"});
}

TEST_F(Measured, ADamagedRecordingIsAFinding)
{
    const std::string whole = WorkingDrafter().recording();
    const auto zeroed = [&](std::size_t from, std::size_t count) {
        return std::string(whole).replace(from, count, count, '\0');
    };
    const std::size_t data = 8 + elementAt<std::uint64_t>(whole.data(), 0);
    for (const std::string& bytes :
         {whole.substr(0, whole.size() - 1), whole.substr(0, 100), std::string("text"), std::string(), zeroed(data, 64),
          zeroed(data + std::size_t{24} * 81 * 8, 8), zeroed(whole.size() / 4, whole.size() / 2),
          folder.read("drafter/model.safetensors"), WorkingDrafter().recording({{"version", 2}}),
          WorkingDrafter().recording({{"target", 7}})}) {
        folder.write("r.safetensors", bytes);
        const CliResult result = runTrue("measure");
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.problems(), Codes{"bad-recording"}) << result.err;
    }
    EXPECT_EQ(runTrue("check").problems(), Codes{"bad-recording"});
}

TEST_F(Measured, ItRunsOnTheHostThatHasTheFilesAndTheProgram)
{
    SshServer server;
    server.home.writeWeights("drafter/model.safetensors", WorkingDrafter().weights());
    server.home.write("r.safetensors", WorkingDrafter().recording());
    Words words = WorkingDrafter::trueSettings();
    words.insert(words.begin(),
                 {"measure", server.remote("drafter"), "--recording", server.remote("r.safetensors"), "--json"});
    if (!std::filesystem::exists("/usr/bin/shapewright-cli")) {
        const CliResult here = runCli(words);
        EXPECT_EQ(tokensPerStep(here), 8);
        EXPECT_TRUE(contains(here.err, "moves over the network")) << here.err;
    }

    // The server's account may not be able to read the build folder.
    std::filesystem::copy(std::filesystem::path(SHAPEWRIGHT_CLI_PATH).replace_filename("shapewright-measure"),
                          server.home.path("program"));
    server.addProgram("shapewright-cli", "");
    // AddressSanitizer refuses to start after the library that the test server preloads.
    server.addProgram("shapewright-measure", "unset LD_PRELOAD; echo there >" + server.home.path("ran") + "; exec " +
                                                 server.home.path("program"));
    const CliResult there = runCli(words);
    EXPECT_EQ(tokensPerStep(there), 8);
    EXPECT_FALSE(contains(there.err, "network")) << there.err;
    EXPECT_EQ(server.home.read("ran"), "there\n");
}

TEST(Estimates, MarginsAreThoseOfStudentsTable)
{
    for (const auto& [texts, risk, margin] :
         {std::tuple(2, 0.025, 12.706), {3, 0.025, 4.303}, {12, 0.005, 3.106}, {41, 0.0005, 3.551}})
        EXPECT_NEAR((Estimate{0, 1, static_cast<std::size_t>(texts)}).margin(risk), margin, 0.001);
    const Estimate estimate = Estimate::of(std::vector<Tally>{{2, 2}, {6, 2}, {0, 0}});
    EXPECT_EQ(estimate.mean, 2);
    EXPECT_EQ(estimate.error, 1);
}

} // namespace
} // namespace sw::test
