"""Drafter configs as their trainers write them, which owe nothing to our exports."""

from dataclasses import dataclass, field
from typing import Any

import drafters as d
from drafters import Shapes

Config = dict[str, Any]

_SIZES: Config = {
    "hidden_size": d.HIDDEN,
    "intermediate_size": d.INTERMEDIATE,
    "num_attention_heads": d.HEADS,
    "num_key_value_heads": d.KV_HEADS,
    "head_dim": d.HEAD_DIM,
    "vocab_size": d.VOCAB,
    "hidden_act": "silu",
    "rms_norm_eps": d.EPSILON,
    "rope_theta": d.ROPE_THETA,
    "max_position_embeddings": d.CONTEXT,
    "torch_dtype": "bfloat16",
}
NESTED: Config = {"mask_token_id": d.MASK, "target_layer_ids": d.TAPS}
DFLASH = _SIZES | {
    "architectures": ["DFlashDraftModel"],
    "model_type": "qwen3",
    "num_hidden_layers": d.LAYERS,
    "num_target_layers": d.TARGET_LAYERS,
    "block_size": d.BLOCK,
    "layer_types": [d.FULL] * d.LAYERS,
    "dflash_config": NESTED,
}
SELECTOR: Config = {
    "conv_kernel_size": d.KERNEL,
    "conv_group_size": d.GROUP,
    "selector_rank": d.RANK,
    "selector_top_k": d.TOP_K,
}
DFLASH2 = DFLASH | {"architectures": ["DFlash2DraftModel"], "dflash_config": NESTED | SELECTOR}
DSPARK = DFLASH | {
    "architectures": ["Qwen3DSparkModel"],
    "markov_rank": d.RANK,
    "markov_head_type": "vanilla",
    "enable_confidence_head": True,
    "confidence_head_with_markov": True,
}
_PROJECTOR: Config = {"projector_type": "domino", "gru_hidden_dim": d.GRU, "emb_dim": d.PROJECTION}
DOMINO = DFLASH | {"dflash_config": NESTED | _PROJECTOR | {"shift_label": True, "pure_draft_prefix_len": 1}}


def eagle_ids(taps: list[int]) -> Config:
    nested = {"eagle_aux_hidden_state_layer_ids": taps, "use_aux_hidden_state": True}
    return {"eagle_aux_hidden_state_layer_ids": [tap + 1 for tap in taps], "eagle_config": nested}


EAGLE3_WITH_NO_TAPS = _SIZES | {
    "architectures": ["LlamaForCausalLMEagle3"],
    "model_type": "llama",
    "num_hidden_layers": 1,
    "draft_vocab_size": d.DRAFT_VOCAB,
}
EAGLE3 = EAGLE3_WITH_NO_TAPS | eagle_ids(d.TAPS)


def without(config: Config, *keys: str) -> Config:
    return {key: value for key, value in config.items() if key not in keys}


@dataclass(frozen=True)
class Published:
    """A config that `engines` run as it is. An export must not be declined unless `may_decline` says so."""

    name: str
    shapes: Shapes
    config: Config
    engines: tuple[str, ...] = ("vllm", "sglang")
    may_decline: bool = field(default=False, kw_only=True)

    def __str__(self) -> str:
        return self.name

    @property
    def method(self) -> str:
        if any(".hidden_norm." in name for name in self.shapes):
            return "eagle3"
        return "dspark" if any("markov" in name for name in self.shapes) else "dflash"


def _shapes(name: str) -> Shapes:
    return d.BY_NAME[name].shapes


def _later_layer(shapes: Shapes) -> Shapes:
    first = {name: shape for name, shape in shapes.items() if name.startswith("layers.0.")}
    narrow = {
        name: (shape[0], d.HIDDEN) if name.endswith(("q_proj.weight", "k_proj.weight", "v_proj.weight")) else shape
        for name, shape in first.items()
    }
    return shapes | {name.replace("layers.0.", "layers.1."): shape for name, shape in narrow.items()}


