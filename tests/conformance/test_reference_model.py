"""A drafter saved by z-lab's own classes loses its config, and must come back the same from our export."""

import drafters
import pytest
from drafters import BY_NAME
from exports import export, launch_step
from harness import cli, set_options

ARCHITECTURES = {"dflash": "DFlashDraftModel", "dflash2": "DFlash2DraftModel"}
NAMES = ["dflash-full", "dflash-mixed", "dflash-bias", "dflash2"]


def training_config(drafter):
    values = drafter.unproven
    nested = {key: values.pop(key) for key in ("block_size", "mask_token_id", "target_layer_ids")}
    if drafter.kind == "dflash2":
        nested["selector_top_k"] = values.pop("selector_top_k")
        nested |= {"conv_kernel_size": drafters.KERNEL, "conv_group_size": drafters.GROUP}
        nested |= {"selector_rank": drafters.RANK}
    return values | {
        "hidden_size": drafters.HIDDEN,
        "intermediate_size": drafters.INTERMEDIATE,
        "num_hidden_layers": drafters.LAYERS,
        "num_attention_heads": drafters.HEADS,
        "num_key_value_heads": drafters.KV_HEADS,
        "head_dim": drafters.HEAD_DIM,
        "vocab_size": drafters.VOCAB,
        "num_target_layers": drafters.TARGET_LAYERS,
        "max_position_embeddings": drafters.CONTEXT,
        "attention_bias": "layers.0.self_attn.q_proj.bias" in drafter.shapes,
        "use_sliding_window": "sliding_window" in values,
        "dflash_config": nested,
    }


@pytest.fixture
def save(tmp_path, probe):
    def call(drafter):
        architecture = ARCHITECTURES[drafter.kind]
        saved = probe("dflash").call(
            "save", folder=tmp_path, architecture=architecture, config=training_config(drafter)
        )
        (tmp_path / "config.json").unlink()
        return saved

    return call


@pytest.fixture
def reload(tmp_path, probe):
    def call(*options):
        cli("export", tmp_path, "-o", tmp_path / "config.json", *options)
        loaded = probe("dflash").call("load", folder=tmp_path)
        assert loaded.pop("problems") == {}
        return loaded

    return call


@pytest.mark.parametrize("name", NAMES)
def test_same_output_once_the_unproven_values_are_set(name, save, reload, target):
    saved = save(BY_NAME[name])
    assert reload("--target", target / "config.json", *set_options(BY_NAME[name].unproven)) == saved


def test_same_output_with_no_target(save, reload):
    drafter = BY_NAME["dflash-mixed"]
    from_target = {
        "vocab_size": drafters.VOCAB,
        "num_target_layers": drafters.TARGET_LAYERS,
        "max_position_embeddings": drafters.CONTEXT,
    }
    saved = save(drafter)
    assert reload(*set_options(drafter.unproven | from_target)) == saved


@pytest.mark.parametrize("name", NAMES)
def test_guesses_load_every_weight_but_change_the_output(name, save, reload, target):
    saved = save(BY_NAME[name])
    # The block and the mask are set so that both runs get the same input.
    known = set_options({"block_size": drafters.BLOCK, "mask_token_id": drafters.MASK})
    assert reload("--target", target / "config.json", *known)["output"] != saved["output"]


@pytest.mark.parametrize(
    "wrong", [{"rope_theta": 1000000}, {"sliding_window": 2 * drafters.WINDOW}, {"is_causal": False}], ids=str
)
def test_one_wrong_value_shows_in_the_output(wrong, save, reload, target):
    drafter = BY_NAME["dflash-mixed"]
    saved = save(drafter)
    assert reload("--target", target, *set_options(drafter.unproven | wrong))["output"] != saved["output"]


def test_launch_command_parses(tmp_path, target, probe):
    export(BY_NAME["dflash-mixed"], tmp_path, target)
    parsed = probe("dflash").call("parse_command", arguments=launch_step(tmp_path, target, "transformers")["arguments"])
    expected = {"backend": "transformers", "model": str(target), "draft": str(tmp_path), "block_size": drafters.BLOCK}
    assert {key: parsed[key] for key in expected} == expected
