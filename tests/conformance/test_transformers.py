"""Our configs in transformers 4 and 5, which fill in silent defaults and disagree on where the RoPE base is."""

import json

import drafters
import pytest
from drafters import BY_NAME, DRAFTERS
from exports import export
from harness import cli

VERSIONS = {"transformers4": "4.57.", "main": "5."}


@pytest.fixture(params=VERSIONS, ids=["4", "5"])
def parse(request, probe):
    def call(folder):
        config = probe(request.param, "in_transformers").call("parse", folder=folder)
        assert config["version"].startswith(VERSIONS[request.param])
        return config

    return call


@pytest.mark.parametrize("drafter", DRAFTERS, ids=str)
def test_parsed_values(drafter, parse, tmp_path, target):
    config = parse(export(drafter, tmp_path, target))

    expected = {
        "hidden_size": drafters.HIDDEN,
        "intermediate_size": drafters.INTERMEDIATE,
        "num_hidden_layers": len(drafter.windows),
        "num_attention_heads": drafters.HEADS,
        "num_key_value_heads": drafters.KV_HEADS,
        "head_dim": drafters.HEAD_DIM,
        "vocab_size": drafters.VOCAB,
        "max_position_embeddings": drafters.CONTEXT,
        "rms_norm_eps": drafters.EPSILON,
        "rope_theta": drafters.ROPE_THETA,
        "attention_bias": "layers.0.self_attn.q_proj.bias" in drafter.shapes,
        "tie_word_embeddings": False,
        "dtype": "bfloat16",
    }
    if drafter.kind == "eagle3":
        expected["eagle_aux_hidden_state_layer_ids"] = [tap + 1 for tap in drafters.TAPS]
        assert config["eagle_config"]["eagle_aux_hidden_state_layer_ids"] == drafters.TAPS
    else:
        expected["block_size"] = drafters.BLOCK
        expected["num_target_layers"] = drafters.TARGET_LAYERS
        expected["layer_types"] = drafter.unproven["layer_types"]
        expected["sliding_window"] = drafter.unproven.get("sliding_window")
        nested = config.get("dflash_config", config) if drafter.kind == "dspark" else config["dflash_config"]
        assert (nested["target_layer_ids"], nested["mask_token_id"]) == (drafters.TAPS, drafters.MASK)
    assert {key: config.get(key) for key in expected} == expected


def test_yarn_keeps_its_base(parse, tmp_path, target):
    """transformers 5 lets rope_scaling replace rope_parameters, and with it the base."""
    path = export(BY_NAME["dflash-full"], tmp_path, target) / "config.json"
    yarn = {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": drafters.CONTEXT // 4}
    config = json.loads(path.read_text())
    del config["rope_theta"]
    path.write_text(json.dumps(config | {"rope_parameters": yarn | {"rope_theta": drafters.ROPE_THETA}}))

    cli("export", tmp_path, "-o", path, "--force", "--target", target)

    config = parse(tmp_path)
    scaling = config.get("rope_scaling") if config["version"].startswith("4.") else config["rope_parameters"]
    assert config["rope_theta"] == drafters.ROPE_THETA
    assert {key: (scaling or {}).get(key) for key in yarn} == yarn
