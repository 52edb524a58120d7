"""A checkpoint in each trainer's layout, taken by one command to vLLM's loader."""

import shutil

import drafters
import pytest
import torch
from drafters import BLOCK, LAYERS, MASK, TAPS, WINDOW
from exports import BORROWED, launch_step
from harness import cli
from safetensors.torch import load_file

RECORDED = {"target_layer_ids": TAPS, "block_size": BLOCK, "mask_token_id": MASK}


def weights_in(folder):
    return drafters.write_weights(drafters.BY_NAME["dflash-full"].shapes, folder) / "model.safetensors"


def served(path, target, tmp_path, probe, *options):
    cli("export", path, "--bundle", tmp_path / "bundle", *options)
    seen = probe("vllm").call("launch", **launch_step(tmp_path / "bundle", target, "vllm"))
    assert set(seen["unset"]) <= BORROWED and seen["dropped"] == []
    assert (seen["block_size"], seen["mask_token_id"]) == (BLOCK, MASK)
    return seen


def test_specforge(tmp_path, target, probe):
    """As specforge/training/controller.py saves it; the package on PyPI needs a GPU stack."""
    weights = load_file(weights_in(tmp_path / "scratch"))
    optimizer = torch.optim.AdamW([torch.nn.Parameter(torch.ones(2))])
    state = {f"dflash_{key}": tuple(value) if isinstance(value, list) else value for key, value in RECORDED.items()}
    state |= {"strategy": "dflash", "global_step": 9, "dflash_draft_num_hidden_layers": LAYERS}
    state |= {
        "draft_state_dict": weights,
        "replicated_optimizer_state": optimizer.state_dict() | {"fp32": [torch.ones(2)]},
    }
    (tmp_path / "run" / "a-step9").mkdir(parents=True)
    (tmp_path / "run" / "a-latest").symlink_to("a-step9")
    torch.save(state, tmp_path / "run" / "a-step9" / "training_state.pt")
    torch.save({"rng": torch.get_rng_state()}, tmp_path / "run" / "a-step9" / "training_state_rank0.pt")
    seen = served(tmp_path / "run", target, tmp_path, probe, "--target", target)
    assert seen["captured_inputs"] == [tap + 1 for tap in TAPS]


def test_nemo(tmp_path, target, probe):
    """As nemo_automodel/recipes/llm/train_dflash.py saves it."""
    step = tmp_path / "run" / "epoch_0_step_9"
    weights = weights_in(step / "model" / "consolidated")
    shutil.copy(weights, step / "model" / "shard-00001-model-00001-of-00001.safetensors")
    torch.save(RECORDED | {"global_step": 9, "epoch": 0}, step / "dflash_meta.pt")
    (tmp_path / "run" / "LATEST").symlink_to(step.name)
    seen = served(tmp_path / "run", target, tmp_path, probe, "--target", target)
    assert seen["captured_inputs"] == [tap + 1 for tap in TAPS]


@pytest.mark.parametrize("record", ["run.yaml", "train_command.txt"])
def test_speculators(record, tmp_path, target, probe):
    """The library writes the records. Its config.json is left out, so that only they can give the values."""
    options = ["--speculator-type", "dflash", "--verifier-name-or-path", target, "--block-size", str(BLOCK)]
    options += ["--mask-token-id", str(MASK), "--sliding-window", str(WINDOW)]
    options += ["--target-layer-ids", *(str(tap + 1) for tap in TAPS)]
    probe("speculators").call("write_record", options=options, folder=tmp_path / "run")
    weights_in(tmp_path / "run" / "0")
    (tmp_path / "run" / "checkpoint_best").symlink_to("0")
    if record == "train_command.txt":
        (tmp_path / "run" / "run.yaml").unlink()
        shutil.copy(tmp_path / "run" / record, tmp_path / "run" / "0")
    seen = served(tmp_path / "run", target, tmp_path, probe, "--target", target)
    assert (seen["captured_inputs"], seen["windows"]) == ([tap + 1 for tap in TAPS], [WINDOW] * LAYERS)


@pytest.mark.parametrize("taps", [TAPS, None], ids=["chosen taps", "default taps"])
def test_modelopt(taps, tmp_path, target, probe):
    """The library makes and saves the whole checkpoint, whose config.json is the target's."""
    sizes = {"num_hidden_layers": 3, "num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 64}
    sizes |= {"intermediate_size": 192} | ({"target_layer_ids": taps} if taps else {})
    settings = {"dflash_block_size": BLOCK, "dflash_mask_token_id": MASK, "dflash_swa_window_size": WINDOW}
    settings["dflash_architecture_config"] = sizes
    probe("modelopt").call("save", target=target, folder=tmp_path / "checkpoint-9", settings=settings)
    seen = served(tmp_path / "checkpoint-9", target, tmp_path, probe)
    assert seen["captured_inputs"] == [tap + 1 for tap in taps or [1, 6, 11]]
    assert (seen["windows"], seen["causal"]) == ([WINDOW] * 3, [False] * 3)
    assert seen["rope_theta"] == drafters.TARGET_CONFIG["rope_theta"]
