"""`measure` against z-lab's modules and generation loop, and the recovered config in a real llama-server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import llamacpp
import pytest
import tinytargets
import torch
import trained
from harness import cli, cli_json
from probes.recordings import Recording

S, F = "sliding_attention", "full_attention"
SELECTOR = {"conv_kernel_size": 3, "conv_group_size": 8, "selector_rank": 12, "selector_top_k": 5}
YARN = {"rope_type": "yarn", "factor": 8.0, "original_max_position_embeddings": 50}
LLAMA3 = YARN | {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
SCALES = {"input_embedding_scale": 2.0, "output_multiplier": 0.5, "final_logit_softcapping": 3.0}
# The class, the top-level keys, and the keys of dflash_config.
DRAFTERS = {
    "full": ("DFlashDraftModel", {}, {}),
    "sliding": ("DFlashDraftModel", {"layer_types": [S, S, F]}, {}),
    "sliding-last": ("DFlashDraftModel", {"layer_types": [F, S, S]}, {}),
    "narrow-window": ("DFlashDraftModel", {"layer_types": [S, S, S], "is_causal": False, "sliding_window": 3}, {}),
    "causal": ("DFlashDraftModel", {"is_causal": True, "attention_bias": True}, {}),
    "from-anchor": ("DFlashDraftModel", {"sample_from_anchor": True}, {}),
    "yarn": ("DFlashDraftModel", {"rope_scaling": YARN}, {}),
    "llama3": ("DFlashDraftModel", {"rope_scaling": LLAMA3}, {}),
    "dflash2": ("DFlash2DraftModel", {"layer_types": [S, S, S], "is_causal": False}, SELECTOR),
    "dflash2-scaled": ("DFlash2DraftModel", {"layer_types": [S, F, S], "is_causal": True}, SELECTOR | SCALES),
}
BLOCKS = [[0, 1], [1, 7], [1, 40], [2, 23]]


@pytest.fixture(scope="module")
def tiny_recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    tinytargets.write(folder / "target", "qwen3")
    cli("record", folder / "target", "-o", folder / "r.safetensors", "--python", sys.executable, "--tokens", "4")
    return folder / "r.safetensors"


@pytest.fixture(scope="module")
def made():
    return trained.prepare()


@pytest.mark.parametrize(("arithmetic", "tolerance"), [("fp32", 1e-4), ("bf16", 0.05)])
@pytest.mark.parametrize("name", DRAFTERS)
def test_logits_equal_those_of_z_labs_modules(name, arithmetic, tolerance, tiny_recording, probe, tmp_path):
    if arithmetic == "bf16" and "avx512bw" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("oneDNN has no BF16 for this processor")
    architecture, keys, nested = DRAFTERS[name]
    nested = {"target_layer_ids": [0, 2, 3], "mask_token_id": 270, "block_size": 6} | nested
    keys = {"layer_types": [F] * 3, "sliding_window": 10, "rope_theta": 500, "rms_norm_eps": 1e-5} | keys
    config = tinytargets.SIZES | {"num_hidden_layers": 3, "num_target_layers": 4, "use_sliding_window": True} | keys
    theirs = probe("dflash", "drafting").call(
        "save_and_draft",
        folder=tmp_path,
        architecture=architecture,
        config=config | {"dflash_config": nested},
        recording=tiny_recording,
        blocks=BLOCKS,
    )
    request = {"drafter": str(tmp_path), "recording": str(tiny_recording), "settings": keys | nested, "blocks": BLOCKS}
    program = Path(os.environ["SHAPEWRIGHT_CLI"]).with_name("shapewright-bench-drafting")
    environment = os.environ | {"SHAPEWRIGHT_ARITHMETIC": arithmetic}
    ours = json.loads(subprocess.check_output([program, "logits", json.dumps(request)], env=environment))

    expected = torch.tensor(theirs["logits"])
    assert (torch.tensor(ours["logits"]) - expected).norm() / expected.norm() < tolerance
    if arithmetic == "fp32":
        assert ours["proposals"] == theirs["proposals"]
        # The same drafter is measured from its config.json, with nothing set by hand.
        acceptance = cli_json("measure", tmp_path, "--recording", tiny_recording)["acceptance"]
        assert len(acceptance["by_position"]) == len(expected) // len(BLOCKS)


def test_tokens_a_step_are_those_of_z_labs_loop(made, probe):
    theirs = probe("dflash", "drafting").call(
        "generate", target=made.target, drafter=made.drafter, recording=made.short_recording, tokens=trained.TOKENS
    )
    ours = cli_json("measure", made.drafter, "--recording", made.short_recording)["acceptance"]["tokens_per_step"]
    print(f"tokens a step: ours {ours:.3f}, z-lab's loop {theirs['tokens_per_step']:.3f}")
    assert ours > 1.2
    assert ours == pytest.approx(theirs["tokens_per_step"], rel=0.05)


def test_llama_server_accepts_more_with_the_recovered_config(made, tmp_path):
    weights = shutil.copy(made.drafter / "model.safetensors", tmp_path / "lone.safetensors")
    cli("export", weights, "--target", made.target, "--bundle", tmp_path / "guessed", "--set", "mask_token_id=0")
    search = [
        "export",
        weights,
        "--recording",
        made.recording,
        "--search",
        "--bundle",
        tmp_path / "recovered",
        "--json",
    ]
    config = json.loads(subprocess.check_output([os.environ["SHAPEWRIGHT_CLI"], *search]))["config"]
    assert config["dflash_config"]["target_layer_ids"][-1] == trained.SETTINGS["target_layer_ids"][-1]
    assert config["rope_theta"] == trained.SETTINGS["rope_theta"]

    llamacpp.convert(
        ["python", "convert_hf_to_gguf.py", str(made.target), "--outtype", "f16", "--outfile", "target.gguf"], tmp_path
    )
    prompts = [text.tokens[: text.prompt_length].tolist() for text in Recording(made.short_recording).texts[:4]]
    served = {}
    for name in ("guessed", "recovered"):
        convert, serve = cli_json("launch", tmp_path / name, "--target", made.target, "--engine", "llama.cpp")["steps"]
        llamacpp.convert(convert["arguments"], tmp_path)
        with llamacpp.serving(serve["arguments"], tmp_path) as port:
            served[name] = llamacpp.tokens_per_step(port, prompts, 48)
    print(f"tokens a step in llama-server: {served}")
    assert served["recovered"] > 1.05 * served["guessed"]
