"""Reads a config with transformers 4 or 5."""

from typing import Any

import transformers


def parse(folder: str) -> dict[str, Any]:
    config = transformers.AutoConfig.from_pretrained(folder)
    is_old = transformers.__version__.startswith("4.")
    rope_theta = config.rope_theta if is_old else config.rope_parameters["rope_theta"]
    return {**config.to_dict(), "rope_theta": rope_theta, "version": transformers.__version__}
