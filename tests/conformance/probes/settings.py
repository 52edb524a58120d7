"""Reads back everything that a built model was configured with, without knowing its class."""

from typing import Any

import torch


def _is_setting(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_setting, value))
    return value is None or isinstance(value, bool | int | float | str)


def settings_of(model: Any) -> dict[str, Any]:
    """Each module's class and plain attributes, each parameter's shape, and a sum of each RoPE table."""
    seen: dict[str, Any] = {}
    for path, module in model.named_modules():
        seen[path] = type(module).__name__
        for name, value in vars(module).items():
            if _is_setting(value) and not name.startswith("_"):
                seen[f"{path}:{name}"] = value
            elif name == "attn_type":
                seen[f"{path}:{name}"] = str(value)
            elif name == "_residual_norm":
                seen[f"{path}:{name}"] = value.__name__
        if isinstance(table := getattr(module, "cos_sin_cache", None), torch.Tensor):
            seen[f"{path}:table"] = table[:64].double().sum().item()
    return seen | {f"{name}:shape": list(value.shape) for name, value in model.named_parameters()}


def parameter_shapes(model: Any) -> dict[str, list[int]]:
    return {name: list(value.shape) for name, value in model.named_parameters()}
