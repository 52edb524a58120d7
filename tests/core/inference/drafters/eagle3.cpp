#include "tests/core/inference/drafters/drafterfixture.h"
#include "tests/support/filledweights.h"

namespace sw::test {
namespace {

class Eagle3 : public DrafterFixture {
protected:
    Eagle3() { setWeights(eagle3Tensors()); }

    Json place(const Listing& tensors, const std::string& patch = "{}") const
    {
        Json config =
            Json::parse(R"({"architectures": ["LlamaForCausalLMEagle3"], "model_type": "llama", "hidden_size": 64,
            "intermediate_size": 160, "num_hidden_layers": 1, "num_attention_heads": 8, "num_key_value_heads": 2, "head_dim": 16,
            "vocab_size": 256, "draft_vocab_size": 100, "rope_theta": 1000000, "max_position_embeddings": 4096,
            "eagle_aux_hidden_state_layer_ids": [3, 6, 9], "eagle_config": {"eagle_aux_hidden_state_layer_ids": [2, 5, 8]}})");
        config.merge_patch(Json::parse(patch));
        setWeights(tensors);
        folder.writeJson("d/config.json", config);
        return config;
    }

    /// Expects no fault, and an export that only adds keys.
    Json expectKept(const Json& config) const
    {
        SCOPED_TRACE(config.dump());
        folder.writeJson("d/config.json", config);
        const CliResult checked = run("check");
        EXPECT_EQ(checked.problems(), Codes()) << checked.err;
        EXPECT_EQ(checked.json()["verdict"], "ready");
        Json exported = exportAndCheck();
        for (const ConfigDifference& difference : diffConfigs(config, exported))
            EXPECT_FALSE(difference.before) << difference.path;
        return exported;
    }

