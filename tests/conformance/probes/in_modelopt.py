"""Saves a drafter as ModelOpt's trainer does."""

from typing import Any

import modelopt.torch.opt as mto
import modelopt.torch.speculative as mtsp
import torch
import transformers


def save(target: str, folder: str, settings: dict[str, Any]) -> None:
    mto.enable_huggingface_checkpointing()
    config = transformers.AutoConfig.from_pretrained(target)
    model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    mtsp.convert(model, [("dflash", settings)])
    model.save_pretrained(folder)
