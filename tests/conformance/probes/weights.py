"""Finds out which weights reached a model. Engines drop unknown tensors and leave missing ones without a word."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file


def load_and_compare(model: Any, folder: str) -> dict[str, list[str]]:
    """Loads `folder` through the model's own loader, and names the parameters left unset and the tensors left out."""
    stored = load_file(Path(folder) / "model.safetensors")
    names = sorted(name for name, tensor in stored.items() if tensor.is_floating_point())
    # Loaders rename and fuse tensors, so each is filled with its own number and looked for by that.
    stored |= {name: torch.full_like(stored[name], number) for number, name in enumerate(names, 1)}
    parameters = {name: value.data for name, value in model.named_parameters() if value.is_floating_point()}
    for value in parameters.values():
        value.fill_(torch.nan)

    model.load_weights(iter(stored.items()))

    arrived = {number for value in parameters.values() for number in value[~value.isnan()].unique().tolist()}
    return {
        "unset": sorted(name for name, value in parameters.items() if value.isnan().any()),
        "dropped": [name for number, name in enumerate(names, 1) if number not in arrived],
    }
