"""The estimate of head_dim from the weights, against the published configs of real models."""

import json
import re
from pathlib import Path

import pytest
from harness import cli_json
from huggingface_hub import hf_hub_download

# The method was fixed on the first four.
MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "openai-community/gpt2",
    "openai/whisper-tiny",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "EleutherAI/pythia-14m",
    "EleutherAI/pythia-70m",
    "intfloat/e5-small-v2",
    "facebook/dinov2-small",
    "google-t5/t5-small",
]


def published_config(model):
    return json.loads(Path(hf_hub_download(model, "config.json")).read_text())


def published_head_size(model):
    config = published_config(model)

    def first_of(*keys):
        return next(config[key] for key in keys if key in config)

    heads = first_of("num_attention_heads", "n_head", "encoder_attention_heads", "num_heads")
    return first_of("hidden_size", "n_embd", "d_model") // heads


@pytest.mark.parametrize("model", MODELS)
def test_the_estimate_equals_the_published_head_size(model):
    reply = cli_json("infer", hf_hub_download(model, "model.safetensors"), "--no-config", "--deep")

    (note,) = (finding for finding in reply["findings"] if finding["code"] == "head-size")
    assert int(re.search(r"\d+", note["message"])[0]) == published_head_size(model)
    config = published_config(model) | {"head_dim": published_head_size(model)}
    for key in reply["fields"].keys() & {"head_dim", "num_attention_heads", "n_head"}:
        assert (reply["fields"][key]["value"], reply["fields"][key]["origin"]) == (config[key], "guess")
