"""Our config and our launch command, taken by vLLM and SGLang as far as a drafter with its weights loaded."""

import json
import shlex

import drafters
import pytest
from drafters import BY_NAME, DRAFTERS
from exports import assert_serves, export, launch_step
from harness import cli, cli_json, set_options

ENGINES = ["vllm", "sglang"]
SUPPORTED = [(engine, drafter) for engine in ENGINES for drafter in DRAFTERS if engine in drafter.engines]

# SGLang reads the speculators format for DSpark only. vLLM reads it with one causality for all layers of a DFlash.
IN_SPECULATORS_FORMAT = [
    (engine, drafter)
    for engine, drafter in SUPPORTED
    if drafter.kind == "dspark" or (engine == "vllm" and len(set(drafter.causal)) == 1)
]


@pytest.mark.parametrize(("engine", "drafter"), SUPPORTED, ids=str)
def test_default_export(engine, drafter, tmp_path, target, probe):
    export(drafter, tmp_path, target)
    assert_serves(drafter, tmp_path, target, engine, probe(engine))


@pytest.mark.parametrize(("engine", "drafter"), SUPPORTED, ids=str)
def test_export_for_the_engine(engine, drafter, tmp_path, target, probe):
    export(drafter, tmp_path, target, "--engine", engine)
    assert_serves(drafter, tmp_path, target, engine, probe(engine))


@pytest.mark.parametrize(("engine", "drafter"), IN_SPECULATORS_FORMAT, ids=str)
def test_speculators_format(engine, drafter, tmp_path, target, probe):
    export(drafter, tmp_path, target, "--format", "speculators")
    assert_serves(drafter, tmp_path, target, engine, probe(engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_bundle_of_a_lone_file(engine, tmp_path, target, probe):
    drafter, bundle = BY_NAME["dflash-mixed"], tmp_path / "bundle"
    weights = drafters.write_weights(drafter.shapes, tmp_path / "downloads") / "model.safetensors"
    lone = weights.rename(weights.with_name("drafter-v2.safetensors"))
    cli("export", lone, "--bundle", bundle, "--target", target, *set_options(drafter.unproven))
    assert_serves(drafter, bundle, target, engine, probe(engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_command_is_quoted_for_a_shell(engine, tmp_path, target, probe):
    drafter = BY_NAME["dflash-full"]
    folder = export(drafter, tmp_path / """it's a "drafter" $HOME""", target)
    command = cli_json("launch", folder, "--target", target, "--engine", engine)["command"]
    assert shlex.split(command.replace("\\\n", "")) == launch_step(folder, target, engine)["arguments"]
    assert_serves(drafter, folder, target, engine, probe(engine))


def drop_window_switch(config):
    del config["use_sliding_window"]


def misspell_family(config):
    config["model_type"] = "dflash"


def miscount_heads(config):
    config["head_dim"] = drafters.HIDDEN // drafters.HEADS


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("damage", [drop_window_switch, misspell_family, miscount_heads])
def test_export_repairs_a_config(engine, damage, tmp_path, target, probe):
    drafter = BY_NAME["dflash-mixed"]
    path = export(drafter, tmp_path, target) / "config.json"
    config = json.loads(path.read_text())
    damage(config)
    path.write_text(json.dumps(config))

    cli("export", tmp_path, "-o", path, "--force", "--target", target)
    assert_serves(drafter, tmp_path, target, engine, probe(engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_export_removes_partial_rotation_copied_from_the_target(engine, tmp_path, target, probe):
    drafter, copied = BY_NAME["dflash-mixed"], {"partial_rotary_factor": 0.25}
    path = export(drafter, tmp_path / "drafter", target) / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | copied))
    source = tmp_path / "target.json"
    source.write_text(json.dumps(drafters.TARGET_CONFIG | copied))

    cli("export", path.parent, "-o", path, "--force", "--target", source)
    assert_serves(drafter, path.parent, target, engine, probe(engine))
