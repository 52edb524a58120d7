#include "tests/core/inference/drafters/drafterfixture.h"

namespace sw::test {
namespace {

class Variants : public DrafterFixture {
protected:
    /// Expects no error, and an export that leaves the config as it is.
    void expectKept(const std::string& patch) const
    {
        SCOPED_TRACE(patch);
        setConfig(patch);
        const CliResult checked = run("check");
        EXPECT_EQ(checked.status, 0) << checked.err;
        EXPECT_EQ(checked.json()["verdict"], "unchecked");
        EXPECT_TRUE(run("check", {"--strict"}).problems().contains("unknown-variant"));
        EXPECT_EQ(run("export").json()["config"], Json::parse(folder.read("d/config.json")));
    }
};

Listing inEachLayer(const Listing& tensors)
{
    return with(prefixed(tensors, "layers.0."), prefixed(tensors, "layers.1."));
}

TEST_F(Variants, AreNamedAndNotCalledDamaged)
{
    const Listing noProjections = without(without(without(dflashTensors(), "q_"), "k_"), "v_proj");
    for (const Listing& tensors : {
             with(dflashTensors(), {{"new_head.weight", {8, 64}}}),
             with(without(dflashTensors(), "fc."), {{"layer_fusion_weights", {2, 3}}}),
             with(noProjections, inEachLayer({{"self_attn.kv_b_proj.weight", {128, 32}}})),
             with(without(dflashTensors(), "layers.0.self_attn"),
                  prefixed({{"A_log", {4}}, {"dt_bias", {4}}}, "layers.0.linear_attn.")),
             with(without(dflash2Tensors(), "candidate_selector"), {{"lilicorr.proj.weight", {8, 64}}}),
             with(without(dflash2Tensors(), "candidate_selector"), dominoTensors()),
             without(without(dflashTensors(), "q_norm"), "k_norm"),
             with(dflashTensors(), inEachLayer({{"self_attn.q_proj.weight", {256, 64}}})),
         }) {
        SCOPED_TRACE(tensors.back().name);
        setWeights(tensors);
        const CliResult result = run("infer");
        EXPECT_EQ(result.json()["verdict"], "unchecked") << result.err;
        EXPECT_TRUE(result.problems().contains("unknown-variant"));
        EXPECT_EQ(result.field("architectures"), "none unknown");
        EXPECT_EQ(result.field("hidden_size"), "64 proven");
        if (result.problems().contains("unexpected-tensor")) {
            EXPECT_NE(result.field("attention_bias"), "false proven");
        }
        EXPECT_TRUE(run("export", {"--set", "mask_token_id=200"}).problems().contains("no-config-for-kind"));
    }
}

TEST_F(Variants, KeepTheirOwnClassAndKeys)
{
    setWeights(with(dflashTensors(), {{"xpress_head.w1.weight", {256, 8}}}));
    expectKept(R"({"architectures": ["Qwen3XPressModel"], "xpress_rank": 8})");
    setWeights(with(dflashTensors(), {{"new_head.weight", {8, 64}}}));
    expectKept(
        R"({"architectures": ["AcmeDraftModel"], "model_type": "acme", "hidden_act": "gelu", "rope_theta": null, "rope_parameters": null, "partial_rotary_factor": 0.5})");
    setWeights(with(dominoTensors(), {{"corrector.norm.weight", {64}}}));
    expectKept(R"({"dflash_config": {"projector_type": "domino", "pure_draft_prefix_len": 0}})");
    setWeights(dflash2Tensors());
    expectKept(R"({"architectures": ["GigaChat4DFlash2DraftModel"]})");
}

TEST_F(Variants, AreStillHeldAgainstTheirTensorsAndTheirTarget)
{
    setWeights(with(dflashTensors(), {{"new_head.weight", {8, 64}}}));
    setConfig(R"({"hidden_size": 96})");
    EXPECT_EQ(run("check").finding("config-mismatch")["field"], "hidden_size");
    setConfig(R"({"dflash_config": {"target_layer_ids": [1, 5, 12]}})");
    EXPECT_TRUE(run("check").problems().contains("bad-layer-ids"));
    setConfig();
    setTarget(R"({"hidden_size": 96})");
    EXPECT_TRUE(run("check").problems().contains("target-mismatch"));
    setWeights({{"0.0.linear.weight", {64, 64}}, {"0.1.weight", {256, 64}}});
    EXPECT_EQ(run("check", {"--no-config"}).problems(), Codes{"target-mismatch"});
    setWeights(with(without(dflashTensors(), "layers.1.mlp.down"), {{"new_head.weight", {8, 64}}}));
    EXPECT_TRUE(run("check").problems().contains("missing-tensor"));
}

TEST_F(Variants, MayCountTapsInNumTargetLayers)
{
    setWeights(with(dflashTensors(), {{"new_head.weight", {8, 64}}}));
    setConfig(R"({"num_target_layers": 3})");
    const CliResult result = run("export");
    EXPECT_EQ(result.json()["config"]["num_target_layers"], 3) << result.out;
    EXPECT_EQ(run("check").json()["verdict"], "unchecked");
}

TEST_F(Variants, AProjectorThatNamesTheFamilyPromisesNoTensors)
{
    setWeights(dsparkTensors());
    setConfig(R"({"dflash_config": {"projector_type": "dspark"}})");
    EXPECT_EQ(run("export").json()["config"]["dflash_config"]["projector_type"], "dspark");
}

TEST_F(Variants, AClassMustLoadTheTensors)
{
    for (const char* name : {"Qwen3DFlashDraftModel", "DFlash2DraftModel", "Qwen3XPressModel"}) {
        setConfig(Json{{"architectures", {name}}}.dump());
        EXPECT_EQ(run("check").problems(), Codes{"config-mismatch"}) << name;
        EXPECT_EQ(exportAndCheck()["architectures"][0], "DFlashDraftModel");
    }
    for (const Listing& tensors : {with(dflashTensors(), {{"xpress_head.w1.weight", {256, 8}}}),
                                   Listing{{"0.0.linear.weight", {64, 64}}, {"0.1.weight", {256, 64}}}}) {
        setWeights(tensors);
        EXPECT_TRUE(run("check").problems().contains("config-mismatch"));
        EXPECT_EQ(run("export").status, 1);
    }
    setWeights(without(without(dflashTensors(), "q_norm"), "k_norm"));
    EXPECT_TRUE(run("check").problems().contains("missing-tensor"));
    setWeights({{"encoder.conv.weight", {8, 3, 3, 3}}, {"head.weight", {2, 8}}});
    for (const Json& config : {tinyDrafterConfig(), tinyTargetConfig()}) {
        folder.writeJson("d/config.json", config);
        EXPECT_EQ(runCli({"check", folder.path("d"), "--json"}).problems(), Codes{"config-mismatch"});
    }
}

TEST_F(Variants, AClassThatOneEngineHasIsKept)
{
    setWeights(dsparkTensors());
    setConfig(R"({"architectures": ["Lfm2DSparkDraftModel"], "rope_is_neox_style": false, "markov_rank": 24,
                  "markov_head_type": "vanilla", "enable_confidence_head": true})");
    EXPECT_EQ(run("check").problems(), Codes());
    EXPECT_EQ(run("check", {"--engine", "vllm"}).finding("engine-unsupported")["severity"], "error");
    EXPECT_EQ(exportAndCheck()["architectures"][0], "Lfm2DSparkDraftModel");
}

TEST_F(Variants, KeysThatOneEngineIgnoresFailTheOther)
{
    for (const auto& [patch, reads, ignores] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {R"({"rope_is_neox_style": false})", "sglang", "vllm"},
             {R"({"is_neox_style": false})", "vllm", "llama.cpp"},
             {R"({"use_gemma_norm": true})", "sglang", "vllm"},
             {R"({"hidden_act": "swigluoai"})", "sglang", "vllm"},
             {R"({"no_rope_layers": [1]})", "vllm", "sglang"},
             {R"({"sample_from_anchor": true})", "vllm", "llama.cpp"},
         }) {
        setConfig(patch);
        EXPECT_EQ(run("check", {"--engine", reads}).status, 0) << patch;
        EXPECT_EQ(run("check", {"--engine", ignores}).status, 1) << patch;
    }
    setWeights(dsparkTensors());
    setConfig(R"({"dspark_block_size": 5})");
    EXPECT_TRUE(run("check").problems().contains("config-conflict"));
}

TEST_F(Variants, AKnownOneIsExportedWithItsOwnKeys)
{
    folder.write(
        "user/catalogue/mine.json",
        R"({"version": 1, "drafters": [{"name": "acme/New", "family": "dflash", "variant_keys": {"new_rank": 8},
        "values": {"architectures": ["AcmeDraftModel"], "mask_token_id": 7}}]})");
    EXPECT_TRUE(run("export", {"--as", "new"}).problems().contains("not-that-checkpoint"));
    setWeights(with(dflashTensors(), {{"new_head.weight", {8, 64}}}));
    const Json config = run("export", {"--as", "new"}).json()["config"];
    EXPECT_EQ(config["new_rank"], 8);
    EXPECT_EQ(config["architectures"][0], "AcmeDraftModel");
}

} // namespace

} // namespace sw::test
