"""A small model of each decoder family, built and saved by transformers."""

import copy
from pathlib import Path
from typing import Any

import torch
import transformers

Settings = dict[str, Any]

TOKENS: Settings = {"bos_token_id": 1, "eos_token_id": 2, "pad_token_id": None}
# No size equals another, so that none can be mistaken for another.
BASE: Settings = {
    "vocab_size": 200,
    "hidden_size": 96,
    "intermediate_size": 112,
    "num_hidden_layers": 4,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    **TOKENS,
}
SIZED: Settings = {**BASE, "head_dim": 32}
QWEN_EXPERTS: Settings = {"num_experts": 5, "num_experts_per_tok": 2, "moe_intermediate_size": 40}
SHARED: Settings = {**QWEN_EXPERTS, "shared_expert_intermediate_size": 56}
LINEAR: Settings = {
    **SIZED,
    "linear_conv_kernel_dim": 3,
    "linear_key_head_dim": 8,
    "linear_value_head_dim": 16,
    "linear_num_key_heads": 2,
    "linear_num_value_heads": 4,
}
ROUTED: Settings = {
    "n_routed_experts": 8,
    "n_shared_experts": 2,
    "num_experts_per_tok": 2,
    "moe_intermediate_size": 40,
    "first_k_dense_replace": 1,
    "n_group": 1,
    "topk_group": 1,
}
LATENT: Settings = {
    **BASE,
    **ROUTED,
    "num_key_value_heads": 6,
    "kv_lora_rank": 24,
    "qk_rope_head_dim": 8,
    "qk_nope_head_dim": 12,
    "v_head_dim": 20,
}
GEMMA4: Settings = {
    **SIZED,
    "layer_types": ["sliding_attention", "full_attention"] * 2,
    "global_head_dim": 64,
    "pad_token_id": 0,
    "hidden_size_per_layer_input": 0,
}
GEMMA4_LARGE: Settings = {**GEMMA4, "attention_k_eq_v": True, "num_global_key_value_heads": 1}
GEMMA4_SPARSE: Settings = {"enable_moe_block": True, "num_experts": 5, "top_k_experts": 2, "moe_intermediate_size": 40}
GEMMA4_SMALL: Settings = {
    **GEMMA4,
    "hidden_size_per_layer_input": 12,
    "vocab_size_per_layer_input": 200,
    "num_kv_shared_layers": 2,
    "use_double_wide_mlp": True,
}
VISION: Settings = {"hidden_size": 48, "intermediate_size": 72, "patch_size": 4}
QWEN_VISION: Settings = {**VISION, "depth": 2, "num_heads": 4, "out_hidden_size": 96, "num_position_embeddings": 36}
SIGLIP: Settings = {**VISION, "num_hidden_layers": 2, "num_attention_heads": 4, "image_size": 32}
GEMMA4_VISION: Settings = {
    **VISION,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 4,
    "head_dim": 12,
    "position_embedding_size": 50,
}
INDEXED: Settings = {**LATENT, "q_lora_rank": 28, "index_head_dim": 16, "index_n_heads": 3}
DEEPSEEK_V4: Settings = {
    **{key: value for key, value in SIZED.items() if key != "intermediate_size"},
    "num_key_value_heads": 1,
    "q_lora_rank": 28,
    "qk_rope_head_dim": 8,
    "o_groups": 2,
    "o_lora_rank": 22,
    "hc_mult": 3,
    "index_head_dim": 16,
    "index_n_heads": 5,
    "n_routed_experts": 8,
    "num_experts_per_tok": 2,
    "moe_intermediate_size": 40,
    "num_hash_layers": 1,
    "compress_ratios": [0, 4, 128, 4],
}
MAMBA: Settings = {
    **SIZED,
    "mamba_num_heads": 8,
    "mamba_head_dim": 10,
    "n_groups": 2,
    "ssm_state_size": 12,
    "chunk_size": 8,
}
MAMBA_SPARSE: Settings = {
    **MAMBA,
    "hybrid_override_pattern": "ME*E",
    "n_routed_experts": 5,
    "moe_intermediate_size": 40,
    "moe_shared_expert_intermediate_size": 56,
}
LFM2: Settings = {**BASE, "layer_types": ["conv", "full_attention"] * 2}
LLAMA4: Settings = {**SIZED, "intermediate_size_mlp": 120, "num_local_experts": 5}
LLAMA4_VISION: Settings = {
    **SIGLIP,
    "intermediate_size": 192,
    "projector_input_dim": 52,
    "projector_output_dim": 52,
    "vision_output_dim": 52,
}
MISTRAL4: Settings = {**LATENT, "q_lora_rank": 28, "first_k_dense_replace": 0}
DEEPSTACK: Settings = {**QWEN_VISION, "depth": 3, "deepstack_visual_indexes": [0, 1]}
GRID_VISION: Settings = {
    **VISION,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "pos_emb_height": 6,
    "pos_emb_width": 6,
}
UNIFIED: Settings = {key: value for key, value in GEMMA4_LARGE.items() if key != "hidden_size_per_layer_input"}
UNIFIED_VISION: Settings = {"patch_size": 4, "mm_embed_dim": 48, "output_proj_dims": 48, "mm_posemb_size": 50}

