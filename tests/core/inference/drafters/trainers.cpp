#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/languagemodels.h"
#include "tests/support/torchfiles.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace sw::test {
namespace {

class Trainers : public testing::Test {
protected:
    CliResult run(const std::string& command, const std::string& path, std::vector<std::string> options = {})
    {
        options.insert(options.begin(), {command, folder.path(path), "--json"});
        if (namesTarget)
            options.insert(options.end(), {"--target", target});
        return runCli(options);
    }

    /// Each trainer below records the taps 2, 6 and 10, the block 6 and the mask 201.
    void expectRecordReachesABundle(const std::string& path, const std::string& file)
    {
        const CliResult inferred = run("infer", path);
        EXPECT_EQ(inferred.problems(), Codes());
        const Json fields = inferred.json()["fields"];
        for (const auto& [key, value] :
             Metadata{{"target_layer_ids", {2, 6, 10}}, {"block_size", 6}, {"mask_token_id", 201}}) {
            EXPECT_EQ(fields[key]["value"], value) << key;
            EXPECT_EQ(fields[key]["origin"], "config") << key;
            EXPECT_TRUE(contains(stringOf(fields[key]["evidence"]), file)) << fields[key];
        }
        std::filesystem::remove_all(folder.path("out"));
        ASSERT_EQ(run("export", path, {"--bundle", folder.path("out")}).status, 0);
        EXPECT_EQ(Json::parse(folder.read("out/config.json"))["dflash_config"]["target_layer_ids"], (Json{2, 6, 10}));
        EXPECT_EQ(run("check", "out").problems(), Codes());
        EXPECT_EQ(
            runCli({"diff", folder.path("out"), folder.writeWeights("same/model.safetensors", weights), "--values"})
                .status,
            0);
    }

