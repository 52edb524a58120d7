"""A config that an engine loads gives it the same settings after our export, for every class that the engine has."""

import json
import re
from pathlib import Path

import drafters
import published
import pytest
from harness import HERE, ProbeError, cli, cli_json, run_cli
from published import BY_FAMILY, STYLES, Published

ENGINES = ["vllm", "sglang"]
ROWS = json.loads((HERE / "../../resources/drafter-classes.json").read_text())["classes"]
KNOWN = {(engine, name): row for row in ROWS for name in row["names"] for engine in row["engines"]}

# The other classes in the registries, whose tensors get no config: prediction layers, EAGLE-1 and EAGLE-2.
NO_CONFIG = {engine: (HERE / f"registries/{engine}.txt").read_text().split() for engine in ENGINES}

# The family whose tensors and keys each variant starts from, and the tensors and keys that it needs besides.
BASES = {"gemma4-drafter": "dspark", "mla-eagle3": "eagle3"}
MARKS = {
    "laguna": {"aux_hidden_norms.0.weight": (drafters.HIDDEN,)},
    "gemma4-drafter": {"layers.0.pre_feedforward_layernorm.weight": (drafters.HIDDEN,)},
    "mla-eagle3": {"midlayer.self_attn.kv_a_proj_with_mqa.weight": (576, 2 * drafters.HIDDEN)},
}
OWN_KEYS = json.loads((HERE / "registries/keys.json").read_text())
# The classes that need a GPU, or a config or a target of their own kind, each with a part of its error.
UNBUILT = json.loads((HERE / "registries/unbuilt.json").read_text())


def build(probe, drafter, folder, target):
    proposals = drafters.BLOCK if drafter.method == "dspark" else drafters.BLOCK - 1
    return probe.call("build", target=target, drafter=folder, method=drafter.method, proposals=proposals)


def place(drafter, folder):
    drafters.write_weights(drafter.shapes, folder)
    (folder / "config.json").write_text(json.dumps(drafter.config))
    return folder


def export_in_place(drafter, folder, target, *options):
    """Whether the export was made. One that is declined must leave the config alone."""
    result = run_cli("export", folder, "-o", folder, "--force", "--target", target, *options)
    if result.returncode != 0:
        assert result.returncode == 1 and drafter.may_decline, result.stderr
        assert json.loads((folder / "config.json").read_text()) == drafter.config
    return result.returncode == 0


def assert_same_after_export(drafter, folder, target, engine, probe, before):
    for options in ([], ["--engine", engine]):
        if export_in_place(drafter, place(drafter, folder), target, *options):
            after = build(probe, drafter, folder, target)["settings"]
            changed = {key: (before.get(key), after.get(key)) for key in before | after}
            assert {key: pair for key, pair in changed.items() if pair[0] != pair[1]} == {}