    const Listing headless = without(without(without(eagle3Tensors(), "lm_head"), "d2t"), "t2d");
    const Listing tapNorms =
        with(eagle3Tensors(), {{"fc_norm.0.weight", {64}}, {"fc_norm.1.weight", {64}}, {"fc_norm.2.weight", {64}}});
};

TEST_F(Eagle3, PublishedFormsAreHealthyAndKept)
{
    expectKept(place(
        with(eagle3Tensors(), {{"fc.weight", {64, 320}}}),
        R"({"eagle_aux_hidden_state_layer_ids": [2, 4, 6, 8, 10], "eagle_config": {"eagle_aux_hidden_state_layer_ids": [1, 3, 5, 7, 9]}})"));
    expectKept(
        place(with(eagle3Tensors(), {{"input_norm.weight", {192}}}), R"({"eagle_config": {"norm_before_fc": true}})"));
    expectKept(
        place(with(eagle3Tensors(),
                   {{"aux_norm_low.weight", {64}}, {"aux_norm_mid.weight", {64}}, {"aux_norm_high.weight", {64}}}),
              R"({"use_aux_norm": true})"));
    expectKept(place(
        with(eagle3Tensors(), {{"midlayer.self_attn.q_norm.weight", {16}}, {"midlayer.self_attn.k_norm.weight", {16}}}),
        R"({"architectures": ["Eagle3Qwen3ForCausalLM"], "model_type": "qwen3", "layer_types": ["sliding_attention"], "use_sliding_window": true, "sliding_window": 128})"));
    expectKept(place(eagle3Tensors(),
                     R"({"architectures": ["LlamaForCausalLM"], "model_type": "qwen2", "torch_dtype": "float16"})"));
    for (const Listing& tensors : {eagle3Tensors(), without(eagle3Tensors(), "fc.")})
        expectKept(place(
            tensors,
            R"({"eagle_aux_hidden_state_layer_ids": null, "eagle_config": {"eagle_aux_hidden_state_layer_ids": null, "use_aux_hidden_state": false}})"));
}

TEST_F(Eagle3, WhatAConfigLeavesOutIsNotFilledWithAGuess)
{
    const Json exported = expectKept(place(
        tapNorms,
        R"({"fc_norm": true, "rope_theta": null, "eagle_aux_hidden_state_layer_ids": null, "eagle_config": null})"));
    for (const char* key : {"rope_theta", "rope_parameters", "norm_output", "eagle_aux_hidden_state_layer_ids"})
        EXPECT_FALSE(exported.contains(key)) << key;
    EXPECT_EQ(run("infer").field("rope_theta"), "10000 config");
    EXPECT_EQ(run("infer", {"--no-config"}).field("norm_output"), "true guess");
}

TEST_F(Eagle3, OnlyTheFirstLayerIsTwiceAsWide)
{
    expectKept(
        place(with(eagle3Tensors(),
                   without(without(without(without(dflashTensors(), "layers.0."), "_norm"), "fc."), "norm.weight.")),
              R"({"num_hidden_layers": 2})"));
    EXPECT_EQ(run("check", {"--engine", "sglang"}).problems(), Codes{"engine-unsupported"});
}

TEST_F(Eagle3, WithoutAHeadSglangNeedsANullDraftVocabulary)
{
    Json config = place(headless, R"({"draft_vocab_size": 256})");
    EXPECT_EQ(run("check").problems(), Codes{"config-mismatch"});
    EXPECT_EQ(run("check", {"--engine", "vllm"}).problems(), Codes());
    EXPECT_EQ(exportAndCheck().at("draft_vocab_size"), nullptr);
    EXPECT_EQ(run("export", {"--no-config"}).json()["config"].at("draft_vocab_size"), nullptr);

    config["tie_word_embeddings"] = true;
    setTarget(R"({"tie_word_embeddings": true})");
    expectKept(config);
    setTarget(R"({"tie_word_embeddings": false})");
    EXPECT_EQ(run("check").problems(), Codes{"tied-embeddings"});
    EXPECT_TRUE(run("export").problems().contains("fails-check"));
}

TEST_F(Eagle3, FaultsOfItsOwnKeysAreFound)
{
    place(eagle3Tensors(), R"({"tie_word_embeddings": true})");
    EXPECT_EQ(run("check").problems(), Codes{"tied-embeddings"});
    EXPECT_EQ(exportAndCheck()["tie_word_embeddings"], false);
    place(with(eagle3Tensors(), {{"input_norm.weight", {192}}}),
          R"({"norm_before_fc": true, "eagle_config": {"norm_before_fc": false}})");
    EXPECT_EQ(run("check").problems(), Codes{"config-conflict"});
    place(without(tapNorms, "fc_norm.2"), R"({"fc_norm": true})");
    EXPECT_EQ(run("check").finding("missing-tensor")["tensor"], "fc_norm.2.weight");
    place(without(eagle3Tensors(), "fc."));
    EXPECT_EQ(run("check").problems(), Codes{"missing-tensor"});
    place(without(without(eagle3Tensors(), "d2t"), "t2d"));
    EXPECT_EQ(run("check").problems(), Codes{"missing-tensor"});
}

TEST_F(Eagle3, SglangsNumberingDependsOnTheTarget)
{
    const auto idsFor = [&](const char* type, const std::string& taps) {
        setTarget(Json{{"model_type", type}}.dump());
        return run("export", {"--no-config", "--set", "target_layer_ids=" + taps})
            .json()["config"]["eagle_config"]["eagle_aux_hidden_state_layer_ids"];
    };
    EXPECT_EQ(idsFor("qwen3", "2,5,8"), (Json{2, 5, 8}));
    EXPECT_EQ(idsFor("kimi_k2", "1,5,8"), (Json{1, 5, 8}));
    EXPECT_EQ(idsFor("kimi_k2", "2,5,8"), (Json{3, 6, 9}));
    const Json twice = place(eagle3Tensors(), R"({"eagle_config": {"eagle_aux_hidden_state_layer_ids": [3, 6, 9]}})");
    expectKept(twice);
    const CliResult untargeted = runCli({"export", folder.path("d"), "--json"});
    EXPECT_EQ(untargeted.finding("config-conflict")["severity"], "warning");
    EXPECT_EQ(untargeted.json()["config"]["eagle_config"]["eagle_aux_hidden_state_layer_ids"], (Json{3, 6, 9}));
    setTarget();
    EXPECT_EQ(run("check").finding("config-conflict")["severity"], "error");
    setTarget(R"({"model_type": "gpt_oss"})");
    expectKept(place(
        eagle3Tensors(),
        R"({"eagle_aux_hidden_state_layer_ids": [3, 6, 12], "eagle_config": {"eagle_aux_hidden_state_layer_ids": [3, 6, 12]}})"));
}

TEST_F(Eagle3, SglangGetsTheWindowFromTheCommand)
{
    place(eagle3Tensors(), R"({"layer_types": ["sliding_attention"], "sliding_window": 128})");
    EXPECT_TRUE(stringOf(run("launch", {"--engine", "sglang"}).json()["command"])
                    .ends_with("--speculative-draft-window-size 127"));
}

TEST_F(Eagle3, TheTokenMapMustHoldOffsets)
{
    const auto problemsWith = [&](std::int64_t step, std::int64_t start) {
        std::vector<std::int64_t> map(100);
        std::string marks(256, 0);
        for (std::int64_t draft = 0; draft < 100; ++draft) {
            map[draft] = start + draft * step;
            marks[2 * draft] = 1;
        }
        place(with(filled(eagle3Tensors()), {{"d2t", {100}, "I64", bytesOf(map)}, {"t2d", {256}, "BOOL", marks}}));
        return run("check", {"--deep"}).problems();
    };
    EXPECT_EQ(problemsWith(1, 0), Codes());
    // The ids themselves, no offsets at all, and one token for all.
    for (const std::int64_t step : {2, 0, -1})
        EXPECT_EQ(problemsWith(step, 0), Codes{"bad-vocabulary-map"}) << step;
}

} // namespace

} // namespace sw::test
