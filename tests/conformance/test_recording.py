"""`record` against transformers, run here one text and one token at a time."""

import json
import os
import signal
import subprocess
import sys

import pytest
import tinytargets
import torch
from harness import cli_json, python_of, run_cli
from probes.recordings import Recording
from safetensors import safe_open
from safetensors.torch import load_file, save_file

PROMPTS = [
    {"prompt": "Once"},
    {"messages": [{"role": "user", "content": "A much longer prompt, which the others are padded to."}]},
    {"prompt": "你好"},
]


def record(folder, *options, python=sys.executable):
    (folder / "prompts.jsonl").write_text("\n".join(map(json.dumps, PROMPTS)))
    common = ["--python", python, "--prompts", folder / "prompts.jsonl", "--tokens", "12"]
    return run_cli("record", folder / "target", "-o", folder / "r.safetensors", *common, *options, "--json")


def refusal(folder, *options, **keywords):
    result = record(folder, *options, **keywords)
    assert result.returncode == 1, result.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["prompts.jsonl", "target"]
    [finding] = json.loads(result.stdout)["findings"]
    return finding


def change_config(folder, **keys):
    path = folder / "target" / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


@pytest.mark.parametrize("kind", ["qwen3", "qwen3.5", "qwen3.5-multimodal", "gemma3"])
def test_the_recording_has_greedy_answers_and_every_layers_output(kind, tmp_path):
    model = tinytargets.write(tmp_path / "target", kind)
    result = record(tmp_path)
    assert result.returncode == 0, result.stderr
    assert "The file will take up to" in result.stderr

    recording = Recording(tmp_path / "r.safetensors")
    assert [text.prompt_length for text in recording.texts] == [4, 56, 6]
    for text in recording.texts:
        tokens = text.tokens[: text.prompt_length].tolist()
        while len(tokens) < text.prompt_length + 12 and tokens[-1] != 257:
            tokens.append(model(torch.tensor([tokens])).logits[0, -1].argmax().item())
        assert text.tokens.tolist() == tokens
        states = model(text.tokens[None], output_hidden_states=True).hidden_states
        # transformers gives the last layer's output with the final norm applied.
        ours = [*text.outputs[:-1], model.get_decoder().norm(text.outputs[-1])]
        for recorded, expected in zip(ours, states[1:], strict=True):
            torch.testing.assert_close(recorded, expected[0], rtol=0.01, atol=0.001)
        assert not torch.allclose(text.outputs[-1], states[-1][0], rtol=0.05, atol=0.05)

    assert torch.equal(recording.embedding, model.get_input_embeddings().weight.bfloat16().float())
    assert torch.equal(recording.head, model.get_output_embeddings().weight.bfloat16().float())
    with safe_open(tmp_path / "r.safetensors", "pt") as file:
        description = json.loads(file.metadata()["shapewright_recording"])
    assert description["embedding_scale"] == (8 if kind == "gemma3" else 1)
    assert description["special_tokens"].items() >= {"256": "<s>", "257": "</s>"}.items()


def test_built_in_and_long_texts_in_transformers_4(tmp_path):
    tinytargets.write(tmp_path / "target", "qwen3")
    (tmp_path / "target" / "tokenizer_config.json").write_text('{"tokenizer_class": "PreTrainedTokenizerFast"}')
    options = ["--python", python_of("transformers4"), "--tokens", "4", "--long"]
    reply = cli_json("record", tmp_path / "target", "-o", tmp_path / "r.safetensors", *options)
    assert reply["recording"]["texts"] == 56
    assert [text.prompt_length for text in Recording(tmp_path / "r.safetensors").texts[48:]] == [396] * 8


def test_code_in_the_checkpoint_runs_only_when_asked(tmp_path, monkeypatch):
    tinytargets.write(tmp_path / "target", "qwen3")
    change_config(tmp_path, model_type="own", auto_map={"AutoConfig": "own.Config"})
    mark = tmp_path / "target" / "ran"
    for name in ("own.py", "torch.py", "random.py"):
        (tmp_path / "target" / name).write_text(f"open({str(mark)!r}, 'w')")
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "target" / "modules"))
    monkeypatch.chdir(tmp_path / "target")
    assert "--trust-remote-code" in refusal(tmp_path)["remedy"]
    assert not mark.exists()
    refusal(tmp_path, "--trust-remote-code")
    assert mark.exists()


def test_what_stands_in_the_way_is_named(tmp_path):
    tinytargets.write(tmp_path / "target", "qwen3")
    assert "torch" in refusal(tmp_path, python=python_of("bench"))["message"]
    weights = tmp_path / "target" / "model.safetensors"
    save_file({name: tensor for name, tensor in load_file(weights).items() if name != "model.norm.weight"}, weights)
    assert "model.norm.weight" in refusal(tmp_path)["message"]
    os.truncate(weights, 1 << 42)
    assert refusal(tmp_path)["code"] == "out-of-memory"
    change_config(tmp_path, model_type="unheard_of")
    assert "unheard_of" in refusal(tmp_path)["message"]


def test_a_cancelled_run_leaves_no_file(tmp_path):
    tinytargets.write(tmp_path / "target", "qwen3")
    command = ["record", tmp_path / "target", "-o", tmp_path / "r.safetensors", "--python", sys.executable]
    command += ["--long", "--tokens", "4"]
    with subprocess.Popen([os.environ["SHAPEWRIGHT_CLI"], *command], stderr=subprocess.PIPE, text=True) as process:
        assert any("Recording 56 texts" in line for line in process.stderr)
        while process.poll() is None and len(list(tmp_path.iterdir())) == 1:
            pass
        process.send_signal(signal.SIGTERM)
        # Closing the pipe before the program's last message would end it with SIGPIPE.
        assert "[cancelled]" in process.stderr.read()
    assert process.returncode == -signal.SIGTERM
    assert [path.name for path in tmp_path.iterdir()] == ["target"]
