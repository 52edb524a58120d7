"""Loads a drafter with the speculators library."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from speculators import SpeculatorModel


def load(folder: str) -> dict[str, Any]:
    model = SpeculatorModel.from_pretrained(folder)
    config = model.config
    loaded = model.state_dict()
    stored = load_file(Path(folder) / "model.safetensors")
    seen = {
        "class": type(model).__name__,
        "captured_inputs": model.target_layer_ids,
        "proposals": config.speculators_config.proposal_methods[0].speculative_tokens,
        "rope_theta": model.rotary_emb.config.rope_parameters["rope_theta"],
        "rms_norm_eps": model.norm.variance_epsilon,
        "draft_vocab_size": model.draft_vocab_size,
        "dropped": [
            name
            for name, value in stored.items()
            if name not in loaded or not torch.equal(loaded[name].to(value.dtype), value)
        ],
        "not_stored": sorted(set(loaded) - set(stored)),
    }
    if config.speculators_model_type == "eagle3":
        return seen | {"norm_before_residual": model.layers[0].norm_before_residual}
    sliding = [index in model.sliding_window_indices for index in range(len(model.layers))]
    return seen | {
        "block_size": model.block_size,
        "sample_from_anchor": config.sample_from_anchor,
        "mask_token_id": model.mask_token_id,
        "windows": [model.sliding_window if each else None for each in sliding],
        "causal": [each and not model.sliding_window_non_causal for each in sliding],
        "selector_top_k": getattr(config, "selector_top_k", None),
    }


def write_record(options: list[str], folder: str) -> None:
    """The run.yaml and the train_command.txt of a run with these options."""
    from speculators.train.config import TrainConfig

    TrainConfig.resolve(options).save(folder)
