"""Configs that we export for language models, loaded by transformers."""

import json
import shutil
from pathlib import Path

import languagemodels
import pytest
import torch
from harness import cli, cli_json, set_options
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModelForCausalLM

DECODERS = ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct", "EleutherAI/pythia-70m"]
OTHERS = {
    "sentence-transformers/all-MiniLM-L6-v2": "Text encoder",
    "openai/whisper-tiny": "Speech recognition model",
    "google-t5/t5-small": "Encoder-decoder model",
}

# How published files differ from what transformers saves: the pieces of names, and the tensors with two axes swapped.
PUBLISHED = {
    "kimi_k25": ({"model.blocks.": "model.layers.", "model.mm_": "mm_", "encoder.patch_embed": "patch_embed"}, []),
    "deepseek_v4": (
        {"model.": "", "embed_tokens.": "embed.", "hc_head.hc_": "hc_head_", ".attn.norm.": ".attn.kv_norm."},
        [],
    ),
    "qwen3_vl_moe": ({}, ["experts.gate_up_proj", "experts.down_proj"]),
}


def download(name):
    files = ["model.safetensors", "config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"]
    return Path(snapshot_download(name, allow_patterns=files))


def alarms(folder):
    return [each["message"] for each in cli_json("check", folder)["findings"] if each["severity"] != "note"]


def load(loader, folder):
    model, report = loader.from_pretrained(folder, output_loading_info=True, dtype=torch.float32)
    assert {kind: keys for kind, keys in report.items() if keys} == {}
    return model


def unproven_values(folder):
    """What the folder's own config says about each field that the weights do not prove."""
    alone = cli_json("infer", folder, "--no-config")["fields"]
    configured = cli_json("infer", folder)["fields"]
    assert [key for key, field in alone.items() if field["origin"] == "proven" != configured[key]["origin"]] == []
    return {key: field["value"] for key, field in configured.items() if field["origin"] == "config"}


def with_exported_config(original, folder, *options):
    folder.mkdir()
    (folder / "model.safetensors").symlink_to(original / "model.safetensors")
    cli("export", folder, "-o", folder / "config.json", *options)
    return folder


@pytest.fixture(scope="module", params=languagemodels.MODELS)
def small(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    languagemodels.save(request.param, folder)
    return folder, languagemodels.loader_of(request.param)


def test_a_small_model_loads_from_the_export_alone(small, tmp_path):
    original, loader = small
    exported = with_exported_config(original, tmp_path / "exported")
    assert languagemodels.logits(load(loader, exported)).isfinite().all()
    assert alarms(exported) == []


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_small_model_in_its_published_layout_loads_from_the_export_alone(name, tmp_path):
    spellings, swapped = PUBLISHED[name]
    original = tmp_path / "original"
    languagemodels.save(name, original)
    tensors = {}
    for saved, tensor in load_file(original / "model.safetensors").items():
        published = saved
        for piece, spelling in spellings.items():
            published = published.replace(piece, spelling)
        tensors[published] = tensor.mT.contiguous() if saved.endswith(tuple(swapped)) else tensor
    save_file(tensors, original / "model.safetensors", metadata={"format": "pt"})
    exported = with_exported_config(original, tmp_path / "exported")
    load(languagemodels.loader_of(name), exported)
    assert alarms(exported) == []


def test_a_small_models_config_gives_a_drafter_its_sizes(small, tmp_path):
    original, _ = small
    text = AutoConfig.from_pretrained(original).get_text_config()
    width = text.hidden_size
    shapes = {"fc.weight": (width, width), "hidden_norm.weight": (width,), "norm.weight": (width,)}
    save_file({name: torch.ones(shape) for name, shape in shapes.items()}, tmp_path / "drafter.safetensors")
    fields = cli_json("infer", tmp_path / "drafter.safetensors", "--target", original / "config.json")["fields"]
    sizes = [(fields[key]["value"], fields[key]["origin"]) for key in ("num_target_layers", "vocab_size")]
    assert sizes == [(text.num_hidden_layers, "target"), (text.vocab_size, "target")]


def test_every_tensor_of_a_small_model_has_a_role(small):
    original, _ = small
    assert [each["name"] for each in cli_json("list", original)["tensors"] if each["role"] == "other"] == []


def test_a_small_model_passes_check_and_is_offered_its_type(small):
    original, _ = small
    # transformers saves no prediction layer, but keeps the key that counts it.
    assert [alarm for alarm in alarms(original) if "no prediction layer" not in alarm] == []
    field = cli_json("infer", original, "--no-config")["fields"]["model_type"]
    own = json.loads((original / "config.json").read_text())["model_type"]
    assert own in [field["value"], *field["alternatives"]]


def test_an_export_over_its_own_config_changes_no_logit(small, tmp_path):
    original, loader = small
    copy = shutil.copytree(original, tmp_path / "copy")
    cli("export", copy, "-o", copy / "config.json", "--force")
    assert torch.equal(languagemodels.logits(load(loader, copy)), languagemodels.logits(load(loader, original)))


@pytest.mark.parametrize("name", DECODERS)
def test_a_real_model_gives_the_same_logits_with_its_unproven_values_set(name, tmp_path):
    original = download(name)
    exported = with_exported_config(original, tmp_path / "exported", *set_options(unproven_values(original)))
    ours, theirs = (
        languagemodels.logits(AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32))
        for folder in (exported, original)
    )
    assert torch.equal(ours, theirs)


@pytest.mark.parametrize("name", [*DECODERS, *OTHERS])
def test_a_real_model_raises_no_alarm(name):
    assert alarms(download(name)) == []


@pytest.mark.parametrize(("name", "title"), OTHERS.items())
def test_other_models_are_named_and_get_no_fields(name, title):
    folder = download(name)
    reply = cli_json("infer", folder)
    assert (reply["kind"], reply["fields"]) == ("other", {})
    assert cli("infer", folder).splitlines()[1].startswith(title)
