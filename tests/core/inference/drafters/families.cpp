#include "tests/core/inference/drafters/drafterfixture.h"

namespace sw::test {

namespace {

class Families : public DrafterFixture {
protected:
    /// Exports the tensors and expects each path of `expected` to have its value.
    void expectExport(const Listing& tensors, const std::string& kind, const std::vector<std::string>& options,
                      const char* expected)
    {
        setWeights(tensors);
        EXPECT_EQ(run("infer").json()["kind"], kind);
        const Json config = exportAndCheck(options);
        const Json wanted = Json::parse(expected);
        for (auto entry = wanted.begin(); entry != wanted.end(); ++entry)
            EXPECT_EQ(valueAt(config, entry.key()), *entry) << entry.key();
    }

    const std::vector<std::string> kMask = {"--set", "mask_token_id=9"};
};

TEST_F(Families, OwnVocabulary)
{
    expectExport(ownVocabularyTensors(), "dflash", kMask, R"({"draft_vocab_size": 100, "vocab_size": 256})");
    EXPECT_EQ(run("export", {"--engine", "sglang"}).problems(), Codes{"engine-unsupported"});
    setWeights(without(ownVocabularyTensors(), "d2t"));
    EXPECT_TRUE(run("check").problems().contains("missing-tensor"));
}

TEST_F(Families, FullHeadAsksWhereItPredictsFrom)
{
    const Listing tensors = with(dflashTensors(), {{"embed_tokens.weight", {256, 64}}, {"lm_head.weight", {256, 64}}});
    setWeights(tensors);
    EXPECT_EQ(run("export", kMask).finding("unknown-value")["field"], "sample_from_anchor");
    expectExport(tensors, "dflash", {"--set", "mask_token_id=9", "--set", "sample_from_anchor=true"},
                 R"({"sample_from_anchor": true, "has_own_lm_head": true})");
}

TEST_F(Families, DFlash2)
{
    expectExport(dflash2Tensors(), "dflash2", kMask, R"({"architectures": ["DFlash2DraftModel"], "is_causal": false,
        "dflash_config.conv_kernel_size": 3, "dflash_config.conv_group_size": 8, "dflash_config.selector_rank": 24,
        "dflash_config.selector_top_k": 16, "use_sliding_window": true})");
    Json config = Json::parse(folder.read("d/config.json"));
    config.erase("is_causal");
    folder.writeJson("d/config.json", config);
    EXPECT_EQ(run("check").finding("config-missing-key")["field"], "is_causal");
}

TEST_F(Families, DSpark)
{
    expectExport(dsparkTensors(), "dspark", kMask,
                 R"({"architectures": ["Qwen3DSparkModel"], "markov_rank": 24, "block_size": 7,
        "markov_head_type": "vanilla", "enable_confidence_head": true, "confidence_head_with_markov": true})");
    expectExport(with(dsparkTensors(), {{"confidence_head.proj.weight", {1, 64}},
                                        {"markov_head.gate_proj.weight", {24, 88}},
                                        {"markov_head.gate_proj.bias", {24}}}),
                 "dspark", {}, R"({"markov_head_type": "gated", "confidence_head_with_markov": false})");
}

TEST_F(Families, DominoAsksForItsLabelShift)
{
    setWeights(dominoTensors());
    EXPECT_EQ(run("export", kMask).finding("unknown-value")["field"], "shift_label");
    expectExport(dominoTensors(), "domino", {"--set", "mask_token_id=9", "--set", "shift_label=true"},
                 R"({"dflash_config.projector_type": "domino",
        "dflash_config.gru_hidden_dim": 20, "dflash_config.emb_dim": 12, "dflash_config.shift_label": true})");
    EXPECT_EQ(run("launch", {"--engine", "vllm"}).status, 1);
}