# By the name of the test: the model_type, then what sets this model apart from others of its type.
MODELS: dict[str, Settings] = {
    "llama": SIZED,
    "llama biased": {**SIZED, "attention_bias": True, "mlp_bias": True, "tie_word_embeddings": True},
    "mistral": SIZED,
    "gemma": SIZED,
    "granite": BASE,
    "smollm3": BASE,
    "qwen2": BASE,
    "qwen3": SIZED,
    "qwen2_moe": {**BASE, **SHARED, "decoder_sparse_step": 2},
    "qwen3_moe": {**SIZED, **QWEN_EXPERTS, "mlp_only_layers": [1]},
    "qwen3_next": {**LINEAR, **SHARED},
    "qwen3_5_text": LINEAR,
    "qwen3_5_moe_text": {**LINEAR, **SHARED},
    "qwen3_5": {"text_config": LINEAR, "vision_config": QWEN_VISION},
    "qwen3_5_moe": {"text_config": {**LINEAR, **SHARED}, "vision_config": QWEN_VISION},
    "mixtral": {**BASE, "num_local_experts": 5},
    "minimax_m2": {**SIZED, "num_local_experts": 5, "num_experts_per_tok": 2},
    "gemma2": SIZED,
    "gemma3_text": {**SIZED, "sliding_window_pattern": 2},
    "gemma3": {"text_config": SIZED, "vision_config": {**SIGLIP, "vision_use_head": False}, "mm_tokens_per_image": 4},
    "gemma4_text": GEMMA4_LARGE,
    "gemma4": {
        "text_config": {**GEMMA4_LARGE, **GEMMA4_SPARSE},
        "vision_config": {**GEMMA4_VISION, "standardize": True},
    },
    "gemma4 small": {"text_config": GEMMA4_SMALL, "vision_config": {**GEMMA4_VISION, "use_clipped_linears": True}},
    "olmo2": BASE,
    "phi3": BASE,
    "glm4": SIZED,
    "glm4_moe": {**SIZED, **ROUTED, "use_qk_norm": True, "attention_bias": True},
    "glm4_moe air": {**SIZED, **ROUTED},
    "deepseek_v2": {**LATENT, "q_lora_rank": None},
    "deepseek_v3": {**LATENT, "q_lora_rank": 28},
    "kimi_k25": {
        "text_config": {**LATENT, "q_lora_rank": 28},
        "vision_config": {**GRID_VISION, "hidden_size": 64},
        "projection_hidden_size": 64,
        "tie_word_embeddings": False,
    },
    "deepseek_v32": INDEXED,
    "glm_moe_dsa": INDEXED,
    "glm_moe_dsa shared": {**INDEXED, "indexer_types": ["full", "full", "shared", "full"]},
    "deepseek_v4": DEEPSEEK_V4,
    "nemotron_h": {**MAMBA, "hybrid_override_pattern": "M-*-"},
    "nemotron_h sparse": MAMBA_SPARSE,
    "nemotron_h latent": {**MAMBA_SPARSE, "moe_latent_size": 36},
    "lfm2": {**LFM2, "block_multiple_of": 8},
    "lfm2 biased": {**LFM2, "conv_bias": True, "block_auto_adjust_ff_dim": False},
    "lfm2_moe": {**LFM2, **QWEN_EXPERTS, "num_dense_layers": 1},
    "qwen3_vl": {"text_config": SIZED, "vision_config": DEEPSTACK},
    "qwen3_vl_moe": {"text_config": {**SIZED, **QWEN_EXPERTS}, "vision_config": DEEPSTACK},
    "llama4_text": LLAMA4,
    "llama4": {"text_config": {**LLAMA4, "interleave_moe_layer_step": 2}, "vision_config": LLAMA4_VISION},
    "mistral3": {"text_config": SIZED, "vision_config": SIGLIP, "tie_word_embeddings": False},
    "mistral3 ministral3": {
        "text_config": {**SIZED, "model_type": "ministral3", "tie_word_embeddings": True},
        "vision_config": SIGLIP,
    },
    "mistral3 mistral4": {
        "text_config": {**MISTRAL4, "model_type": "mistral4"},
        "vision_config": SIGLIP,
        "tie_word_embeddings": False,
    },
    "mistral4": MISTRAL4,
    "gemma4_unified_text": UNIFIED,
    "gemma4_unified": {
        "text_config": UNIFIED,
        "vision_config": UNIFIED_VISION,
        "audio_config": {"audio_embed_dim": 20},
    },
    "muse_glimmer": {
        "text_config": SIZED,
        "vision_config": GRID_VISION,
        "out_hidden_size": 192,
        "projector_hidden_size": 52,
    },
    "gpt_oss": {**SIZED, "num_local_experts": 5, "num_experts_per_tok": 2},
    "gpt2": {"vocab_size": 200, "n_embd": 96, "n_layer": 3, "n_head": 6, "n_positions": 50, "n_inner": 112, **TOKENS},
    "gpt_neox": {key: value for key, value in BASE.items() if key != "num_key_value_heads"},
}


def loader_of(name: str) -> Any:
    # transformers lists Mistral 4's language model with the multimodal ones.
    is_wrapper = "text_config" in MODELS[name] or name == "mistral4"
    return transformers.AutoModelForImageTextToText if is_wrapper else transformers.AutoModelForCausalLM


def save(name: str, folder: Path) -> None:
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(name.split()[0], **copy.deepcopy(MODELS[name]))
    loader_of(name).from_config(config).save_pretrained(folder)


def logits(model: Any) -> torch.Tensor:
    with torch.no_grad():
        result: torch.Tensor = model.eval()(input_ids=torch.arange(3, 43)[None], use_cache=False).logits
    return result
