"""The Hub as we read it: a real model, and a mock that huggingface_hub accepts too."""

import json
import os
import shutil

import huggingface_hub
import mockhub
import pytest
import torch
import transformers
from harness import cli_json, run_cli
from huggingface_hub import errors
from mockhub import FORMER_NAME, MODEL, TOKEN

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def curl_log(tmp_path, monkeypatch):
    """Puts a curl on the PATH that keeps its arguments and all that it prints."""
    folder = tmp_path / "programs"
    folder.mkdir()
    script = f'#!/bin/sh\necho "$@" >>{folder}/arguments\n{shutil.which("curl")} "$@" | tee -a {folder}/output\n'
    (folder / "curl").write_text(script)
    (folder / "curl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return folder


def test_a_real_model_lists_as_its_download_does_with_under_a_megabyte_moved(curl_log):
    remote = cli_json("list", f"hf://{SMOL}")
    moved = (curl_log / "output").stat().st_size
    print(f"moved {moved} bytes")
    assert 30_000 < moved < 1_000_000
    assert remote["tensors"] == cli_json("list", huggingface_hub.hf_hub_download(SMOL, "model.safetensors"))["tensors"]
    assert remote["tensors"] == cli_json("list", SMOL)["tensors"]


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    config = transformers.Qwen3Config(vocab_size=150_000, hidden_size=64, intermediate_size=96, num_hidden_layers=2)
    transformers.Qwen3ForCausalLM(config).to(torch.bfloat16).save_pretrained(folder, max_shard_size="10MB")
    assert len(list(folder.glob("*.safetensors"))) > 2
    return folder


@pytest.fixture
def hub(shards, tmp_path, monkeypatch):
    with mockhub.serving(shards) as running:
        variables = {"HF_ENDPOINT": running.endpoint, "HF_HOME": str(tmp_path), "no_proxy": "*", "HF_TOKEN": ""}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield running


def theirs(hub, tmp_path, name=MODEL, token=False, revision=None):
    """Downloads the model with huggingface_hub."""
    api = huggingface_hub.HfApi(endpoint=hub.endpoint, token=token)
    names = [entry.path for entry in api.list_repo_tree(name, recursive=True, revision=revision)]
    assert sorted(names) == sorted(file.name for file in hub.folder.iterdir())
    for file in names:
        api.hf_hub_download(
            name, file, revision=revision, local_dir=tmp_path / "download", cache_dir=tmp_path / "cache"
        )
    return tmp_path / "download"


def our_codes(name):
    findings = json.loads(run_cli("list", f"hf://{name}", "--json").stdout)["findings"]
    return [each["code"] for each in findings if each["severity"] != "note"]


@pytest.mark.parametrize("name", [MODEL, FORMER_NAME])
def test_shards_behind_redirects_and_pages(name, hub, tmp_path):
    ours = cli_json("list", f"hf://{name}")
    assert hub.bytes_sent < 50_000
    assert ours["tensors"] == cli_json("list", theirs(hub, tmp_path, name))["tensors"]
    assert cli_json("check", f"hf://{name}", "--deep")["verdict"] == "ready"


@pytest.mark.parametrize(
    ("access", "code", "error"),
    [("gated", "hub-gated", errors.GatedRepoError), ("private", "hub-private", errors.RepositoryNotFoundError)],
)
def test_the_token_opens_a_model_and_goes_nowhere_else(access, code, error, hub, curl_log, tmp_path, monkeypatch):
    hub.access = access
    with pytest.raises(error):
        theirs(hub, tmp_path)
    assert our_codes(MODEL) == [code]
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    assert our_codes(MODEL) == []
    assert hub.tokens_at_storage == []
    assert TOKEN not in (curl_log / "arguments").read_text()
    theirs(hub, tmp_path, token=TOKEN)


def test_a_missing_model_and_a_missing_revision(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    with pytest.raises(errors.RepositoryNotFoundError):
        theirs(hub, tmp_path, "acme/absent", TOKEN)
    with pytest.raises(errors.RevisionNotFoundError):
        theirs(hub, tmp_path, revision="v9")
    assert our_codes("acme/absent") == our_codes(f"{MODEL}@v9") == ["no-such-path"]


def test_a_rate_limit_is_waited_out_if_it_is_short(hub, tmp_path):
    hub.refusals = 1
    assert our_codes(MODEL) == []
    hub.refusals = 1
    huggingface_hub.hf_hub_download(MODEL, "config.json", endpoint=hub.endpoint, token=False, cache_dir=tmp_path)
    assert hub.refusals == 0
    hub.refusals, hub.reset_after = 1, 200
    assert our_codes(MODEL) == ["hub-rate-limited"]


def test_a_server_that_ignores_ranges_is_hung_up_on(hub, tmp_path):
    hub.ignores_ranges = True
    assert our_codes(MODEL) == ["no-ranges"]
    assert hub.bytes_sent < sum(file.stat().st_size for file in hub.folder.iterdir()) / 2
    theirs(hub, tmp_path)


def test_a_proxy_is_used(hub, monkeypatch):
    """The mock answers a request for a whole address too, and so can stand as the proxy for a host that does not exist."""
    monkeypatch.setenv("http_proxy", hub.endpoint)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HF_ENDPOINT", "http://hub.invalid")
    assert our_codes(MODEL) == []
