"""Small random targets with a tokenizer, saved by transformers."""

from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

SIZES = {
    "vocab_size": 272,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "max_position_embeddings": 400,
    "initializer_range": 0.2,
    "bos_token_id": 256,
    "eos_token_id": 257,
    "pad_token_id": 257,
}
HYBRID = {
    "linear_key_head_dim": 16,
    "linear_value_head_dim": 16,
    "linear_num_key_heads": 2,
    "linear_num_value_heads": 4,
    "layer_types": ["linear_attention"] * 3 + ["full_attention"],
}
VISION = {"depth": 4, "hidden_size": 32, "intermediate_size": 32, "num_heads": 2, "out_hidden_size": 64}


def _model(kind: str) -> Any:
    if kind == "qwen3.5-multimodal":
        config = transformers.Qwen3_5Config(text_config=SIZES | HYBRID, vision_config=VISION)
        return transformers.Qwen3_5ForConditionalGeneration(config)
    kinds: dict[str, Any] = {
        "qwen3": transformers.Qwen3Config(**SIZES),
        "qwen3.5": transformers.Qwen3_5TextConfig(**SIZES, **HYBRID),
        "gemma3": transformers.Gemma3TextConfig(**SIZES, sliding_window=8),
    }
    return transformers.AutoModelForCausalLM.from_config(kinds[kind])


def write(folder: Path, kind: str) -> Any:
    """Its generation config samples and punishes repeats, as published ones do."""
    torch.manual_seed(0)
    model = _model(kind).eval().requires_grad_(False)
    model.generation_config = transformers.GenerationConfig(do_sample=True, repetition_penalty=1.5, eos_token_id=257)
    model.save_pretrained(folder)
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: index for index, letter in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.add_special_tokens(["<s>", "</s>"])
    template = "{% for message in messages %}<s>{{ message.content }}</s>{% endfor %}<s>"
    wrapped = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>", chat_template=template
    )
    wrapped.save_pretrained(folder)
    return model
