"""What an engine cannot run: we must say so, and the engine must still behave as our warning assumes."""

import json

import drafters
import pytest
from drafters import BY_NAME, DRAFTERS
from exports import export, launch_step
from harness import ProbeError, cli_json, run_cli, set_options

UNSUPPORTED = [(engine, each) for engine in ("vllm", "sglang") for each in DRAFTERS if engine not in each.engines]


def objections(*arguments):
    findings = json.loads(run_cli(*arguments, "--json").stdout)["findings"]
    return [finding["message"] for finding in findings if finding["severity"] != "note"]


def borrowed_command(engine, like, folder, target):
    """We give no command for an unsupported drafter, so this takes that of its nearest supported relative."""
    relative = export(BY_NAME[like], folder.with_name("relative"), target)
    step = launch_step(relative, target, engine)
    return step | {"arguments": [word.replace(str(relative), str(folder)) for word in step["arguments"]]}


@pytest.mark.parametrize(("engine", "drafter"), UNSUPPORTED, ids=str)
def test_launch_objects(engine, drafter, tmp_path, target):
    export(drafter, tmp_path, target)
    assert not objections("launch", tmp_path, "--target", target, "--engine", drafter.engines[0])
    assert objections("launch", tmp_path, "--target", target, "--engine", engine)


@pytest.mark.parametrize("name", ["dflash-full", "dflash2", "eagle3"])
def test_launch_objects_to_the_speculators_format_in_sglang(name, tmp_path, target):
    export(BY_NAME[name], tmp_path, target, "--format", "speculators")
    assert objections("launch", tmp_path, "--target", target, "--engine", "sglang")


def test_export_objects_to_mixed_layers_in_the_speculators_format_for_vllm(tmp_path, target):
    drafter = BY_NAME["dflash-mixed"]
    drafters.write_weights(drafter.shapes, tmp_path)
    options = ["--target", target, "--format", "speculators", "--engine", "vllm", *set_options(drafter.unproven)]
    assert objections("export", tmp_path, "-o", tmp_path / "config.json", *options)


def test_export_objects_to_a_logit_scale_in_the_speculators_format_for_vllm(tmp_path, target):
    drafter = BY_NAME["dflash2"]
    drafters.write_weights(drafter.shapes, tmp_path)
    options = ["--target", target, "--format", "speculators", "--engine", "vllm", *set_options(drafter.unproven)]
    assert objections("export", tmp_path, "-o", tmp_path / "config.json", *options, "--set", "output_multiplier=0.25")


def test_export_mentions_midlayer_names_in_the_speculators_format(tmp_path, target):
    drafter = BY_NAME["eagle3"]
    drafters.write_weights(drafter.shapes, tmp_path)
    options = ["--target", target, "--format", "speculators", *set_options(drafter.unproven)]
    findings = cli_json("export", tmp_path, "-o", tmp_path / "config.json", *options)["findings"]
    assert any("midlayer" in finding["message"] for finding in findings)


@pytest.mark.parametrize(
    ("engine", "name", "like", "form", "error"),
    [
        ("vllm", "domino", "dflash-full", [], "no module or parameter named '(embed_proj|prefix_gru)"),
        ("vllm", "dspark-gated", "dspark", [], "no module or parameter named 'markov_head"),
        ("sglang", "dspark-small-vocab", "dspark", [], "Attempted to load weight"),
        ("sglang", "dflash-full", "dflash-full", ["--format", "speculators"], "model_type"),
    ],
    ids=["vllm-domino", "vllm-dspark-gated", "sglang-dspark-small-vocab", "sglang-speculators-format"],
)
def test_engine_stops(engine, name, like, form, error, tmp_path, target, probe):
    folder = export(BY_NAME[name], tmp_path / "drafter", target, *form)
    with pytest.raises(ProbeError, match=error):
        probe(engine).call("launch", **borrowed_command(engine, like, folder, target))


def test_sglang_drops_a_smaller_head_silently(tmp_path, target, probe):
    folder = export(BY_NAME["dflash-small-vocab"], tmp_path / "drafter", target)
    seen = probe("sglang").call("launch", **borrowed_command("sglang", "dflash-full", folder, target))
    assert "lm_head.weight" in seen["dropped"]


def test_vllm_gives_mixed_layers_in_the_speculators_format_one_causality(tmp_path, target, probe):
    folder = export(BY_NAME["dflash-mixed"], tmp_path / "drafter", target, "--format", "speculators")
    seen = probe("vllm").call("launch", **borrowed_command("vllm", "dflash-full", folder, target))
    assert seen["windows"] == [drafters.WINDOW, None]
    assert seen["causal"] in ([True, True], [False, False])


@pytest.mark.parametrize(
    ("form", "scale"), [([], 0.25), (["--format", "speculators"], 1)], ids=["default", "speculators"]
)
def test_vllm_keeps_a_logit_scale_only_in_the_default_format(form, scale, tmp_path, target, probe):
    folder = export(BY_NAME["dflash2"], tmp_path / "drafter", target, "--set", "output_multiplier=0.25", *form)
    seen = probe("vllm").call("launch", **borrowed_command("vllm", "dflash2", folder, target))
    assert seen["output_multiplier"] == scale


def test_speculators_library_leaves_midlayer_unloaded(tmp_path, target, probe):
    export(BY_NAME["eagle3"], tmp_path, target, "--format", "speculators")
    assert "midlayer.self_attn.q_proj.weight" in probe("speculators").call("load", folder=tmp_path)["dropped"]