def own_tensors(shapes, base):
    """The parameters of a built variant that its base family lacks, under the names that a checkpoint has."""
    fused = re.compile(r"qkv_proj|gate_up_proj|embed_tokens|lm_head|mask_embedding|draft_id_to_target_id")
    stored = {name.removeprefix("model."): tuple(shape) for name, shape in shapes.items() if not fused.search(name)}
    return {
        name: shape for name, shape in stored.items() if name not in base and "midlayer.hidden_norm.weight" not in base
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_every_class_in_the_registry_is_accounted_for(engine, probe):
    ours = {name for known_engine, name in KNOWN if known_engine == engine}
    registered = set(probe(engine).call("drafter_classes"))
    assert registered - ours == set(NO_CONFIG[engine]), "add each new class to resources/drafter-classes.json"
    prefixes = ["", "DFlash", "Eagle3"] if engine == "vllm" else [""]
    assert {name for name in ours if not any(prefix + name in registered for prefix in prefixes)} == set()


@pytest.mark.parametrize(("engine", "name"), KNOWN)
def test_class_keeps_its_settings(engine, name, tmp_path, target, probe):
    row = KNOWN[engine, name]
    family = row["families"][0]
    shapes, config = BY_FAMILY[BASES.get(family, family if family in BY_FAMILY else "dflash")]
    shapes = shapes | MARKS.get(family, {})
    if row.get("when", {}).get("has.head-norms"):
        shapes, config = drafters.BY_NAME["eagle3-qwen3"].shapes, config | {"model_type": "qwen3"}
    own = OWN_KEYS.get(name, {})
    nested = {"dflash_config": config["dflash_config"] | own["dflash_config"]} if "dflash_config" in own else {}
    config = config | own | nested | {"architectures": [name]}
    drafter = Published(name, shapes, config, may_decline=row["role"] == "other")
    folder = place(drafter, tmp_path / "drafter")

    if reason := UNBUILT[engine].get(name):
        with pytest.raises(ProbeError, match=reason):
            build(probe(engine), drafter, folder, target)
        if export_in_place(drafter, folder, target):
            exported = json.loads((folder / "config.json").read_text())
            assert {key: exported.get(key) for key in config} == config
        return
    built = build(probe(engine), drafter, folder, target)
    if row["role"] == "other":
        drafter = Published(name, shapes | own_tensors(built["shapes"], shapes), config, may_decline=True)
    assert_same_after_export(drafter, folder, target, engine, probe(engine), built["settings"])


@pytest.mark.parametrize(
    ("engine", "drafter"), [(engine, style) for style in STYLES for engine in style.engines], ids=str
)
def test_published_style_keeps_its_settings(engine, drafter, tmp_path, target, probe):
    folder = place(drafter, tmp_path / "drafter")
    before = build(probe(engine), drafter, folder, target)["settings"]
    assert_same_after_export(drafter, folder, target, engine, probe(engine), before)
    if not drafter.may_decline:
        cli("check", place(drafter, folder), "--target", target, "--engine", engine)


@pytest.mark.parametrize("engine", ENGINES)
def test_classes_without_a_config_are_declined(engine, tmp_path, target):
    layer = {name.replace("layers.0.", "mtp.layers.0."): shape for name, shape in BY_FAMILY["dflash"][0].items()}
    head = {name: shape for name, shape in layer.items() if name.startswith("mtp.")}
    head["mtp.pre_fc_norm_embedding.weight"] = (drafters.HIDDEN,)
    eagle = {name: shape for name, shape in BY_FAMILY["dflash"][0].items() if name.startswith(("layers.0.", "fc."))}
    for name in NO_CONFIG[engine]:
        shapes = eagle if "eagle" in name.lower() else head
        drafter = Published(name, shapes, published.DFLASH | {"architectures": [name]}, may_decline=True)
        assert not export_in_place(drafter, place(drafter, tmp_path / name), target), name


@pytest.mark.parametrize("taps", [[1, 5, 9], [2, 5, 9], [2, 5, drafters.TARGET_LAYERS - 1]], ids=str)
@pytest.mark.parametrize(
    ("model_type", "model"),
    [
        ("qwen3", "qwen3.Qwen3ForCausalLM"),
        ("deepseek_v3", "deepseek_v2.DeepseekV3ForCausalLM"),
        ("glm_moe_dsa", "glm4_moe.GlmMoeDsaForCausalLM"),
        ("glm4_moe_lite", "glm4_moe_lite.Glm4MoeLiteForCausalLM"),
        ("gpt_oss", "gpt_oss.GptOssForCausalLM"),
    ],
)
def test_sglang_taps_the_same_layers_for_every_target(model_type, model, taps, tmp_path, probe):
    target = tmp_path / "target.json"
    target.write_text(json.dumps(drafters.TARGET_CONFIG | {"model_type": model_type}))
    folder = drafters.write_weights(drafters.BY_NAME["eagle3"].shapes, tmp_path / "drafter")
    config = cli_json("export", folder, "--target", target, "--set", f"target_layer_ids={taps}")["config"]
    ids = config["eagle_config"]["eagle_aux_hidden_state_layer_ids"]
    inputs = probe("sglang").call("eagle3_inputs", model=model, ids=ids, depth=drafters.TARGET_LAYERS)
    assert inputs == config["eagle_aux_hidden_state_layer_ids"] == [tap + 1 for tap in taps]


@pytest.mark.parametrize("name", ["DFlashDraftModel", "MuseGlimmerAssistantModel"])
def test_muse_glimmer_is_refused_where_sglang_taps_early(name, tmp_path: Path, probe):
    target = tmp_path / "target.json"
    target.write_text(json.dumps(drafters.TARGET_CONFIG | {"model_type": "muse_glimmer_text"}))
    folder = place(
        Published(name, BY_FAMILY["dflash"][0], published.DFLASH | {"architectures": [name]}), tmp_path / "d"
    )
    taps_rightly = probe("sglang").call("muse_ids", architecture=name, ids=[2]) == [3]
    assert (run_cli("check", folder, "--target", target, "--engine", "sglang").returncode == 0) == taps_rightly
