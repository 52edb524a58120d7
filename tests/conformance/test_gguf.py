"""Files from llama.cpp's converter and from the gguf package, read by us and by that package."""

import json
import shutil
from pathlib import Path

import drafters
import gguf
import llamacpp
import numpy as np
import pytest
import torch
import transformers
from harness import cli, cli_json, run_cli, set_options
from huggingface_hub import snapshot_download
from safetensors.numpy import save_file

Type = gguf.GGMLQuantizationType
DECODED = [
    "F16",
    "BF16",
    "Q4_0",
    "Q4_1",
    "Q5_0",
    "Q5_1",
    "Q8_0",
    "Q2_K",
    "Q3_K",
    "Q4_K",
    "Q5_K",
    "Q6_K",
    "IQ4_NL",
    "IQ4_XS",
    "MXFP4",
]
VOCABULARY = 49152
SIZES = {
    "vocab_size": VOCABULARY,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
}
EXPERTS = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32}
HYBRID = {
    "head_dim": 32,
    "linear_key_head_dim": 8,
    "linear_value_head_dim": 16,
    "linear_num_key_heads": 2,
    "linear_num_value_heads": 4,
    "layer_types": ["linear_attention"] * 3 + ["full_attention"],
}
LLAMA3 = {
    "rope_type": "llama3",
    "rope_theta": 500000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 1024,
}
YARN = {"rope_type": "yarn", "rope_theta": 1e6, "factor": 4.0, "original_max_position_embeddings": 8192}
MODELS = {
    "llama3": ("llama", {"rope_parameters": LLAMA3}),
    "mixtral": ("mixtral", {"num_local_experts": 4}),
    "qwen2": ("qwen2", {}),
    "qwen3": ("qwen3", {"head_dim": 32, "rope_parameters": YARN}),
    "qwen3_moe": ("qwen3_moe", EXPERTS),
    "qwen3_5": ("qwen3_5_text", HYBRID),
}


def reply_of(*arguments):
    return json.loads(run_cli(*arguments, "--json").stdout)


def problems(*arguments):
    return [each for each in reply_of(*arguments)["findings"] if each["severity"] != "note"]


@pytest.fixture(scope="module")
def smol():
    return Path(
        snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "model.safetensors"])
    )


@pytest.fixture(scope="module")
def convert(probe):
    def run(folder, file, *options):
        script = llamacpp.source() / "convert_hf_to_gguf.py"
        probe("llamacpp", "in_gguf").call("convert", script=script, arguments=[folder, "--outfile", file, *options])
        return file

    return run


def assert_lists_as_the_package_does(*files):
    readers = [gguf.GGUFReader(file) for file in files]
    expected = {
        each.name: (each.tensor_type.name, each.shape.tolist()[::-1]) for reader in readers for each in reader.tensors
    }
    listing = cli_json("list", files[-1])
    assert {each["name"]: (each["dtype"], each["shape"]) for each in listing["tensors"]} == expected
    assert listing["byte_count"] == sum(each.n_bytes for reader in readers for each in reader.tensors)
    assert [each["name"] for each in listing["tensors"] if each["role"] == "other"] in ([], ["rope_freqs.weight"])
    fields = {key: field for key, field in readers[0].fields.items() if not key.startswith("GGUF.")}
    assert listing["metadata"].keys() == fields.keys()
    for key, ours in listing["metadata"].items():
        if isinstance(ours, dict):
            assert ours["length"] == len(fields[key].data)
        else:
            assert (float(np.float32(ours)) if isinstance(ours, float) else ours) == fields[key].contents(), key