    const TempFolder folder;
    const Listing weights = filled(dflashTensors());
    const std::string target = folder.writeJson("target/config.json", tinyTargetConfig());
    const Json recorded = {{"target_layer_ids", {2, 6, 10}}, {"block_size", 6}, {"mask_token_id", 201}};
    bool namesTarget = true;
};

TEST_F(Trainers, SpecForgeKeepsItsRecordInTheFileOfTheWeights)
{
    const Json state = {
        {"dflash_target_layer_ids", {2, 6, 10}}, {"dflash_block_size", 6}, {"dflash_mask_token_id", 201}};
    folder.write("run/a-step5/training_state.pt", torchFile(weights, "draft_state_dict", state));
    folder.write("run/a-step5/training_state_rank0.pt", torchFile("N"));
    std::filesystem::create_directory_symlink("a-step5", folder.path("run/a-latest"));
    expectRecordReachesABundle("run", "training_state.pt");
    std::filesystem::copy(folder.path("run/a-step5/training_state.pt"), folder.path("renamed.pt"));
    EXPECT_EQ(run("infer", "renamed.pt").field("block_size"), "6 config");
    EXPECT_TRUE(contains(run("launch", "run", {"--engine", "vllm"}).out, "DRAFTER_FOLDER"));
}

TEST_F(Trainers, ARunWithNoLinksOpensAtItsLastCheckpointAndSaysSo)
{
    for (const char* step : {"a/run-step9", "a/run-step100", "a/run-step100-bundle", "b/2", "b/10",
                             "c/epoch_0_step_900", "c/epoch_1_step_1000", "d/one-step1", "d/two-step2"})
        folder.writeWeights(std::string(step) + "/model.safetensors", weights);
    for (const auto& [run, last] : {std::pair("a", "run-step100"), {"b", "10"}, {"c", "epoch_1_step_1000"}})
        EXPECT_TRUE(contains(runCli({"list", folder.path(run)}).err, std::string("subfolder ") + last + " are")) << run;
    EXPECT_EQ(runCli({"list", folder.path("d"), "--json"}).problems(), Codes{"no-tensors"});
    std::filesystem::create_directory_symlink("2", folder.path("b/checkpoint_best"));
    EXPECT_TRUE(contains(runCli({"list", folder.path("b")}).err, "checkpoint_best (2)"));
}

TEST_F(Trainers, AStrayFileDoesNotTakeTheRecordBesideIt)
{
    folder.write("run/7b-mine/training_state.pt", torchFile(weights, "draft_state_dict", {{"dflash_block_size", 6}}));
    folder.write("run/run.yaml", "train: {dflash: {block_size: 9}}");
    folder.writeWeights("run/7b-mine/other.safetensors", weights);
    EXPECT_EQ(run("infer", "run/7b-mine/other.safetensors").field("block_size"), "16 guess");
}

TEST_F(Trainers, ModelOptsOlderNameForAnEagleHeadIsTheHead)
{
    EXPECT_EQ(withoutInnerWrappers("eagle_module.eagle_lm_head.weight"), "eagle_module.lm_head.weight");
}

TEST_F(Trainers, SpeculatorsCountsTheLayersOneHigher)
{
    folder.writeWeights("run/3/model.safetensors", weights);
    folder.write("run/run.yaml", "train:\r\n  draft:\r\n    target_layer_ids:\r\n    - 3\r\n    - 7\r\n    - 11\r\n    "
                                 "mask_token_id: 201\r\n  dflash: {block_size: 6}\r\n");
    expectRecordReachesABundle("run/3", "run.yaml");
    // The copy beside the weights is of their own run, and the file above may be of a later one.
    folder.write("run/run.yaml", "train: {dflash: {block_size: 9}}");
    folder.write("run/3/train_command.txt",
                 "# --block-size 2\nspeculators train --target-layer-ids 3 7 11 --block-size=6 --mask-token-id 201\n");
    expectRecordReachesABundle("run/3", "train_command.txt");
}

TEST_F(Trainers, NeMoKeepsItsRecordTwoFoldersAboveTheWholeModel)
{
    folder.writeWeights("epoch_0_step_9/model/shard-00001-model-00001-of-00001.safetensors", {weights.front()});
    folder.writeWeights("epoch_0_step_9/model/consolidated/model-00001-of-00001.safetensors", weights);
    folder.write("epoch_0_step_9/dflash_meta.pt", torchFile(pickled::value(recorded)));
    expectRecordReachesABundle("epoch_0_step_9", "dflash_meta.pt");
}

TEST_F(Trainers, ModelOptSavesTheDrafterInsideItsTarget)
{
    const Json config = {{"dflash_block_size", 6},
                         {"dflash_mask_token_id", 201},
                         {"dflash_swa_window_size", 64},
                         {"dflash_architecture_config", {{"target_layer_ids", {2, 6, 10}}}}};
    const Json modes = Json::array({Json::array({"dflash", {{"config", config}}})});
    folder.write("ckpt/modelopt_state.pth", torchFile(pickled::value({{"modelopt_state_dict", modes}})));
    folder.writeWeights("ckpt/model.safetensors", with(qwen3Tensors(), prefixed(weights, "dflash_module.")));
    folder.writeJson("ckpt/config.json", tinyTargetConfig());
    namesTarget = false;
    expectRecordReachesABundle("ckpt", "modelopt_state.pth");
    EXPECT_EQ(run("infer", "ckpt").field("sliding_window"), "64 config");
    EXPECT_EQ(run("infer", "ckpt").field("num_target_layers"), "12 target");
    EXPECT_TRUE(contains(stringOf(run("check", "ckpt").finding("no-config")["message"]), "is the target's"));
    EXPECT_FALSE(contains(runCli({"overview", folder.path("ckpt")}).out, "model.layers"));
    EXPECT_TRUE(run("export", "ckpt", {"-o", folder.path("ckpt"), "--force", "--no-config", "--target", target})
                    .problems()
                    .contains("bad-destination"));
}

TEST_F(Trainers, AConfigThatContradictsTheRecordIsKeptWithAWarningUntilTheUserDecides)
{
    folder.writeWeights("d/model.safetensors", weights);
    folder.writeJson("d/config.json", tinyDrafterConfig());
    folder.write("d/dflash_meta.pt", torchFile(pickled::value({{"mask_token_id", 201}})));
    const CliResult checked = run("check", "d");
    EXPECT_EQ(checked.problems(), Codes{"differs-from-record"});
    EXPECT_EQ(checked.finding("differs-from-record")["set"], "mask_token_id=201");
    EXPECT_EQ(checked.json()["verdict"], "needs-input");
    const Json own = tinyDrafterConfig()["dflash_config"]["mask_token_id"];
    EXPECT_EQ(run("export", "d").json()["config"]["dflash_config"]["mask_token_id"], own);
    EXPECT_EQ(run("export", "d", {"--strict"}).status, 1);
    ASSERT_EQ(run("export", "d", {"-o", folder.path("d"), "--force", "--set", "mask_token_id=" + dumpJson(own)}).status,
              0);
    EXPECT_EQ(run("check", "d").problems(), Codes());
}

TEST_F(Trainers, ARecordThatIsDamagedOrOfAnotherFolderIsNotUsed)
{
    folder.writeWeights("run/notes/model.safetensors", weights);
    folder.write("run/dflash_meta.pt", torchFile(pickled::value(recorded)));
    EXPECT_EQ(run("infer", "run/notes").field("block_size"), "16 guess");
    folder.write("run/notes/dflash_meta.pt", torchFile(pickled::value(recorded)).substr(0, 90));
    folder.write("run/notes/run.yaml", "train: [");
    const CliResult reply = run("infer", "run/notes");
    EXPECT_EQ(reply.problems(), Codes{"bad-record"});
    EXPECT_EQ(reply.field("block_size"), "16 guess");
}

} // namespace
} // namespace sw::test