_VLLM, _SGLANG = ("vllm",), ("sglang",)
_FLASH, _EAGLE, _NUMBERED = _shapes("dflash-full"), _shapes("eagle3"), _shapes("eagle3-normed")
_HEADLESS = {name: shape for name, shape in _EAGLE.items() if name not in ("lm_head.weight", "d2t", "t2d")}
_AUX_NORMS = {f"aux_norm_{part}.weight": (d.HIDDEN,) for part in ("low", "mid", "high")}
_WINDOW = {"use_sliding_window": True, "sliding_window": d.WINDOW}
_EAGLE_WINDOW = _WINDOW | {"layer_types": [d.SLIDING]}
_QWEN3_EAGLE = EAGLE3 | {"architectures": ["Eagle3Qwen3ForCausalLM"], "model_type": "qwen3"}
_YARN = {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": 512}
_SWA = {"use_swa": True, "swa_window_size": d.WINDOW}
_LAST_LAYER_ONLY = {"eagle_config": {"use_aux_hidden_state": False}}
_SPARSE_KEYS = ("rms_norm_eps", "hidden_act", "max_position_embeddings", "layer_types", "num_target_layers")

STYLES = [
    Published("dflash-sparse", _FLASH, without(DFLASH, *_SPARSE_KEYS)),
    Published("dflash-no-base", _FLASH, without(DFLASH, "rope_theta"), may_decline=True),
    Published("dflash-both-id-lists", _FLASH, DFLASH | {"eagle_aux_hidden_state_layer_ids": [3, 6, 10]}),
    Published("dflash-yarn", _FLASH, DFLASH | {"rope_scaling": _YARN}),
    Published("dflash-new-yarn", _FLASH, DFLASH | {"rope_parameters": _YARN | {"rope_theta": d.ROPE_THETA}}),
    Published("dflash-own-partial-rope", _FLASH, DFLASH | {"partial_rotary_factor": 0.5}),
    Published("dflash-use-swa", _FLASH, without(DFLASH, "layer_types") | {"dflash_config": NESTED | _SWA}, _VLLM),
    Published("dflash-interleaved", _FLASH, DFLASH | {"is_neox_style": False}),
    Published("dflash-gemma-norms", _FLASH, DFLASH | {"use_gemma_norm": True}, _SGLANG),
    Published("dflash-frozen-head", _shapes("dflash-own-head"), DFLASH),
    Published(
        "dflash-streams",
        _FLASH | {"fc.weight": (d.HIDDEN, 12 * d.HIDDEN)},
        DFLASH | {"target_hidden_size": 4 * d.HIDDEN},
        _VLLM,
        may_decline=True,
    ),
    Published(
        "dflash2-causal", _shapes("dflash2"), DFLASH2 | _WINDOW | {"layer_types": [d.SLIDING] * 2}, may_decline=True
    ),
    Published("eagle3-no-taps", _EAGLE, EAGLE3_WITH_NO_TAPS),
    Published("eagle3-no-base", _EAGLE, without(EAGLE3, "rope_theta", "max_position_embeddings")),
    Published("eagle3-no-head", _HEADLESS, EAGLE3 | {"draft_vocab_size": None}),
    Published(
        "eagle3-five-taps", _EAGLE | {"fc.weight": (d.HIDDEN, 5 * d.HIDDEN)}, EAGLE3 | eagle_ids([1, 3, 5, 7, 9])
    ),
    Published("eagle3-two-layers", _later_layer(_NUMBERED), EAGLE3 | {"num_hidden_layers": 2}),
    Published("eagle3-last-layer-only", _EAGLE, EAGLE3_WITH_NO_TAPS | _LAST_LAYER_ONLY),
    Published("eagle3-window", _EAGLE, EAGLE3 | _EAGLE_WINDOW),
    Published("eagle3-qwen3-window", _shapes("eagle3-qwen3"), _QWEN3_EAGLE | _EAGLE_WINDOW, _VLLM),
    Published("eagle3-tap-norms", _shapes("eagle3-tap-norms"), EAGLE3 | {"fc_norm": True}),
    Published("eagle3.1", _shapes("eagle3-tap-norms"), EAGLE3 | {"fc_norm": True, "norm_output": True}),
    Published("eagle3-aux-norms", _EAGLE | _AUX_NORMS, EAGLE3 | {"use_aux_norm": True}, _SGLANG),
    Published(
        "eagle3-nested-flag",
        _shapes("eagle3-input-norm"),
        EAGLE3 | {"eagle_config": {"eagle_aux_hidden_state_layer_ids": d.TAPS, "norm_before_fc": True}},
    ),
]

# For each family of resources/drafter-classes.json that we write configs for: its tensors and a config.
BY_FAMILY = {
    "dflash": (_FLASH, DFLASH),
    "domino": (_shapes("domino"), DOMINO),
    "dflash2": (_shapes("dflash2"), DFLASH2),
    "dspark": (_shapes("dspark"), DSPARK),
    "eagle3": (_EAGLE, EAGLE3),
}