def write_gguf(path, tensors):
    writer = gguf.GGUFWriter(path, "test")
    for name, (kind, blocks) in tensors.items():
        writer.add_tensor(name, blocks, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def random_blocks(kind, rows=37):
    return np.random.default_rng(kind).integers(0, 256, (rows, 3 * gguf.GGML_QUANT_SIZES[kind][1]), np.uint8)


def test_every_type_is_sized_as_the_package_sizes_it(tmp_path):
    # The package gives Q8_1 40 bytes, where ggml's block has 36.
    kinds = [kind for kind in gguf.GGML_QUANT_SIZES if kind != Type.Q8_1]
    path = write_gguf(tmp_path / "all.gguf", {f"blk.0.ffn_{k.name}": (k, random_blocks(k)) for k in kinds})
    assert_lists_as_the_package_does(path)
    assert problems("check", path) == []


@pytest.mark.parametrize("name", DECODED)
def test_each_decoded_type_gives_the_values_of_the_package(name, tmp_path):
    blocks = random_blocks(Type[name], 600)
    with np.errstate(all="ignore"):
        values = gguf.dequantize(blocks, Type[name]).astype(np.float32)
    save_file({"w": values}, tmp_path / "theirs.safetensors")
    write_gguf(tmp_path / "ours.gguf", {"w": (Type[name], blocks)})
    [compared] = reply_of("diff", tmp_path / "ours.gguf", tmp_path / "theirs.safetensors", "--values")["tensors"]
    assert compared["differing"] == 0
    [figures] = reply_of("stats", tmp_path / "ours.gguf")["tensors"]
    assert figures["max"] == values[np.isfinite(values)].max()


def test_a_real_model_split_and_quantised(smol, convert, tmp_path):
    convert(smol, tmp_path / "smol.gguf", "--outtype", "q8_0", "--split-max-tensors", "100")
    parts = sorted(tmp_path.glob("*.gguf"))
    assert len(parts) == 3
    assert_lists_as_the_package_does(*parts)
    assert problems("check", tmp_path, "--deep") == []
    difference = reply_of("diff", smol, tmp_path, "--values")
    assert difference["config"] == []
    moved = {each["name"].split(".")[-2] for each in difference["tensors"] if each["cosine"] < 0.999}
    assert moved == {"q_proj", "k_proj"}

    ours, theirs = cli_json("export", tmp_path)["config"], json.loads((smol / "config.json").read_text())
    for key in ("num_attention_heads", "num_key_value_heads", "rope_theta", "rms_norm_eps", "tie_word_embeddings"):
        assert ours[key] == theirs[key], key


def copy_tokenizer(folder, smol):
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(smol / name, folder)


@pytest.mark.parametrize("name", MODELS)
def test_a_converted_model_is_healthy_and_pairs_with_its_source(name, smol, convert, tmp_path):
    model_type, settings = MODELS[name]
    config = transformers.AutoConfig.for_model(model_type, **SIZES, **settings)
    transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(tmp_path / "source")
    copy_tokenizer(tmp_path / "source", smol)
    options = ["--no-mtp"] if name == "qwen3_5" else []
    file = convert(tmp_path / "source", tmp_path / "model.gguf", "--outtype", "bf16", *options)

    assert_lists_as_the_package_does(file)
    inferred = cli_json("infer", file)
    assert problems("check", file) == []
    assert inferred["family"] == cli_json("infer", tmp_path / "source")["family"]
    difference = reply_of("diff", tmp_path / "source", file)
    unpaired = {each["name"] for each in difference["tensors"] if each["change"] != "dtype"}
    assert unpaired == ({"rope_freqs.weight"} if name == "llama3" else set())
    changed = {each["key"] for each in difference["config"]}
    # The converter fills in mrope_section, and llama.cpp always normalises the experts' weights.
    expected = {"llama3": {"rope_scaling"}, "qwen3_5": {"mrope_section"}, "qwen3_moe": {"norm_topk_prob"}}
    assert changed == expected.get(name, set()), difference["config"]
    # Llama 3's scaling survives only as a tensor, so no export may claim that there is none.
    assert inferred["verdict"] == ("needs-input" if name == "llama3" else "ready"), inferred["needs"]


@pytest.mark.parametrize("name", ["dflash-full", "dflash-mixed", "dflash2", "dspark", "eagle3"])
def test_a_converted_drafter_gives_back_its_settings(name, smol, convert, tmp_path):
    drafter = drafters.BY_NAME[name]
    target = drafters.write_target(tmp_path / "target")
    (target / "config.json").write_text(json.dumps(drafters.TARGET_CONFIG | {"vocab_size": VOCABULARY}))
    copy_tokenizer(target, smol)
    shapes = {
        key: tuple(VOCABULARY if size == drafters.VOCAB else size for size in shape)
        for key, shape in drafter.shapes.items()
        if key != "t2d"
    }
    source = drafters.write_weights(shapes, tmp_path / "source")
    cli("export", source, "-o", source, "--target", target, *set_options(drafter.unproven))
    file = convert(source, tmp_path / "drafter.gguf", "--target-model-dir", target, "--outtype", "bf16")

    assert_lists_as_the_package_does(file)
    assert problems("check", file, "--target", target, "--deep") == []
    inferred = cli_json("infer", file, "--target", target)
    assert (inferred["kind"], inferred["verdict"]) == (drafter.kind, "ready"), inferred["needs"]
    for key, value in drafter.unproven.items():
        assert (inferred["fields"][key]["value"], inferred["fields"][key]["origin"]) == (value, "config"), key
    difference = reply_of("diff", source, file, "--values")
    assert difference["config"] == []
    assert {each["change"] for each in difference["tensors"]} <= {"same", "dtype", "values"}
    changed = {each["name"] for each in difference["tensors"] if each["differing"]}
    reordered = {"d2t", "layers.0.self_attn.q_proj.weight", "layers.0.self_attn.k_proj.weight"}
    assert changed == (reordered if name == "eagle3" else set())
