"""A tiny model quantised by each format's own writer, and adapted by PEFT."""

import json
import math
import shutil

import pytest
from harness import cli, cli_json, set_options
from safetensors import safe_open

KEPT = ["lm_head", "model.layers.1.mlp.down_proj"]


def compressed(scheme, *expected):
    return ("quantisers", "llmcompressor", {"scheme": scheme, "ignore": KEPT}, expected)


def bitsandbytes(*expected, **options):
    return ("quantisers", "bitsandbytes", options, expected)


# The environment, the writer, its options, and the format, bits and group size of most parameters.
WRITERS = {
    "W4A16": compressed("W4A16", "compressed-tensors-int", 4, 128),
    "W4A16_ASYM": compressed("W4A16_ASYM", "compressed-tensors-int", 4, 128),
    "W8A16": compressed("W8A16", "compressed-tensors-int", 8, 128),
    "W8A8": compressed("W8A8", "int8", 8, None),
    "FP8": compressed("FP8", "fp8", 8, None),
    "FP8_DYNAMIC": compressed("FP8_DYNAMIC", "fp8", 8, None),
    "FP8_BLOCK": compressed("FP8_BLOCK", "fp8", 8, None),
    "NVFP4": compressed("NVFP4", "compressed-tensors-nvfp4", 4, 16),
    "NVFP4A16": compressed("NVFP4A16", "compressed-tensors-nvfp4", 4, 16),
    "MXFP4A16": compressed("MXFP4A16", "compressed-tensors-mxfp4", 4, 32),
    "nf4": bitsandbytes(
        "bitsandbytes-nf4", 4, 64, load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_use_double_quant=True
    ),
    "fp4-in-bf16": bitsandbytes("bitsandbytes-fp4", 4, 64, load_in_4bit=True, bnb_4bit_quant_storage="bfloat16"),
    "llm-int8": bitsandbytes("bitsandbytes-int8", 8, None, load_in_8bit=True),
    "gptq-4": ("gptqmodel", "gptqmodel", {"bits": 4, "group_size": 128}, ("gptq", 4, 128)),
    "gptq-3": ("gptqmodel", "gptqmodel", {"bits": 3, "group_size": 32}, ("gptq", 3, 32)),
    "awq-gemm": ("autoawq", "autoawq", {"version": "GEMM", "q_group_size": 128}, ("awq", 4, 128)),
    "awq-gemv": ("autoawq", "autoawq", {"version": "GEMV", "q_group_size": 128}, ("awq-gemv", 4, 128)),
    "modelopt-fp8": ("modelopt", "modelopt", {"recipe": "FP8_DEFAULT_CFG"}, ("fp8", 8, None)),
    "modelopt-nvfp4": ("modelopt", "modelopt", {"recipe": "NVFP4_DEFAULT_CFG"}, ("nvfp4", 4, 16)),
    "mlx-4": ("mlx", "mlx", {}, ("mlx", 4, 64)),
    "mlx-8": ("mlx", "mlx", {"q_bits": 8, "q_group_size": 32}, ("mlx", 8, 32)),
    "mlx-mixed": ("mlx", "mlx", {"quant_predicate": "mixed_3_6"}, ("mlx", 3, 64)),
    "mlx-mxfp4": ("mlx", "mlx", {"q_mode": "mxfp4"}, ("mlx-mxfp4", 4, 32)),
    "mlx-nvfp4": ("mlx", "mlx", {"q_mode": "nvfp4"}, ("mlx-nvfp4", 4, 16)),
    "mlx-mxfp8": ("mlx", "mlx", {"q_mode": "mxfp8"}, ("mlx-mxfp8", 8, 32)),
}
# The environments that also load their models on a CPU, and with which function.
LOADERS = {"quantisers": "logits", "mlx": "mlx_logits"}


def shapes_in(file):
    with safe_open(file, "numpy") as weights:
        names = weights.keys()
        return {name: weights.get_slice(name).get_shape() for name in names}


def problems(folder):
    return [finding for finding in cli_json("check", folder)["findings"] if finding["severity"] != "note"]


@pytest.fixture(scope="module")
def source(probe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unquantised")
    probe("quantisers", "quantisers").call("write_model", folder=folder)
    return folder


@pytest.fixture(scope="module", params=WRITERS)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def quantised(case, source, probe, tmp_path_factory):
    environment, writer, options, _ = WRITERS[case]
    folder = tmp_path_factory.mktemp(case) / "model"
    probe(environment, "quantisers").call(writer, source=source, folder=folder, **options)
    return folder


def test_the_headers_give_the_scheme_and_the_original_shapes(case, quantised, source):
    original = shapes_in(source / "model.safetensors")
    listing = cli_json("list", quantised, "--no-config")

    scheme = listing["quantization"][0]
    assert (scheme["format"], scheme["bits"], scheme["group_size"]) == WRITERS[case][3]
    logical = {
        each["name"].rsplit(".", 1)[0] + ".weight": each.get("quantization", {}).get("logical_shape", each["shape"])
        for each in listing["tensors"]
        if each["parameters"]
    }
    assert logical == original
    assert listing["parameter_count"] == sum(map(math.prod, original.values()))


def test_the_writers_own_config_raises_no_alarm_and_is_kept(quantised):
    own = json.loads((quantised / "config.json").read_text())["quantization_config"]
    assert problems(quantised) == []
    assert json.loads(cli("export", quantised))["quantization_config"] == own


def test_the_derived_config_loads_like_the_writers(case, quantised, source, probe, tmp_path):
    copy = shutil.copytree(quantised, tmp_path / "copy")
    (copy / "config.json").unlink()
    own = json.loads((source / "config.json").read_text())
    unproven = {"rope_theta": own["rope_parameters"]["rope_theta"], "rms_norm_eps": own["rms_norm_eps"]}
    cli("export", copy, "-o", copy / "config.json", *set_options(unproven))

    assert problems(copy) == []
    environment = WRITERS[case][0]
    if environment in LOADERS:
        loader = probe(environment, "quantisers")
        assert loader.call(LOADERS[environment], folder=copy) == loader.call(LOADERS[environment], folder=quantised)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"r": 4, "target_modules": ["q_proj", "v_proj"]}, {"ranks": [4], "dora": False, "vocab_size": None}),
        (
            {
                "r": 8,
                "target_modules": ["down_proj", "embed_tokens", "o_proj"],
                "use_dora": True,
                "rank_pattern": {"down_proj": 2},
                "modules_to_save": ["lm_head"],
            },
            {"ranks": [2, 8], "dora": True, "vocab_size": 512},
        ),
    ],
    ids=["lora", "dora"],
)
def test_an_adapter_names_its_base(options, expected, source, probe, tmp_path):
    probe("quantisers", "quantisers").call("peft", source=source, folder=tmp_path, **options)

    reply = cli_json("infer", tmp_path)

    base = {"rank": options["r"], "modules": options["target_modules"], "hidden_size": 256}
    assert reply["kind"] == "lora"
    assert reply["adapter"] == expected | base | {"layers": [0, 1], "min_layers": 2}
    assert problems(tmp_path) == []
