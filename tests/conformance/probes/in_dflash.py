"""Saves and loads drafters with z-lab's own model classes."""

from typing import Any

import torch
from dflash import cli
from dflash import model as reference
from transformers import Qwen3Config


def _describe(model: Any) -> dict[str, Any]:
    """Runs one block on a context longer than the window, so that RoPE, window and causality all show in the output."""
    random = torch.Generator().manual_seed(1)
    context, hidden = 100, model.config.hidden_size
    with torch.inference_mode():
        output = model.eval()(
            position_ids=torch.arange(context + model.block_size)[None],
            noise_embedding=torch.randn(1, model.block_size, hidden, generator=random).to(model.dtype),
            target_hidden=torch.randn(1, context, model.fc.in_features, generator=random).to(model.dtype),
        )
    assert output.isfinite().all()
    return {
        "output": output.float().flatten().tolist(),
        "target_layer_ids": model.target_layer_ids,
        "block_size": model.block_size,
        "mask_token_id": model.mask_token_id,
    }


def save(folder: str, architecture: str, config: dict[str, Any]) -> dict[str, Any]:
    model = getattr(reference, architecture)(Qwen3Config(**config))
    torch.manual_seed(0)
    for parameter in model.parameters():  # a fresh model's norms are all ones, which would hide a swap
        torch.nn.init.normal_(parameter, std=0.3)
    model.save_pretrained(folder)
    return _describe(model)


def load(folder: str) -> dict[str, Any]:
    architecture = Qwen3Config.from_pretrained(folder).architectures[0]
    model, report = getattr(reference, architecture).from_pretrained(folder, output_loading_info=True)
    problems = {key: sorted(map(str, names)) for key, names in report.items() if names}
    return _describe(model) | {"problems": problems}


def parse_command(arguments: list[str]) -> dict[str, Any]:
    assert arguments[0] == "dflash", arguments
    return dict(vars(cli._parser().parse_args(arguments[1:])))
