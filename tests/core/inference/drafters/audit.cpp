#include "tests/core/inference/drafters/drafterfixture.h"

namespace sw::test {

namespace {

using Audit = DrafterFixture;

TEST_F(Audit, EachFaultIsFoundAndRepairedByAnExport)
{
    for (const auto& [patch, code] : std::vector<std::pair<std::string, std::string>>{
             {R"({"num_attention_heads": 2, "num_key_value_heads": 1, "head_dim": 32})", "config-mismatch"},
             {R"({"model_type": "dflash"})", "config-mismatch"},
             {R"({"architectures": ["Qwen3ForCausalLM"]})", "config-mismatch"},
             {R"({"attention_bias": true})", "config-mismatch"},
             {R"({"layer_types": ["full_attention"]})", "config-mismatch"},
             {R"({"layer_types": ["linear_attention", "full_attention"]})", "config-mismatch"},
             {R"({"draft_vocab_size": 32})", "config-mismatch"},
             {R"({"dflash_config": {"projector_type": "domino"}})", "config-mismatch"},
             {R"({"target_hidden_size": 128})", "config-mismatch"},
             {R"({"auto_map": {"AutoConfig": "absent.Config"}})", "bad-config"},
             {R"({"rope_parameters": null, "rope_scaling": {"factor": 4}})", "bad-config"},
             {R"({"vocab_size": 252})", "target-mismatch"},
             {R"({"num_target_layers": 36})", "target-mismatch"},
             {R"({"head_dim": null})", "config-missing-key"},
             {R"({"dflash_config": {"target_layer_ids": null}})", "config-missing-key"},
             {R"({"block_size": null, "dflash_config": {"block_size": null}})", "config-missing-key"},

             {R"({"rope_theta": null, "rope_scaling": {"rope_type": "default"}})", "config-missing-key"},
             {R"({"pard_token": 253, "dflash_config": {"mask_token_id": null}})", "config-missing-key"},
             {R"({"eagle_aux_hidden_state_layer_ids": [2, 6, 10], "dflash_config": {"target_layer_ids": null}})",
              "config-missing-key"},
             {R"({"dflash_config": {"causal": true}})", "config-missing-key"},
             {R"({"eagle_aux_hidden_state_layer_ids": [1, 5, 9]})", "config-conflict"},
             {R"({"dspark_target_layer_ids": [1, 5, 8]})", "config-conflict"},
             {R"({"ptd_token_id": 7})", "config-conflict"},
             {R"({"block_size": 16})", "config-conflict"},
             {R"({"rope_theta": 10000})", "config-conflict"},
             {R"({"torch_dtype": "float16"})", "config-conflict"},
             {R"({"is_causal": false, "dflash_config": {"causal": true}})", "config-conflict"},
             {R"({"rope_scaling": {"rope_type": "yarn", "factor": 4.0}})", "config-conflict"},
             {R"({"hidden_size": 64.0})", "bad-config"},
             {R"({"rms_norm_eps": "1e-6"})", "bad-config"},
             {R"({"rms_norm_eps": 1})", "bad-config"},
             {R"({"layer_types": ["sliding_attention", "full_attention"], "sliding_window": 512})",
              "sliding-window-dropped"},
             {R"({"layer_types": ["sliding_attention", "full_attention"], "use_sliding_window": true})",
              "sliding-window-dropped"},
             {R"({"layer_types": null, "use_sliding_window": true, "sliding_window": 512})", "sliding-window-dropped"},
             {R"({"layer_types": null, "dflash_config": {"use_swa": true, "swa_window_size": 512}})",
              "sliding-window-dropped"},
             {R"({"partial_rotary_factor": 0.25})", "target-key-copied"},
             {R"({"rope_parameters": {"mrope_section": [1, 1, 1]}})", "target-key-copied"},
             {R"({"text_config": {"hidden_size": 64}})", "target-key-copied"},
         }) {
        SCOPED_TRACE(patch);
        setTarget(R"({"partial_rotary_factor": 0.25, "rope_parameters": {"mrope_section": [1, 1, 1]}})");
        setConfig(patch);
        EXPECT_EQ(run("check").problems(), Codes{code});
        exportAndCheck();
    }
}

TEST_F(Audit, ImpossibleValueStopsTheExportAndOffersAFix)
{
    for (const auto& [patch, code, fix] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {R"({"dflash_config": {"target_layer_ids": [1, 9]}})", "bad-layer-ids", "target_layer_ids=1,5,9"},
             {R"({"dflash_config": {"target_layer_ids": [2, 6, 12]}})", "bad-layer-ids", "target_layer_ids=1,5,11"},
             {R"({"dflash_config": {"target_layer_ids": [8, 2, 4]}})", "bad-layer-ids", "target_layer_ids=2,4,8"},
             {R"({"block_size": 0, "dflash_config": {"block_size": 0}})", "bad-block-size", "block_size=16"},
         }) {
        SCOPED_TRACE(patch);
        setConfig(patch);
        EXPECT_EQ(run("export").status, 1);
        EXPECT_EQ(run("check").finding(code)["set"], fix);
        exportAndCheck({"--set", fix});
    }
}

TEST_F(Audit, HealthySpellingsRaiseNoAlarm)
{
    for (const char* patch : {
             "{}",
             R"({"block_size": null, "rope_theta": null})",
             R"({"rope_parameters": null, "dflash_config": {"block_size": null}})",
             R"({"target_layer_ids": [1, 5, 9], "mask_token_id": 253, "dflash_config": null})",
             R"({"eagle_aux_hidden_state_layer_ids": [2, 6, 10], "partial_rotary_factor": 1.0, "layer_types": null})",
             R"({"layer_types": null, "use_sliding_window": true, "sliding_window": 512, "max_window_layers": 1})",
         }) {
        setConfig(patch);
        EXPECT_EQ(run("check", {"--strict"}).err, "") << patch;
    }
}

TEST_F(Audit, EngineDecidesWhatMatters)
{
    setConfig(R"({"rope_theta": null})");
    EXPECT_EQ(run("check", {"--engine", "vllm"}).problems(), Codes());
    EXPECT_EQ(run("check", {"--engine", "transformers"}).problems(), Codes{"config-missing-key"});
    setConfig(R"({"pard_token": 253, "dflash_config": {"mask_token_id": null}})");
    EXPECT_EQ(run("check", {"--engine", "vllm"}).problems(), Codes());
    EXPECT_EQ(run("check", {"--engine", "sglang"}).problems(), Codes{"config-missing-key"});
}

TEST_F(Audit, RepairKeepsUnknownKeysAndTheWindow)
{
    setConfig(
        R"({"mine": [1], "layer_types": null, "dflash_config": {"num_anchors": 9, "use_swa": true, "swa_window_size": 512}})");
    const Json config = exportAndCheck();
    EXPECT_EQ(config["mine"], Json{1});
    EXPECT_EQ(config["dflash_config"]["num_anchors"], 9);
    EXPECT_EQ(config["sliding_window"], 512);
    EXPECT_EQ(config["layer_types"], (Json{"sliding_attention", "sliding_attention"}));
    EXPECT_EQ(config["is_causal"], false);
}

TEST_F(Audit, EditLeavesTheFaultOnDiskInSight)
{
    setConfig(R"({"hidden_size": 999})");
    EXPECT_EQ(run("check", {"--set", "hidden_size=64"}).finding("repair-pending")["field"], "hidden_size");
}

TEST_F(Audit, NothingIsTakenFromAnotherModelsConfig)
{
    Json target = tinyTargetConfig();
    target.update(Json{{"image_token_id", 7}, {"rope_scaling", {{"rope_type", "yarn"}, {"factor", 4}}}});
    folder.writeJson("d/config.json", target);
    EXPECT_EQ(run("check").problems(), Codes{"config-mismatch"});
    const Json config = exportAndCheck({"--set", "mask_token_id=9"});
    EXPECT_FALSE(config.contains("image_token_id") || config.contains("rope_scaling"));

    const std::string other = folder.writeWeights("d/other.safetensors", dflashTensors({.layers = 3}));
    EXPECT_EQ(runCli({"infer", other, "--json"}).field("mask_token_id"), "none unknown");
    EXPECT_EQ(runCli({"export", other, "--json", "--template", folder.path("d"), "-o", folder.path("d"), "--force"})
                  .problems(),
              Codes{"bad-destination"});
}

TEST_F(Audit, PositionsAreHeldAgainstTheTarget)
{
    setConfig(R"({"max_position_embeddings": 512, "rope_theta": 10000, "rope_parameters": null})");
    EXPECT_EQ(run("check").finding("differs-from-target")["set"], "rope_theta=1000000");
    EXPECT_EQ(run("check").finding("short-context")["set"], "max_position_embeddings=4096");
    EXPECT_TRUE(
        stringOf(run("launch", {"--engine", "sglang"}).json()["command"]).starts_with("SGLANG_ALLOW_OVERWRITE"));
}

TEST_F(Audit, PairIsChecked)
{
    setConfig();
    EXPECT_NE(stringOf(run("check").finding("compatible-targets")["message"]).find("shapes are compatible"),
              std::string::npos);
    setTarget(R"({"torch_dtype": "float16"})");
    EXPECT_EQ(run("check").problems(), Codes{"target-dtype"});
    setTarget(R"({"num_hidden_layers": 8})");
    EXPECT_EQ(run("check").problems(), (Codes{"target-mismatch", "bad-layer-ids"}));

    // Nothing is taken from a target that the tensors rule out.
    setTarget(R"({"hidden_size": 80, "vocab_size": 999})");
    EXPECT_EQ(run("infer").field("vocab_size"), "256 config");
    EXPECT_EQ(run("export").problems(), Codes{"target-mismatch"});
    EXPECT_EQ(run("export").status, 1);
}

TEST_F(Audit, CopiedConfigOfTheSameShapesIsPointedOut)
{
    const std::string path = folder.writeWeights("q/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
    folder.write("q/config.json", runCli({"export", path, "--as", "Qwen3.5-27B-DFlash@2026-04"}).out);
    EXPECT_EQ(runCli({"check", path, "--json"}).finding("differs-from-published")["field"], "layer_types");
    EXPECT_EQ(runCli({"check", path, "--strict", "--as", "Qwen3.6-27B-DFlash"}).status, 1);
    EXPECT_EQ(runCli({"infer", path, "--json", "--no-config"}).field("layer_types"), "4 sliding, 1 full matched");
}

} // namespace

} // namespace sw::test
