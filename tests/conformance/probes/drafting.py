"""Drafts with z-lab's own modules and generation loop."""

import time
from typing import Any

import torch
from dflash import model as reference
from recordings import Recording
from transformers import AutoModelForCausalLM, Qwen3Config


def save_and_draft(
    folder: str, architecture: str, config: dict[str, Any], recording: str, blocks: list[list[int]]
) -> dict[str, Any]:
    """Saves a random drafter, and runs it on each block, given as a text and an anchor."""
    model = getattr(reference, architecture)(Qwen3Config(**config)).eval().requires_grad_(False)
    torch.manual_seed(0)
    for name, parameter in model.named_parameters():
        spread = 0.05 if "kernel_projection" in name else 0.15
        parameter.copy_(torch.randn_like(parameter).mul(spread).add("norm" in name).bfloat16())
    model.save_pretrained(folder)

    recorded = Recording(recording)
    scale = config["dflash_config"].get("input_embedding_scale", 1)
    logits, proposals = [], []
    for index, anchor in blocks:
        text = recorded.texts[index]
        inputs = torch.tensor([text.tokens[anchor], *[model.mask_token_id] * (model.block_size - 1)])
        states = model(
            position_ids=torch.arange(anchor + model.block_size)[None],
            noise_embedding=recorded.embedding[inputs][None] * scale,
            target_hidden=torch.cat([text.outputs[layer][:anchor] for layer in model.target_layer_ids], 1)[None],
        )[:, 0 if config.get("sample_from_anchor") else 1 :]
        scores = model.compute_logits(states, lambda rows: rows @ recorded.head.T)
        selector = getattr(model, "candidate_selector", None)
        logits += scores[0].tolist()
        proposals += (selector.select(states, scores, inputs[:1], 0)[0] if selector else scores.argmax(-1))[0].tolist()
    return {"logits": logits, "proposals": proposals}


def generate(target: str, drafter: str, recording: str, tokens: int) -> dict[str, Any]:
    """Runs the loop on the prompts of a recording. The time leaves out loading."""
    reference._cuda_time = time.perf_counter  # It would wait for a GPU.
    model = AutoModelForCausalLM.from_pretrained(target, dtype=torch.float32).eval()
    draft = reference.DFlashDraftModel.from_pretrained(drafter, dtype=torch.float32).eval()
    prompts = [text.tokens[None, : text.prompt_length] for text in Recording(recording).texts]
    start, steps = time.perf_counter(), []
    for prompt in prompts:
        ends = [model.generation_config.eos_token_id]
        steps += reference.dflash_generate(draft, model, prompt, tokens, ends, return_stats=True).acceptance_lengths
    return {"tokens_per_step": sum(steps) / len(steps), "seconds": time.perf_counter() - start}


def time_blocks(config: dict[str, Any], blocks: int) -> float:
    """The seconds that BF16 takes to draft these blocks after one token of context, the head included."""
    with torch.device("meta"):
        model = reference.DFlashDraftModel(Qwen3Config(**config)).bfloat16().eval().requires_grad_(False)
    model.to_empty(device="cpu")
    for tensor in (*model.parameters(), *model.buffers()):
        tensor.zero_()
    width, size = config["hidden_size"], model.block_size
    head = torch.empty(config["vocab_size"], width, dtype=torch.bfloat16).zero_()
    start = time.perf_counter()
    states = model(
        position_ids=torch.arange(1 + size).expand(blocks, -1),
        noise_embedding=torch.zeros(blocks, size, width, dtype=torch.bfloat16),
        target_hidden=torch.zeros(blocks, 1, model.fc.in_features, dtype=torch.bfloat16),
    )
    torch.nn.functional.linear(states[:, 1:].reshape(-1, width), head).argmax(-1)
    return time.perf_counter() - start