TEST_F(Families, Eagle3HeadsAreGuessedAndFollowEachOther)
{
    setWeights(eagle3Tensors());
    EXPECT_EQ(run("infer").field("head_dim"), "32 guess");
    EXPECT_EQ(run("infer").field("num_attention_heads"), "4 guess");
    EXPECT_EQ(run("infer", {"--set", "num_attention_heads=8"}).field("num_key_value_heads"), "2 edited");
    EXPECT_EQ(run("infer", {"--set", "head_dim=64"}).problems(), Codes{"bad-value"});
    expectExport(eagle3Tensors(), "eagle3", {"--set", "head_dim=16"},
                 R"({"model_type": "llama", "num_attention_heads": 8, "draft_vocab_size": 100,
        "eagle_aux_hidden_state_layer_ids": [2, 6, 9], "eagle_config.eagle_aux_hidden_state_layer_ids": [1, 5, 8], "dflash_config": null})");
}

TEST_F(Families, SpeculatorsFormatGoesBothWays)
{
    setConfig(R"({"mine": 1})");
    const Json native = exportAndCheck();
    expectExport(dflashTensors(), "dflash", {"--format", "speculators"},
                 R"({"speculators_model_type": "dflash", "mine": 1,
        "aux_hidden_state_layer_ids": [2, 6, 10], "mask_token_id": 253, "block_size": 8, "draft_vocab_size": 256,
        "transformer_layer_config.head_dim": 16, "sliding_window_non_causal": true, "dflash_config": null,
        "speculators_config.proposal_methods": [{"proposal_type": "greedy", "speculative_tokens": 7}]})");
    EXPECT_EQ(run("infer").field("target_layer_ids"), "1, 5, 9 config");
    EXPECT_EQ(run("check", {"--engine", "sglang"}).problems(), Codes{"bad-config"});
    Json converted = exportAndCheck({"--engine", "sglang"});
    // The speculators format states this default, and what a config states is kept.
    EXPECT_EQ(converted["sample_from_anchor"], false);
    converted.erase("sample_from_anchor");
    // It has no class, so that is a guess on the way back.
    EXPECT_TRUE(converted["shapewright"]["guesses"].contains("architectures"));
    converted["shapewright"] = native["shapewright"];
    EXPECT_EQ(converted, native);
}

TEST_F(Families, OthersAreNamedAndGetNoConfig)
{
    const Listing layers = without(without(dflashTensors(), "hidden_norm"), "fc.");
    for (const auto& [tensors, family, kind] : std::vector<std::tuple<Listing, std::string, std::string>>{
             {with(dflashTensors(), {{"aux_hidden_norms.0.weight", {64}}}), "laguna", "dflash"},
             {with(dflashTensors(), {{"layers.0.self_attn.attention_sink_bias", {8}}}), "mimo", "dflash"},
             {with(layers, {{"encoder.fc.weight", {64, 192}}, {"encoder.output_norm_enc.weight", {64}}}),
              "muse-assistant", "dflash"},
             {with(layers, {{"context_proj.weight", {64, 192}}, {"context_norm.weight", {64}}}), "torchspec", "dflash"},
             {with(without(layers, "norm"), {{"fc.weight", {64, 128}}, {"embed_tokens.weight", {256, 64}}}), "eagle",
              "eagle"},
             {with(layers, {{"fc.weight", {64, 128}}, {"pre_fc_norm_embedding.weight", {64}}}), "mtp", "mtp"},
             {{{"model.layers.46.eh_proj.weight", {64, 128}}, {"model.layers.46.enorm.weight", {64}}}, "mtp", "mtp"},
             {{{"0.0.linear.weight", {64, 64}}, {"0.1.weight", {256, 64}}}, "medusa", "medusa"},
         }) {
        setWeights(tensors);
        const CliResult result = run("export");
        EXPECT_EQ(result.json()["family"], family);
        EXPECT_EQ(result.json()["kind"], kind);
        EXPECT_TRUE(result.problems().contains("no-config-for-kind")) << family;
        EXPECT_EQ(result.json()["verdict"], "unchecked") << family;
        EXPECT_EQ(run("check").status, 0) << family;
    }
}

} // namespace

} // namespace sw::test
