"""Exports the tiny drafters, and checks what vLLM or SGLang makes of the result."""

from pathlib import Path
from typing import Any

import drafters
from drafters import Drafter
from harness import Probe, cli, cli_json, set_options

CLASSES = {
    "vllm": {
        "dflash": {"DFlashQwen3ForCausalLM"},
        "dflash2": {"DFlash2Qwen3ForCausalLM"},
        "dspark": {"Qwen3DSparkForCausalLM"},
        "eagle3": {"Eagle3LlamaForCausalLM", "Eagle3Qwen3ForCausalLM"},
    },
    "sglang": {
        "dflash": {"DFlashDraftModel"},
        "dflash2": {"DFlash2DraftModel"},
        "dspark": {"Qwen3DSparkModel", "DSparkDraftModel"},
        "domino": {"DFlashDraftModel"},
        "eagle3": {"LlamaForCausalLMEagle3"},
    },
}

# Filled in from the target after loading, or unused without a mask_embedding.pt.
BORROWED = {"model.embed_tokens.weight", "lm_head.weight", "model.mask_embedding"}


def export(drafter: Drafter, folder: Path, target: Path, *options: str) -> Path:
    """Writes the drafter's weights into `folder`, and our config.json beside them."""
    drafters.write_weights(drafter.shapes, folder)
    cli("export", folder, "-o", folder / "config.json", "--target", target, *set_options(drafter.unproven), *options)
    return folder


def launch_step(folder: Path, target: Path, engine: str) -> dict[str, Any]:
    """Our command for a folder that holds a config: `arguments` and `environment`."""
    (step,) = cli_json("launch", folder, "--target", target, "--engine", engine)["steps"]
    return {"arguments": step["arguments"], "environment": step["environment"]}


def expected_values(drafter: Drafter) -> dict[str, Any]:
    values = {
        # Probes report the layers whose input is captured, and the output of layer t is the input of t + 1.
        "captured_inputs": [tap + 1 for tap in drafters.TAPS],
        "rope_theta": drafters.ROPE_THETA,
        "rms_norm_eps": drafters.EPSILON,
    }
    if drafter.kind == "eagle3":
        return values | {"draft_vocab_size": drafter.draft_vocab_size}
    if drafter.kind == "dflash2":
        values["selector_top_k"] = drafters.TOP_K
    return values | {
        "block_size": drafters.BLOCK,
        "proposals": drafter.proposals,
        "mask_token_id": drafters.MASK,
        "windows": drafter.windows,
        "causal": drafter.causal,
    }


def assert_serves(drafter: Drafter, folder: Path, target: Path, engine: str, probe: Probe) -> None:
    seen = probe.call("launch", **launch_step(folder, target, engine))

    expected = expected_values(drafter) | {"target": str(target), "rotary_dim": drafters.HEAD_DIM}
    if drafter.kind == "domino":
        expected["shift_label"] = drafter.settings["shift_label"]
    if engine == "vllm":
        expected["draft_vocab_size"] = drafter.draft_vocab_size
        if drafter.kind == "eagle3":
            expected["norm_before_residual"] = drafter.settings["norm_before_residual"]
    got = {key: seen[key] for key in expected}
    assert got == expected, {key: (got[key], "should be", expected[key]) for key in got if got[key] != expected[key]}
    assert seen["class"] in CLASSES[engine][drafter.kind], seen["class"]
    assert set(seen["unset"]) <= BORROWED, f"parameters without a tensor: {seen['unset']}"
    # SGLang's DFlash always embeds with the target's table.
    assert set(seen["dropped"]) <= ({"embed_tokens.weight"} if engine == "sglang" else set()), seen["dropped"]
