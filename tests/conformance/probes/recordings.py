"""Reads a recording with the safetensors library."""

from typing import NamedTuple

import torch
from safetensors.torch import load_file


class Text(NamedTuple):
    tokens: torch.Tensor
    prompt_length: int
    # A matrix for each layer.
    outputs: list[torch.Tensor]


class Recording:
    def __init__(self, path: str) -> None:
        tensors = load_file(path)
        lengths = tensors["text_lengths"].tolist()
        count = sum(name.startswith("outputs.") and not name.endswith(".row_sums") for name in tensors)
        layers = [tensors[f"outputs.{layer}"].float().split(lengths) for layer in range(count)]
        parts = zip(tensors["tokens"].split(lengths), tensors["prompt_lengths"].tolist(), *layers, strict=True)
        self.texts = [Text(tokens, prompt_length, outputs) for tokens, prompt_length, *outputs in parts]
        self.embedding = tensors["embedding"].float()
        self.head = tensors.get("head", tensors["embedding"]).float()
