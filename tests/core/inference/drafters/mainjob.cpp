#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class MainJob : public testing::Test {
protected:
    std::string drafter(const std::string& name) const
    {
        return folder.writeWeights(name, dflashTensors(kQwen27bDrafter));
    }

    TempFolder folder;
};

TEST_F(MainJob, LoneFileExportsThePublishedValues)
{
    const CliResult result = runCli({"export", drafter("dflash-q36-27b.safetensors"), "--strict"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(result.json(), Json::parse(R"({
        "architectures": ["DFlashDraftModel"], "model_type": "qwen3",
        "hidden_size": 5120, "intermediate_size": 17408, "num_hidden_layers": 5,
        "num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 128,
        "hidden_act": "silu", "attention_bias": false, "rms_norm_eps": 1e-06,
        "vocab_size": 248320, "max_position_embeddings": 262144, "num_target_layers": 64,
        "tie_word_embeddings": false, "dtype": "bfloat16", "torch_dtype": "bfloat16",
        "eos_token_id": 248044, "pad_token_id": 248044,
        "rope_theta": 10000000, "rope_parameters": {"rope_type": "default", "rope_theta": 10000000},
        "layer_types": ["sliding_attention", "sliding_attention", "sliding_attention", "sliding_attention", "full_attention"],
        "use_sliding_window": true, "sliding_window": 2048, "max_window_layers": 5, "block_size": 16,
        "dflash_config": {"block_size": 16, "mask_token_id": 248070, "target_layer_ids": [1, 16, 31, 46, 61]}})"));
    EXPECT_EQ(runCli({"export", "example:"}).out, result.out);
}

TEST_F(MainJob, ShapesAreReadWithoutTheTwoTraps)
{
    const CliResult result = runCli({"infer", drafter("w.safetensors"), "--json"});
    EXPECT_EQ(result.field("hidden_size"), "5120 proven");
    EXPECT_EQ(result.field("tap_count"), "5 guess");
    EXPECT_EQ(result.field("head_dim"), "128 proven");
    EXPECT_EQ(result.json()["fields"]["head_dim"]["tensors"][1], "layers.0.self_attn.q_norm.weight");
    EXPECT_EQ(result.json()["parameter_count"], 1730213120);
}

TEST_F(MainJob, NeutralNameOffersBothLayerTypes)
{
    const CliResult result = runCli({"infer", drafter("weights.safetensors"), "--json"});
    EXPECT_EQ(result.field("layer_types"), "4 sliding, 1 full guess");
    EXPECT_EQ(result.json()["fields"]["layer_types"]["alternatives"],
              Json::array({std::vector<std::string>(5, "full_attention")}));
    EXPECT_EQ(result.field("block_size"), "16 guess");

    const CliResult strict = runCli({"export", folder.path("weights.safetensors"), "--strict"});
    EXPECT_EQ(strict.status, 1);
    EXPECT_EQ(strict.out, "");
    EXPECT_NE(runCli({"export", folder.path("weights.safetensors")}).err.find("guess layer_types"), std::string::npos);
}

TEST_F(MainJob, NamesOfFilesAndFoldersNarrowTheCandidates)
{
    for (const auto& [name, expected] : std::vector<std::pair<std::string, std::string>>{
             {"a/Qwen3.6-27B-DFlash.safetensors", "4 sliding, 1 full matched"},
             {"b/qwen3_6_27b_dflash_bf16 (1).safetensors", "4 sliding, 1 full matched"},
             {"z-lab--Qwen3.6-27B-DFlash/weights.safetensors", "4 sliding, 1 full matched"},
             {"c/qwen-3.5-27b.safetensors", "5 full guess"},
             {"d/q35.safetensors", "5 full guess"},
             {"g/Acme-27B-DFlash.safetensors", "4 sliding, 1 full guess"},
             {"h/Qwen3.6-27B-DFlash-finetuned.safetensors", "4 sliding, 1 full guess"},
             {"i/Qwen3.6-27B-DFlash-v2.safetensors", "4 sliding, 1 full guess"},
             {"j/Qwen3.6-27B-DFlash-微调.safetensors", "4 sliding, 1 full guess"},
             {"k/Qwen3.6-27B-DFlash-20000.safetensors", "4 sliding, 1 full guess"},
             {"Qwen3.6-27B-DFlash/epoch_3.safetensors", "4 sliding, 1 full guess"},
             {"checkpoint-500/dflash-q36-27b.safetensors", "4 sliding, 1 full guess"},
             {"models--acme--Qwen3.5-27B-DFlash/snapshots/ab36/model.safetensors", "5 full guess"},
             {"Qwen3.5-27B-DFlash/model.safetensors", "5 full matched"},
             {"qwen3.5/dflash-q36-27b.safetensors", "4 sliding, 1 full matched"},
             {"models--z-lab--Qwen3.5-27B-DFlash/snapshots/ab36/model.safetensors", "5 full matched"},
             {"36/model.safetensors", "4 sliding, 1 full guess"},
             {"e/step-35-of-36.safetensors", "4 sliding, 1 full guess"},
             {"f/qwen3-27b-dflash.safetensors", "4 sliding, 1 full guess"},
         })
        EXPECT_EQ(runCli({"infer", drafter(name), "--json"}).field("layer_types"), expected) << name;
}

TEST_F(MainJob, NameThatDisagreesRaisesDoubt)
{
    EXPECT_EQ(runCli({"infer", drafter("qwen3-32b-dflash.safetensors"), "--json"}).field("vocab_size"), "248320 guess");
    const std::string shortened =
        folder.writeWeights("a/dflash-q36-27b.safetensors", without(dflashTensors(kQwen27bDrafter), "layers.4."));
    EXPECT_EQ(runCli({"check", shortened, "--json"}).finding("fewer-layers")["field"], "num_hidden_layers");
}

TEST_F(MainJob, NeighboursConfigIsNotAdopted)
{
    const std::string first = drafter("first.safetensors");
    const std::string second = folder.writeWeights("second.safetensors", dflash2Tensors());
    EXPECT_EQ(runCli({"export", first, "-o", folder.path(), "--set", "block_size=12"}).status, 0);
    EXPECT_EQ(runCli({"infer", first, "--json"}).field("block_size"), "12 config");
    EXPECT_EQ(runCli({"infer", second, "--json"}).field("block_size"), "8 guess");
    EXPECT_TRUE(runCli({"launch", first, "--engine", "sglang"}).out.find("--model-path TARGET ") != std::string::npos);
}

TEST_F(MainJob, TargetOutranksTheNameAndWarnsOfIt)
{
    const CliResult result =
        runCli({"infer", drafter("dflash-q36-27b.safetensors"), "--json", "--target", "qwen3.5-27b"});
    EXPECT_EQ(result.field("layer_types"), "5 full guess");
    EXPECT_EQ(result.field("vocab_size"), "248320 target");
    EXPECT_EQ(result.problems(), Codes{"other-target"});
}

TEST_F(MainJob, DrafterForAnotherTargetOfTheSameSizeGivesOnlyGuesses)
{
    const CliResult result = runCli({"infer", drafter("w.safetensors"), "--json", "--target", "Qwen/Qwen3.8-27B"});
    EXPECT_EQ(result.field("block_size"), "16 guess");
    EXPECT_EQ(result.field("target_layer_ids"), "1, 16, 31, 46, 61 guess");
}

TEST_F(MainJob, AsNamesOneCheckpointAndTheBareNameIsTheNewest)
{
    const std::string path = drafter("w.safetensors");
    EXPECT_EQ(runCli({"infer", path, "--json", "--as", "z-lab/Qwen3.5-27B-DFlash@2026-04"}).field("layer_types"),
              "5 full matched");
    const CliResult newest = runCli({"export", path, "--json", "--as", "z-lab/Qwen3.5-27B-DFlash"});
    EXPECT_EQ(newest.status, 1);
    EXPECT_TRUE(newest.problems().contains("not-that-checkpoint"));
    EXPECT_EQ(runCli({"export", path, "--as", "nobody/nothing"}).status, 2);
}

} // namespace

} // namespace sw::test
