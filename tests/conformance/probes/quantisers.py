"""Quantises a tiny model with each format's own writer. Each function imports only what its environment has."""

import copy
import os
from typing import Any

VOCABULARY = 512


def write_model(folder: str) -> None:
    """A Qwen3 in which no size can be mistaken for another, with the tokenizer that calibration needs."""
    import tokenizers
    import torch
    import transformers

    torch.manual_seed(0)
    config = transformers.Qwen3Config(
        vocab_size=VOCABULARY,
        hidden_size=256,
        intermediate_size=640,
        num_hidden_layers=2,
        num_attention_heads=6,
        num_key_value_heads=2,
        head_dim=64,
        max_position_embeddings=1024,
        eos_token_id=1,
    )
    transformers.Qwen3ForCausalLM(config).to(torch.bfloat16).save_pretrained(folder)
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({f"w{n}": n for n in range(VOCABULARY)}, "w0"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=words, eos_token="w1", pad_token="w2").save_pretrained(folder)


def _load(source: str, **options: Any) -> Any:
    import transformers

    return transformers.AutoModelForCausalLM.from_pretrained(source, **options)


def _samples() -> list[list[int]]:
    return [[(7 * row + 13 * column) % VOCABULARY for column in range(128)] for row in range(4)]


def logits(folder: str) -> list[float]:
    """What transformers computes from the folder, which it must load with no weight left over or missing."""
    import torch

    model, report = _load(folder, output_loading_info=True, device_map="cpu")
    faults = {key: sorted(names) for key, names in report.items() if names}
    assert not faults, faults
    with torch.no_grad():
        return list(model(torch.tensor([_samples()[0][:8]])).logits[0, -1].float().tolist())


def llmcompressor(source: str, folder: str, scheme: str, ignore: list[str]) -> None:
    import datasets
    from llmcompressor import oneshot
    from llmcompressor.modifiers.quantization import QuantizationModifier

    model = _load(source)
    data = datasets.Dataset.from_dict({"input_ids": _samples(), "attention_mask": [[1] * 128] * 4})
    needs_data = {"dataset": data, "num_calibration_samples": 4} if scheme in ("FP8", "NVFP4") else {}
    oneshot(model=model, recipe=QuantizationModifier(targets="Linear", scheme=scheme, ignore=ignore), **needs_data)
    model.save_pretrained(folder, save_compressed=True)


def bitsandbytes(source: str, folder: str, **options: Any) -> None:
    import transformers

    _load(source, quantization_config=transformers.BitsAndBytesConfig(**options), device_map="cpu").save_pretrained(
        folder
    )


def peft(source: str, folder: str, **options: Any) -> None:
    from peft import LoraConfig, get_peft_model

    get_peft_model(_load(source), LoraConfig(**options)).save_pretrained(folder)


def gptqmodel(source: str, folder: str, **options: Any) -> None:
    os.environ["GPTQMODEL_CPU_WORKERS"] = "2"  # On two cores, its default is too few for its own loader.
    from gptqmodel import GPTQModel, QuantizeConfig

    model = GPTQModel.load(source, QuantizeConfig(device="cpu", offload_to_disk=False, **options))
    model.quantize([{"input_ids": row, "attention_mask": [1] * len(row)} for row in _samples()])
    model.save(folder)


def autoawq(source: str, folder: str, **options: Any) -> None:
    import transformers
    from awq import AutoAWQForCausalLM

    model = AutoAWQForCausalLM.from_pretrained(source, device_map="cpu")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=f"{source}/tokenizer.json")
    model.quantize(tokenizer, quant_config=options, calib_data=_samples(), max_calib_seq_len=128)
    model.save_quantized(folder)


def modelopt(source: str, folder: str, recipe: str) -> None:
    import torch
    from modelopt.torch import quantization
    from modelopt.torch.export import export_hf_checkpoint

    settings = copy.deepcopy(getattr(quantization, recipe))
    model = quantization.quantize(_load(source), settings, lambda each: each(torch.tensor(_samples())))
    export_hf_checkpoint(model, export_dir=folder)


def mlx(source: str, folder: str, **options: Any) -> None:
    from mlx_lm import convert

    convert(source, folder, quantize=True, **options)


def mlx_logits(folder: str) -> list[float]:
    from mlx import core
    from mlx_lm import load

    model = load(folder)[0]
    return list(model(core.array([_samples()[0][:8]]))[0, -1].astype(core.float32).tolist())
