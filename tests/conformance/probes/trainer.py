"""trainer.py RECORDING SETTINGS FOLDER: trains z-lab's DFlash module, with full layers, on a recording's answers."""

import json
import sys
from typing import Any

import torch
from dflash.model import DFlashDraftModel
from recordings import Recording, Text
from transformers import Qwen3Config

STEPS, TEXTS_A_STEP, ANCHORS = 700, 2, 20


def new_drafter(recording: Recording, settings: dict[str, Any]) -> Any:
    vocabulary, width = recording.embedding.shape
    config = Qwen3Config(
        architectures=["DFlashDraftModel"],
        vocab_size=vocabulary,
        hidden_size=width,
        intermediate_size=512,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=64,
        num_hidden_layers=len(settings["layer_types"]),
        num_target_layers=len(recording.texts[0].outputs),
        rms_norm_eps=1e-5,
        rope_theta=settings["rope_theta"],
        dflash_config={key: settings[key] for key in ("target_layer_ids", "mask_token_id", "block_size")},
    )
    drafter = DFlashDraftModel(config)
    # The head's rows are long, so states of the usual size would start with very sharp, wrong proposals.
    drafter.norm.weight.data.fill_(0.2)
    return drafter


def loss_on(drafter: Any, recording: Recording, text: Text, known: torch.Tensor) -> torch.Tensor:
    """Drafts several blocks of the text in one pass, scoring only the `known` tokens."""
    length, size = len(text.tokens), drafter.block_size
    anchors = torch.randint(text.prompt_length, length - 1, (ANCHORS, 1))
    positions = anchors + torch.arange(size)
    inputs = torch.where(positions == anchors, text.tokens[anchors], drafter.mask_token_id)
    sees_context = (torch.arange(length) < anchors).repeat_interleave(size, 0)
    sees_block = torch.block_diag(*torch.ones(ANCHORS, size, size)).bool()
    states = drafter(
        position_ids=torch.cat([torch.arange(length), positions.flatten()])[None],
        attention_mask=torch.cat([sees_context, sees_block], 1)[None, None],
        noise_embedding=recording.embedding[inputs.flatten()][None],
        target_hidden=torch.cat([text.outputs[layer] for layer in drafter.target_layer_ids], 1)[None],
    ).view(ANCHORS, size, -1)
    counts = (positions > anchors) & (positions < length)
    wanted = torch.searchsorted(known, text.tokens[positions[counts]])
    rivals = torch.cat([known, torch.randint(len(recording.head), (512,))])
    losses = torch.nn.functional.cross_entropy(states[counts] @ recording.head[rivals].T, wanted, reduction="none")
    return (losses / (positions - anchors)[counts]).mean()


def main() -> None:
    torch.manual_seed(0)
    recording = Recording(sys.argv[1])
    drafter = new_drafter(recording, json.loads(sys.argv[2]))
    texts = [text for text in recording.texts if len(text.tokens) > text.prompt_length + 1]
    known = torch.cat([text.tokens[text.prompt_length :] for text in texts]).unique()
    optimiser = torch.optim.AdamW(drafter.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        for index in torch.randint(len(texts), (TEXTS_A_STEP,)):
            loss_on(drafter, recording, texts[index], known).backward()
        torch.nn.utils.clip_grad_norm_(drafter.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    drafter.to(torch.bfloat16).save_pretrained(sys.argv[3])


if __name__ == "__main__":
    main()
