"""Our decoding, statistics and comparisons against ml_dtypes and numpy in float64, and real models under --deep."""

import hashlib
import json
import struct
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from harness import cli_json, run_cli
from huggingface_hub import hf_hub_download
from safetensors import deserialize

DTYPES = {
    "F8_E4M3": ml_dtypes.float8_e4m3fn,
    "F8_E5M2": ml_dtypes.float8_e5m2,
    "F8_E8M0": ml_dtypes.float8_e8m0fnu,
    "F8_E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "F8_E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
    "BF16": ml_dtypes.bfloat16,
    "F16": np.float16,
    "F32": np.float32,
    "F64": np.float64,
    "BOOL": np.bool_,
    **{f"{kind[0].upper()}{bits}": np.dtype(f"{kind}{bits}") for kind in ("int", "uint") for bits in (8, 16, 32, 64)},
}
SMALL_FLOATS = [name for name in DTYPES if name.startswith("F8") or name.endswith("F16")]

# Between them: F32, F16, BF16, I64 and BOOL; stored causal masks, zero biases, padding rows and batch norms.
MODELS = [
    "openai-community/gpt2",
    "sentence-transformers/all-MiniLM-L6-v2",
    "openai/whisper-tiny",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "EleutherAI/pythia-70m",
    "timm/resnet18.a1_in1k",
    "facebook/dinov2-small",
]


def write(path, tensors):
    """`tensors` maps each name to its dtype, its number of elements and its bytes."""
    header, offset = {}, 0
    for name, (dtype, count, data) in tensors.items():
        header[name] = {"dtype": dtype, "shape": [count], "data_offsets": [offset, offset + len(data)]}
        offset += len(data)
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + b"".join(data for _, _, data in tensors.values()))
    return path


def as_float64(dtype, data):
    with np.errstate(invalid="ignore"):
        return np.frombuffer(data, DTYPES[dtype]).astype(np.float64)


def stats(path):
    return {tensor["name"]: tensor for tensor in cli_json("stats", path)["tensors"]}


def assert_matches(ours, values):
    finite = values[np.isfinite(values)]
    counts = np.isnan(values).sum(), np.isinf(values).sum(), (values == 0).sum()
    assert (ours["nan"], ours["inf"], ours["zeros"]) == counts, ours
    assert (ours["min"], ours["max"]) == (finite.min(), finite.max()), ours
    assert ours["mean"] == pytest.approx(finite.mean(), rel=1e-11, abs=1e-11 * finite.std()), ours
    assert ours["std"] == pytest.approx(finite.std(), rel=1e-11, abs=1e-15 * abs(finite.mean())), ours


@pytest.fixture(scope="module", params=MODELS)
def weights(request):
    return Path(hf_hub_download(request.param, "model.safetensors"))


@pytest.mark.parametrize("dtype", SMALL_FLOATS)
def test_every_code_decodes_as_in_ml_dtypes(dtype, tmp_path):
    width = np.dtype(DTYPES[dtype]).itemsize
    codes = [code.to_bytes(width, "little") for code in range(256**width)]
    # 17 copies go through both the vector loop and the scalar one for the remainder.
    ours = stats(write(tmp_path / "m.safetensors", {f"c{n}": (dtype, 17, code * 17) for n, code in enumerate(codes)}))
    for n, value in enumerate(as_float64(dtype, b"".join(codes)).tolist()):
        number = value if np.isfinite(value) else None
        expected = (number, number, number, 17 * np.isnan(value), 17 * np.isinf(value))
        assert tuple(ours[f"c{n}"][key] for key in ("min", "max", "mean", "nan", "inf")) == expected, hex(n)


def test_every_f4_code_decodes_as_in_ml_dtypes(tmp_path):
    ours = stats(write(tmp_path / "m.safetensors", {f"c{n}": ("F4", 2, bytes([n * 17])) for n in range(16)}))
    expected = np.arange(16, dtype=np.uint8).view(ml_dtypes.float4_e2m1fn).astype(np.float64)
    assert [ours[f"c{n}"]["mean"] for n in range(16)] == expected.tolist()


@pytest.mark.parametrize("dtype", [name for name in DTYPES if name not in ("BOOL", "F64")])
def test_statistics_of_random_bytes_equal_numpy(dtype, tmp_path):
    count = 300_007
    data = np.random.default_rng(0).bytes(count * np.dtype(DTYPES[dtype]).itemsize)
    path = write(tmp_path / "m.safetensors", {"odd": ("U8", 1, b"\1"), "w": (dtype, count, data)})
    assert_matches(stats(path)["w"], as_float64(dtype, data))


def test_statistics_of_real_checkpoints_equal_numpy(weights):
    ours = stats(weights)
    tensors = deserialize(weights.read_bytes())
    assert len(ours) == len(tensors)
    for name, tensor in tensors:
        values = as_float64(tensor["dtype"], tensor["data"])
        if np.isfinite(values).any():
            assert_matches(ours[name], values)
        else:
            assert ours[name]["nan"] + ours[name]["inf"] == values.size


def test_real_models_pass_the_deep_check(weights):
    reply = cli_json("check", weights, "--deep", "--strict", "--no-config")
    assert reply["tensors_read"] == reply["tensor_count"]
    assert reply["sha256"] == {weights.name: hashlib.sha256(weights.read_bytes()).hexdigest()}
    assert "blob" in reply["checked"]


def test_value_differences_equal_numpy(tmp_path):
    rng = np.random.default_rng(0)
    count = 2_500_001
    before = rng.normal(size=count).astype(np.float32)
    after = (before + rng.normal(scale=0.1, size=count)).astype(ml_dtypes.bfloat16)
    first = write(tmp_path / "a.safetensors", {"w": ("F32", count, before.tobytes())})
    second = write(tmp_path / "b.safetensors", {"w": ("BF16", count, after.tobytes())})

    (ours,) = json.loads(run_cli("diff", first, second, "--values", "--json").stdout)["tensors"]

    a, b = before.astype(np.float64), after.astype(np.float64)
    assert ours["max_abs_diff"] == np.abs(a - b).max()
    assert ours["cosine"] == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b), rel=1e-12)
