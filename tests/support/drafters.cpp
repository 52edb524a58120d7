#include "tests/support/drafters.h"

namespace sw::test {

Listing dflashTensors(const DrafterSizes& sizes)
{
    const std::uint64_t hidden = sizes.hidden;
    const std::uint64_t queries = sizes.heads * sizes.headSize;
    const std::uint64_t keys = sizes.keyValueHeads * sizes.headSize;
    Listing tensors = {{"fc.weight", {hidden, sizes.taps * hidden}}, {"hidden_norm.weight", {hidden}}};
    for (std::uint64_t layer = 0; layer < sizes.layers; ++layer) {
        for (const auto& [name, shape] : std::vector<std::pair<std::string, Shape>>{
                 {"input_layernorm", {hidden}},
                 {"mlp.down_proj", {hidden, sizes.mlp}},
                 {"mlp.gate_proj", {sizes.mlp, hidden}},
                 {"mlp.up_proj", {sizes.mlp, hidden}},
                 {"post_attention_layernorm", {hidden}},
                 {"self_attn.k_norm", {sizes.headSize}},
                 {"self_attn.k_proj", {keys, hidden}},
                 {"self_attn.o_proj", {hidden, queries}},
                 {"self_attn.q_norm", {sizes.headSize}},
                 {"self_attn.q_proj", {queries, hidden}},
                 {"self_attn.v_proj", {keys, hidden}},
             })
            tensors.push_back({"layers." + std::to_string(layer) + '.' + name + ".weight", shape});
    }
    tensors.push_back({"norm.weight", {hidden}});
    return tensors;
}

Listing ownVocabularyTensors()
{
    return with(dflashTensors(), {{"embed_tokens.weight", {256, 64}},
                                  {"lm_head.weight", {100, 64}},
                                  {"d2t", {100}, "I64"},
                                  {"t2d", {256}, "BOOL"}});
}

Listing dflash2Tensors()
{
    Listing tensors = with(dflashTensors(), {{"candidate_selector.predecessor_codebook", {256, 24}},
                                             {"candidate_selector.successor_codebook", {256, 24}},
                                             {"candidate_selector.hidden_projection.weight", {24, 64}}});
    for (const std::string name :
         {"layers.0.attention_conv", "layers.0.mlp_conv", "layers.1.attention_conv", "layers.1.mlp_conv"})
        tensors = with(
            tensors, {{name + ".base_kernel", {2, 3, 64}}, {name + ".kernel_projection.weight", {2 * 3 * 64 / 8, 64}}});
    return tensors;
}

Listing dsparkTensors()
{
    return with(dflashTensors(), {{"markov_head.markov_w1.weight", {256, 24}},
                                  {"markov_head.markov_w2.weight", {256, 24}},
                                  {"confidence_head.proj.weight", {1, 64 + 24}},
                                  {"confidence_head.proj.bias", {1}}});
}

Listing dominoTensors()
{
    return with(dflashTensors(), {{"prefix_gru.weight_ih_l0", {60, 64}},
                                  {"prefix_gru.weight_hh_l0", {60, 20}},
                                  {"embed_proj.0.weight", {12, 64 + 20}},
                                  {"embed_proj.2.weight", {256, 12}}});
}

Listing eagle3Tensors()
{
    return {{"fc.weight", {64, 192}},
            {"midlayer.hidden_norm.weight", {64}},
            {"midlayer.input_layernorm.weight", {64}},
            {"midlayer.post_attention_layernorm.weight", {64}},
            {"midlayer.self_attn.q_proj.weight", {128, 128}},
            {"midlayer.self_attn.k_proj.weight", {32, 128}},
            {"midlayer.self_attn.v_proj.weight", {32, 128}},
            {"midlayer.self_attn.o_proj.weight", {64, 128}},
            {"midlayer.mlp.gate_proj.weight", {160, 64}},
            {"midlayer.mlp.up_proj.weight", {160, 64}},
            {"midlayer.mlp.down_proj.weight", {64, 160}},
            {"norm.weight", {64}},
            {"lm_head.weight", {100, 64}},
            {"d2t", {100}, "I64"},
            {"t2d", {256}, "BOOL"}};
}

Json tinyTargetConfig()
{
    return Json::parse(R"({
        "architectures": ["Qwen3ForCausalLM"], "model_type": "qwen3", "hidden_size": 64, "num_hidden_layers": 12,
        "num_attention_heads": 2, "num_key_value_heads": 1, "head_dim": 32, "vocab_size": 256, "rms_norm_eps": 1e-06,
        "max_position_embeddings": 4096, "rope_theta": 1000000, "torch_dtype": "bfloat16", "eos_token_id": 250})");
}

Json tinyDrafterConfig()
{
    return Json::parse(R"({
        "architectures": ["DFlashDraftModel"], "model_type": "qwen3", "hidden_size": 64, "intermediate_size": 160,
        "num_hidden_layers": 2, "num_attention_heads": 8, "num_key_value_heads": 2, "head_dim": 16, "vocab_size": 256,
        "hidden_act": "silu", "attention_bias": false, "rms_norm_eps": 1e-06, "max_position_embeddings": 4096,
        "rope_theta": 1000000, "rope_parameters": {"rope_type": "default", "rope_theta": 1000000}, "dtype": "bfloat16",
        "num_target_layers": 12, "layer_types": ["full_attention", "full_attention"], "block_size": 8,
        "dflash_config": {"block_size": 8, "mask_token_id": 253, "target_layer_ids": [1, 5, 9]}})");
}

} // namespace sw::test
