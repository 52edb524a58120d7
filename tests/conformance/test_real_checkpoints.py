"""Published checkpoints from Hugging Face, listed by us and by the safetensors package."""

import math
from pathlib import Path

import pytest
from harness import cli_json
from huggingface_hub import hf_hub_download
from safetensors import safe_open

MODELS = ["openai-community/gpt2", "sentence-transformers/all-MiniLM-L6-v2", "openai/whisper-tiny"]


@pytest.fixture(scope="module", params=MODELS)
def weights(request):
    return Path(hf_hub_download(request.param, "model.safetensors"))


@pytest.mark.parametrize("open_folder", [False, True], ids=["file", "folder"])
def test_listing_equals_the_reference_reader(weights, open_folder):
    with safe_open(weights, "numpy") as file:
        names = file.keys()
        expected = [(name, file.get_slice(name).get_dtype(), file.get_slice(name).get_shape()) for name in names]

    listing = cli_json("list", weights.parent if open_folder else weights)

    assert sorted((each["name"], each["dtype"], each["shape"]) for each in listing["tensors"]) == sorted(expected)
    assert listing["tensor_count"] == len(expected)
    assert listing["parameter_count"] == sum(math.prod(shape) for _, _, shape in expected)
    assert [finding for finding in listing["findings"] if finding["severity"] != "note"] == []


def test_nearly_every_tensor_has_a_role(weights):
    tensors = cli_json("list", weights)["tensors"]
    unknown = [tensor["name"] for tensor in tensors if tensor["role"] == "other"]
    assert len(unknown) / len(tensors) <= 0.02, unknown
