#include "core/inference/catalogue/target.h"
#include "tests/support/languagemodels.h"

#include <gtest/gtest.h>

namespace sw::test {
namespace {

const Listing kAttention = {{"q_proj.weight", {64, 64}}, {"k_proj.weight", {32, 64}}, {"v_proj.weight", {32, 64}}};

/// A Mamba layer, an attention layer and an MLP.
Listing nemotronTensors()
{
    const Listing mamba = {{"A_log", {8}},
                           {"D", {8}},
                           {"dt_bias", {8}},
                           {"norm.weight", {80}},
                           {"conv1d.weight", {128, 1, 4}},
                           {"in_proj.weight", {216, 64}},
                           {"out_proj.weight", {64, 80}}};
    const Listing mlp = {{"up_proj.weight", {160, 64}}, {"down_proj.weight", {64, 160}}};
    Listing model = {
        {"backbone.embeddings.weight", {256, 64}}, {"backbone.norm_f.weight", {64}}, {"lm_head.weight", {256, 64}}};
    int layer = 0;
    for (const Listing& mixer : {mamba, with(kAttention, {{"o_proj.weight", {64, 64}}}), mlp}) {
        const std::string start = "backbone.layers." + std::to_string(layer++) + '.';
        model = with(with(std::move(model), prefixed(mixer, start + "mixer.")), {{start + "norm.weight", {64}}});
    }
    return model;
}

/// A convolution layer and an attention layer, with MLPs of width 256.
Listing lfm2Tensors()
{
    const Listing common = {{"operator_norm.weight", {64}},
                            {"ffn_norm.weight", {64}},
                            {"feed_forward.w1.weight", {256, 64}},
                            {"feed_forward.w3.weight", {256, 64}},
                            {"feed_forward.w2.weight", {64, 256}}};
    const Listing convolution = {
        {"conv.conv.weight", {64, 1, 3}}, {"conv.in_proj.weight", {192, 64}}, {"conv.out_proj.weight", {64, 64}}};
    const Listing attention =
        with(kAttention, {{"out_proj.weight", {64, 64}}, {"q_layernorm.weight", {16}}, {"k_layernorm.weight", {16}}});
    const Listing layers = with(prefixed(with(common, convolution), "model.layers.0."),
                                prefixed(with(common, prefixed(attention, "self_attn.")), "model.layers.1."));
    return with(layers, {{"model.embed_tokens.weight", {256, 64}}, {"model.embedding_norm.weight", {64}}});
}

} // namespace

TEST(MixedLayers, ALayerPatternIsProvenAndRepairedInEachSpelling)
{
    Json config = exportedFor(nemotronTensors());
    EXPECT_EQ(config["hybrid_override_pattern"], "M*-");
    config["layers_block_type"] = {"mamba", "attention", "mlp"};
    EXPECT_EQ(runOn("check", nemotronTensors(), config).problems(), Codes{});

    config["layers_block_type"] = {"mamba", "mlp", "attention"};
    EXPECT_EQ(runOn("check", nemotronTensors(), config).problems(), Codes{"config-conflict"});
    EXPECT_EQ(exportedFor(nemotronTensors(), config)["layers_block_type"], Json({"mamba", "attention", "mlp"}));

    config.erase("layers_block_type");
    config["hybrid_override_pattern"] = "Mé-";
    EXPECT_EQ(runOn("check", nemotronTensors(), config).problems(), Codes{"config-mismatch"});
    EXPECT_EQ(exportedFor(nemotronTensors(), config)["hybrid_override_pattern"], "M*-");
}

TEST(MixedLayers, MambaShowsItsHeadsButNotItsGroups)
{
    const CliResult reply = runOn("infer", nemotronTensors());
    EXPECT_EQ(reply.field("mamba_head_dim"), "10 proven");
    EXPECT_EQ(reply.field("n_groups"), "8 guess");
    EXPECT_EQ(reply.field("ssm_state_size"), "3 guess");
}

TEST(MixedLayers, APatternGivesATargetsDepth)
{
    for (const char* text : {R"({"hidden_size": 64, "hybrid_override_pattern": "M*-"})",
                             R"({"hidden_size": 64, "layers_block_type": ["mamba", "attention", "moe"]})"})
        EXPECT_EQ(Target::fromConfig(Json::parse(text), "target")->values["num_hidden_layers"], 3) << text;
}

TEST(MixedLayers, Lfm2MayStateAnotherWidthThanItStores)
{
    Json config = exportedFor(lfm2Tensors());
    EXPECT_EQ(config["intermediate_size"], 256);
    config["block_auto_adjust_ff_dim"] = true;
    config["intermediate_size"] = config["block_ff_dim"] = 300;
    EXPECT_EQ(runOn("check", lfm2Tensors(), config).problems(), Codes{});
    EXPECT_EQ(exportedFor(lfm2Tensors(), config)["intermediate_size"], 300);

    config["block_auto_adjust_ff_dim"] = false;
    EXPECT_EQ(runOn("check", lfm2Tensors(), config).problems(), Codes{"config-mismatch"});
    EXPECT_EQ(exportedFor(lfm2Tensors(), config)["intermediate_size"], 256);
}

TEST(MixedLayers, MlxKernelsAreNoDamage)
{
    const Listing converted = with(lfm2Tensors(), {{"model.layers.0.conv.conv.weight", {64, 3, 1}}});
    EXPECT_EQ(runOn("infer", converted).json()["kind"], "other");
}

TEST(MixedLayers, AnIndexerDoesNotTellDeepSeekFromGlm)
{
    Listing tensors = without(deepseekTensors(), "self_attn.q_proj");
    const Listing query = {{"q_a_proj.weight", {28, 64}},   {"q_a_layernorm.weight", {28}},
                           {"q_b_proj.weight", {80, 28}},   {"indexer.wq_b.weight", {48, 28}},
                           {"indexer.wk.weight", {16, 64}}, {"indexer.k_norm.weight", {16}},
                           {"indexer.k_norm.bias", {16}},   {"indexer.weights_proj.weight", {3, 64}}};
    for (int layer = 0; layer < 4; ++layer)
        tensors = with(std::move(tensors), prefixed(query, "model.layers." + std::to_string(layer) + ".self_attn."));
    const CliResult reply = runOn("infer", tensors);
    EXPECT_EQ(reply.field("model_type"), "deepseek_v32 guess");
    EXPECT_EQ(reply.json()["fields"]["model_type"]["alternatives"], Json::array({"glm_moe_dsa"}));
    EXPECT_EQ(reply.field("index_n_heads"), "3 proven");

    const Listing sharing = without(tensors, "layers.2.self_attn.indexer");
    EXPECT_EQ(exportedFor(sharing)["indexer_types"], Json({"full", "full", "shared"}));
    EXPECT_EQ(runOn("check", sharing, exportedFor(tensors)).problems(), Codes{"config-missing-key"});
}

} // namespace sw::test
