"""Tiny drafters of every family: their tensors, and the values that an engine must end up with."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

Shapes = dict[str, tuple[int, ...]]

# No value here is a default of ours or of an engine, so that a key in the wrong place cannot pass.
HIDDEN, INTERMEDIATE, HEADS, KV_HEADS, HEAD_DIM = 128, 192, 4, 2, 64
VOCAB, DRAFT_VOCAB, TARGET_LAYERS, CONTEXT = 512, 256, 14, 2048
LAYERS, TAPS, MASK, BLOCK, WINDOW, ROPE_THETA, EPSILON = 2, [2, 5, 9], 501, 6, 48, 250000, 2e-5
RANK, KERNEL, GROUP, TOP_K, GRU, PROJECTION = 32, 3, 8, 4, 24, 40
SLIDING, FULL = "sliding_attention", "full_attention"

TARGET_CONFIG = {
    "architectures": ["Qwen3ForCausalLM"],
    "model_type": "qwen3",
    "hidden_size": HIDDEN,
    "intermediate_size": 64,
    "num_hidden_layers": TARGET_LAYERS,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "head_dim": 64,
    "vocab_size": VOCAB,
    "hidden_act": "silu",
    "max_position_embeddings": CONTEXT,
    "rms_norm_eps": 1e-6,
    "rope_theta": 1000000,
    "tie_word_embeddings": False,
    "dtype": "bfloat16",
    "eos_token_id": 500,
}


@dataclass(frozen=True)
class Drafter:
    name: str
    kind: str
    shapes: Shapes
    engines: tuple[str, ...]  # those that can run it correctly
    settings: dict[str, Any] = field(default_factory=dict)  # the family's values that the tensors cannot prove

    def __str__(self) -> str:
        return self.name

    @property
    def unproven(self) -> dict[str, Any]:
        values = {"target_layer_ids": TAPS, "rope_theta": ROPE_THETA, "rms_norm_eps": EPSILON}
        if self.kind != "eagle3":
            values |= {"block_size": BLOCK, "mask_token_id": MASK, "layer_types": [FULL] * LAYERS}
        if SLIDING in self.settings.get("layer_types", []):
            values["sliding_window"] = WINDOW
        return values | self.settings

    @property
    def windows(self) -> list[int | None]:
        return [WINDOW if kind == SLIDING else None for kind in self.unproven.get("layer_types", [FULL])]

    @property
    def causal(self) -> list[bool]:
        return [self.settings.get("is_causal", window is not None) for window in self.windows]

    @property
    def proposals(self) -> int:
        return BLOCK if self.settings.get("sample_from_anchor") else BLOCK - 1

    @property
    def draft_vocab_size(self) -> int:
        return self.shapes.get("lm_head.weight", (VOCAB,))[0]


def _layer(prefix: str, attention_input: int, norms: dict[str, int]) -> Shapes:
    shapes: Shapes = {
        "input_layernorm": (HIDDEN,),
        "post_attention_layernorm": (HIDDEN,),
        "self_attn.q_proj": (HEADS * HEAD_DIM, attention_input),
        "self_attn.k_proj": (KV_HEADS * HEAD_DIM, attention_input),
        "self_attn.v_proj": (KV_HEADS * HEAD_DIM, attention_input),
        "self_attn.o_proj": (HIDDEN, HEADS * HEAD_DIM),
        "mlp.gate_proj": (INTERMEDIATE, HIDDEN),
        "mlp.up_proj": (INTERMEDIATE, HIDDEN),
        "mlp.down_proj": (HIDDEN, INTERMEDIATE),
    }
    shapes |= {name: (size,) for name, size in norms.items()}
    return {f"{prefix}.{name}.weight": shape for name, shape in shapes.items()}


_HEAD_NORMS = {"self_attn.q_norm": HEAD_DIM, "self_attn.k_norm": HEAD_DIM}
_TRUNK: Shapes = {"fc.weight": (HIDDEN, len(TAPS) * HIDDEN), "norm.weight": (HIDDEN,)}
_DFLASH: Shapes = _TRUNK | {"hidden_norm.weight": (HIDDEN,)}
_DFLASH2: Shapes = {
    "candidate_selector.predecessor_codebook": (VOCAB, RANK),
    "candidate_selector.successor_codebook": (VOCAB, RANK),
    "candidate_selector.hidden_projection.weight": (RANK, HIDDEN),
}
_BIASES: Shapes = {}
for _index in range(LAYERS):
    _DFLASH |= _layer(f"layers.{_index}", HIDDEN, _HEAD_NORMS)
    for _part in ("attention_conv", "mlp_conv"):
        _DFLASH2[f"layers.{_index}.{_part}.base_kernel"] = (2, KERNEL, HIDDEN)
        _DFLASH2[f"layers.{_index}.{_part}.kernel_projection.weight"] = (2 * KERNEL * HIDDEN // GROUP, HIDDEN)
    for _part in "qkvo":
        _module = f"layers.{_index}.self_attn.{_part}_proj"
        _BIASES[f"{_module}.bias"] = _DFLASH[f"{_module}.weight"][:1]

_EMBEDDING: Shapes = {"embed_tokens.weight": (VOCAB, HIDDEN)}
_HEAD: Shapes = {"lm_head.weight": (VOCAB, HIDDEN)}
_SMALL_HEAD: Shapes = {"lm_head.weight": (DRAFT_VOCAB, HIDDEN), "d2t": (DRAFT_VOCAB,), "t2d": (VOCAB,)}
_MARKOV: Shapes = {"markov_head.markov_w1.weight": (VOCAB, RANK), "markov_head.markov_w2.weight": (VOCAB, RANK)}
_SMALL_MARKOV: Shapes = _MARKOV | _SMALL_HEAD | {"markov_head.markov_w2.weight": (DRAFT_VOCAB, RANK)}
_GATE: Shapes = {"markov_head.gate_proj.weight": (RANK, HIDDEN + RANK), "markov_head.gate_proj.bias": (RANK,)}
_RNN: Shapes = {
    "markov_head.joint_proj.weight": (3 * RANK, HIDDEN + 2 * RANK),
    "markov_head.joint_proj.bias": (3 * RANK,),
}
_CONFIDENCE: Shapes = {"confidence_head.proj.weight": (1, HIDDEN + RANK), "confidence_head.proj.bias": (1,)}
_DOMINO: Shapes = {
    "prefix_gru.weight_ih_l0": (3 * GRU, HIDDEN),
    "prefix_gru.weight_hh_l0": (3 * GRU, GRU),
    "embed_proj.0.weight": (PROJECTION, HIDDEN + GRU),
    "embed_proj.2.weight": (VOCAB, PROJECTION),
}
_EAGLE3_NORMS = {"hidden_norm": HIDDEN}
_EAGLE3 = _TRUNK | _SMALL_HEAD | _layer("midlayer", 2 * HIDDEN, _EAGLE3_NORMS)
_EAGLE3_NUMBERED = _TRUNK | _SMALL_HEAD | _EMBEDDING | _layer("layers.0", 2 * HIDDEN, _EAGLE3_NORMS)
_EAGLE3_QWEN3 = _EAGLE3_NUMBERED | _layer("layers.0", 2 * HIDDEN, _HEAD_NORMS)
_INPUT_NORM: Shapes = {"input_norm.weight": (len(TAPS) * HIDDEN,)}
_TAP_NORMS: Shapes = {f"fc_norm.{index}.weight": (HIDDEN,) for index in range(len(TAPS))}

_VLLM, _SGLANG, _BOTH = ("vllm",), ("sglang",), ("vllm", "sglang")
_MIXED = {"layer_types": [SLIDING, FULL]}
_ALL_SLIDING = {"layer_types": [SLIDING] * LAYERS}
_ANCHOR, _NO_ANCHOR = {"sample_from_anchor": True}, {"sample_from_anchor": False}
_PLAIN_RESIDUAL = {"head_dim": HEAD_DIM, "norm_before_residual": False}

DRAFTERS = [
    Drafter("dflash-full", "dflash", _DFLASH, _BOTH),
    Drafter("dflash-mixed", "dflash", _DFLASH, _BOTH, _MIXED),
    Drafter("dflash-non-causal", "dflash", _DFLASH, _BOTH, _MIXED | {"is_causal": False}),
    Drafter("dflash-bias", "dflash", _DFLASH | _BIASES, _BOTH, _ALL_SLIDING),
    Drafter("dflash-own-head", "dflash", _DFLASH | _EMBEDDING | _HEAD, _BOTH, _NO_ANCHOR),
    Drafter("dflash-anchor", "dflash", _DFLASH | _EMBEDDING | _HEAD, _VLLM, _ANCHOR),
    Drafter("dflash-small-vocab", "dflash", _DFLASH | _EMBEDDING | _SMALL_HEAD, _VLLM, _ALL_SLIDING),
    Drafter(
        "dflash2", "dflash2", _DFLASH | _DFLASH2, _BOTH, _ALL_SLIDING | {"is_causal": False, "selector_top_k": TOP_K}
    ),
    Drafter("dspark", "dspark", _DFLASH | _MARKOV | _CONFIDENCE, _BOTH, _ANCHOR),
    Drafter("dspark-no-anchor", "dspark", _DFLASH | _MARKOV, _BOTH, _NO_ANCHOR | _MIXED),
    Drafter("dspark-non-causal", "dspark", _DFLASH | _MARKOV, _BOTH, _ANCHOR | _ALL_SLIDING | {"is_causal": False}),
    Drafter("dspark-rnn", "dspark", _DFLASH | _MARKOV | _RNN, _SGLANG, _ANCHOR),
    Drafter("dspark-gated", "dspark", _DFLASH | _MARKOV | _GATE, _SGLANG, _ANCHOR),
    Drafter("dspark-small-vocab", "dspark", _DFLASH | _EMBEDDING | _SMALL_MARKOV, _VLLM, _ANCHOR),
    Drafter("domino", "domino", _DFLASH | _DOMINO, _SGLANG, {"shift_label": True}),
    Drafter("eagle3", "eagle3", _EAGLE3, _BOTH, _PLAIN_RESIDUAL),
    Drafter("eagle3-input-norm", "eagle3", _EAGLE3_NUMBERED | _INPUT_NORM, _BOTH, _PLAIN_RESIDUAL),
    Drafter("eagle3-tap-norms", "eagle3", _EAGLE3_NUMBERED | _TAP_NORMS, _BOTH, _PLAIN_RESIDUAL),
    Drafter("eagle3-qwen3", "eagle3", _EAGLE3_QWEN3, _VLLM, _PLAIN_RESIDUAL),
    Drafter("eagle3-normed", "eagle3", _EAGLE3_NUMBERED, _VLLM, _PLAIN_RESIDUAL | {"norm_before_residual": True}),
]
BY_NAME = {drafter.name: drafter for drafter in DRAFTERS}


def write_weights(shapes: Shapes, folder: Path) -> Path:
    """Fills `folder` with random weights and no config."""
    random = np.random.default_rng(0)
    tensors = {name: random.normal(size=shape).astype(ml_dtypes.bfloat16) for name, shape in shapes.items()}
    if "d2t" in shapes:  # keeps every second token
        tensors["d2t"] = np.arange(DRAFT_VOCAB, dtype=np.int64)
    if "t2d" in shapes:
        tensors["t2d"] = np.arange(VOCAB) % 2 == 0
    folder.mkdir(parents=True, exist_ok=True)
    save_file(tensors, folder / "model.safetensors", metadata={"format": "pt"})
    return folder


def write_target(folder: Path) -> Path:
    """The target's config, and the weights that drafters borrow from it."""
    write_weights(_HEAD | {"model.embed_tokens.weight": (VOCAB, HIDDEN), "model.norm.weight": (HIDDEN,)}, folder)
    (folder / "config.json").write_text(json.dumps(TARGET_CONFIG))
    return folder
