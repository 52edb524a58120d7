#include "tests/support/languagemodels.h"

namespace sw::test {

namespace {

const Listing kOutsideLayers = {
    {"model.embed_tokens.weight", {256, 64}}, {"model.norm.weight", {64}}, {"lm_head.weight", {256, 64}}};
const Listing kLayerNorms = {{"input_layernorm.weight", {64}}, {"post_attention_layernorm.weight", {64}}};
const Listing kPlainAttention = {{"self_attn.q_proj.weight", {128, 64}},
                                 {"self_attn.k_proj.weight", {32, 64}},
                                 {"self_attn.v_proj.weight", {32, 64}},
                                 {"self_attn.o_proj.weight", {64, 128}}};
const Listing kHeadNorms = {{"self_attn.q_norm.weight", {16}}, {"self_attn.k_norm.weight", {16}}};

Listing mlpTensors(const std::string& prefix, std::uint64_t width)
{
    return prefixed(
        {{"gate_proj.weight", {width, 64}}, {"up_proj.weight", {width, 64}}, {"down_proj.weight", {64, width}}},
        prefix);
}

void addLayer(Listing& model, const std::string& stack, std::uint64_t layer, const std::vector<Listing>& parts)
{
    for (const Listing& part : parts)
        model = with(std::move(model), prefixed(part, stack + std::to_string(layer) + '.'));
}

} // namespace

Listing llamaTensors(std::uint64_t layers)
{
    return without(without(qwen3Tensors(layers), "q_norm"), "k_norm");
}

Listing qwen3Tensors(std::uint64_t layers)
{
    Listing model = kOutsideLayers;
    for (std::uint64_t layer = 0; layer < layers; ++layer)
        addLayer(model, "model.layers.", layer, {kLayerNorms, kPlainAttention, kHeadNorms, mlpTensors("mlp.", 160)});
    return model;
}

Listing deepseekTensors()
{
    // Rotary size 8, other key size 12, value size 20, KV rank 24.
    const Listing attention = {{"self_attn.q_proj.weight", {80, 64}},
                               {"self_attn.kv_a_proj_with_mqa.weight", {32, 64}},
                               {"self_attn.kv_a_layernorm.weight", {24}},
                               {"self_attn.kv_b_proj.weight", {128, 24}},
                               {"self_attn.o_proj.weight", {64, 80}}};
    Listing sparse = with(mlpTensors("mlp.shared_experts.", 96),
                          {{"mlp.gate.weight", {4, 64}}, {"mlp.gate.e_score_correction_bias", {4}, "F32"}});
    for (int expert = 0; expert < 4; ++expert)
        sparse = with(std::move(sparse), mlpTensors("mlp.experts." + std::to_string(expert) + '.', 48));
    Listing model = kOutsideLayers;
    for (std::uint64_t layer = 0; layer < 4; ++layer)
        addLayer(model, "model.layers.", layer,
                 {kLayerNorms, attention, layer == 0 ? mlpTensors("mlp.", 160) : sparse});
    addLayer(model, "model.layers.", 3,
             {{{"eh_proj.weight", {64, 128}},
               {"enorm.weight", {64}},
               {"hnorm.weight", {64}},
               {"shared_head.norm.weight", {64}}}});
    return model;
}

Listing hybridTensors()
{
    // 2 key heads and 4 value heads of size 8.
    const Listing linear = prefixed({{"A_log", {4}},
                                     {"dt_bias", {4}},
                                     {"norm.weight", {8}},
                                     {"conv1d.weight", {64, 1, 3}},
                                     {"in_proj_qkv.weight", {64, 64}},
                                     {"in_proj_z.weight", {32, 64}},
                                     {"in_proj_a.weight", {4, 64}},
                                     {"in_proj_b.weight", {4, 64}},
                                     {"out_proj.weight", {64, 32}}},
                                    "linear_attn.");
    const Listing gated = with(with(kPlainAttention, kHeadNorms), {{"self_attn.q_proj.weight", {256, 64}}});
    Listing model = with(kOutsideLayers, {{"mtp.fc.weight", {64, 128}},
                                          {"mtp.norm.weight", {64}},
                                          {"mtp.pre_fc_norm_embedding.weight", {64}},
                                          {"mtp.pre_fc_norm_hidden.weight", {64}}});
    for (std::uint64_t layer = 0; layer < 4; ++layer)
        addLayer(model, "model.layers.", layer, {kLayerNorms, layer == 3 ? gated : linear, mlpTensors("mlp.", 160)});
    addLayer(model, "mtp.layers.", 0, {kLayerNorms, gated, mlpTensors("mlp.", 160)});
    return model;
}

Json qwen3Config()
{
    return Json::parse(R"({"model_type": "qwen3", "architectures": ["Qwen3ForCausalLM"], "hidden_size": 64,
        "intermediate_size": 160, "num_hidden_layers": 2, "num_attention_heads": 8, "num_key_value_heads": 2,
        "head_dim": 16, "vocab_size": 256, "rope_theta": 500, "max_position_embeddings": 4096,
        "tie_word_embeddings": false, "torch_dtype": "bfloat16"})");
}

} // namespace sw::test
