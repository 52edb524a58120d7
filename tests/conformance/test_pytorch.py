"""Files that torch.save wrote, read by us and by torch."""

import argparse
import json
import pickle
import zipfile

import pytest
import torch
import torch.distributed.checkpoint
import torch.utils.serialization
import transformers
from harness import cli, cli_json, run_cli
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file

DTYPES = {
    torch.float64: "F64",
    torch.float32: "F32",
    torch.float16: "F16",
    torch.bfloat16: "BF16",
    torch.complex64: "C64",
    torch.int64: "I64",
    torch.int32: "I32",
    torch.int16: "I16",
    torch.int8: "I8",
    torch.uint8: "U8",
    torch.uint16: "U16",
    torch.uint32: "U32",
    torch.uint64: "U64",
    torch.bool: "BOOL",
    torch.float8_e4m3fn: "F8_E4M3",
    torch.float8_e5m2: "F8_E5M2",
}


def varied():
    torch.manual_seed(0)
    cube = torch.randn(5, 7, 9)
    attributed = torch.randn(3)
    attributed.note = "x"
    tensors = {f"as.{name}": (torch.rand(3, 5) * 100).to(dtype) for dtype, name in DTYPES.items()}
    return tensors | {
        "cube": cube,
        "tied": cube,
        "permuted": cube.permute(2, 0, 1),
        "sliced": cube[1:4, ::2, 3:],
        "row": cube[2, 3],
        "expanded": cube[0, 0].expand(4, 9),
        "scalar": cube[4, 6, 8],
        "empty": torch.zeros(0, 3),
        "channels_last": torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last),
        "large_transposed": torch.randn(1100, 1300).t(),
        "parameter": torch.nn.Parameter(torch.randn(4)),
        "attributed": attributed,
    }


def reply_of(*arguments):
    return json.loads(run_cli(*arguments, "--json").stdout)


def problems(*arguments):
    return {each["code"] for each in reply_of(*arguments)["findings"] if each["severity"] != "note"}


def raw(tensor):
    return tensor.detach().clone(memory_format=torch.contiguous_format).reshape(-1).view(torch.uint8)


def assert_lists(path, tensors):
    listed = {each["name"]: (each["dtype"], each["shape"]) for each in cli_json("list", path)["tensors"]}
    assert listed == {name: (DTYPES[tensor.dtype], list(tensor.shape)) for name, tensor in tensors.items()}


def assert_converts(path, tensors, folder):
    cli("export", path, "--bundle", folder)
    converted = load_file(folder / "model.safetensors")
    assert converted.keys() == tensors.keys()
    assert [name for name in tensors if not torch.equal(raw(converted[name]), raw(tensors[name]))] == []


def rezipped(path, method):
    with zipfile.ZipFile(path) as old:
        entries = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w", method) as new:
        new.comment = b"zipped again"
        for name, content in entries.items():
            new.writestr(name, content)


@pytest.mark.parametrize("how", ["plain", "protocol 4", "nested", "zipped again", "aligned to pages"])
def test_tensors_list_and_read_as_torch_has_them(how, tmp_path):
    tensors, path = varied(), tmp_path / "weights.pt"
    saved = {"epoch": 3, "model": tensors, "optimizer": {"state": {0: torch.ones(2)}}} if how == "nested" else tensors
    with torch.utils.serialization.config.patch({"save.storage_alignment": 4096 if "pages" in how else 64}):
        torch.save(saved, path, pickle_protocol=4 if how == "protocol 4" else 2)
    if how == "zipped again":
        rezipped(path, zipfile.ZIP_STORED)
    assert_lists(path, tensors)
    assert_converts(path, tensors, tmp_path / "out")
    if how == "protocol 4":
        with pytest.raises(pickle.UnpicklingError):
            torch.load(path, weights_only=True)
    assert problems("check", path, "--deep") == ({"unsupported-format"} if how == "protocol 4" else set())
    assert run_cli("diff", path, tmp_path / "out", "--values").returncode == 0


def test_a_whole_module_lists_as_its_state_dict_and_names_its_code(tmp_path):
    model = torch.nn.Sequential(torch.nn.Linear(3, 4), torch.nn.BatchNorm1d(4))
    torch.save(model, tmp_path / "model.pth")
    assert_lists(tmp_path / "model.pth", model.state_dict())
    assert problems("list", tmp_path / "model.pth") == {"pickle-code"}


class Payload:
    def __reduce__(self):
        return print, ("ran",)


@pytest.mark.parametrize(
    "extra", [Payload(), argparse.Namespace(), {1, 2}, b"x", torch.Size([2]), torch.device("cpu"), torch.int8, 1j]
)
def test_we_warn_of_code_exactly_when_torch_refuses_it(extra, tmp_path):
    torch.save({"w": torch.ones(2), "extra": extra}, tmp_path / "x.pt")
    unsafe = torch.serialization.get_unsafe_globals_in_checkpoint(tmp_path / "x.pt")
    assert problems("list", tmp_path / "x.pt") == ({"pickle-code"} if unsafe else set())


def test_a_compressed_archive_lists_and_says_why_it_has_no_values(tmp_path):
    tensors, path = varied(), tmp_path / "weights.pt"
    torch.save(tensors, path)
    rezipped(path, zipfile.ZIP_DEFLATED)
    assert_lists(path, tensors)
    assert problems("export", path, "--bundle", tmp_path / "out") == {"cannot-convert"}


@pytest.mark.filterwarnings("ignore")
def test_legacy_and_distributed_formats_are_named_with_a_way_that_works(tmp_path):
    from torch.distributed.checkpoint.format_utils import dcp_to_torch_save

    tensors = {"a.weight": torch.ones(2, 3)}
    torch.save(tensors, tmp_path / "old.bin", _use_new_zipfile_serialization=False)
    torch.distributed.checkpoint.save({"model": tensors}, checkpoint_id=tmp_path / "pieces", no_dist=True)
    assert problems("list", tmp_path / "old.bin") == problems("list", tmp_path / "pieces") == {"unsupported-format"}
    torch.save(torch.load(tmp_path / "old.bin", weights_only=True), tmp_path / "new.bin")
    dcp_to_torch_save(tmp_path / "pieces", tmp_path / "joined.pt")
    for name in ("new.bin", "joined.pt"):
        assert_lists(tmp_path / name, tensors)


def test_a_file_over_4_gib(tmp_path):
    large = torch.empty(2**32 + 4096, dtype=torch.uint8)
    large.view(-1, 4096)[:] = torch.arange(4096) % 251
    large[-1] = 255
    behind = {"behind": torch.arange(12.0), "end": large[-8:]}
    path = tmp_path / "large.bin"
    try:
        torch.save({"large": large, **behind}, path)
        assert_lists(path, {"large": large, **behind})
        assert problems("check", path, "--deep") == set()
        save_file({name: tensor.clone() for name, tensor in behind.items()}, tmp_path / "behind.safetensors")
        compared = reply_of("diff", path, tmp_path / "behind.safetensors", "--values")["tensors"]
        assert {each["name"]: each["change"] for each in compared} == {
            "behind": "same",
            "end": "same",
            "large": "removed",
        }
    finally:
        path.unlink(missing_ok=True)


@pytest.mark.parametrize("shards", [1, 3])
def test_a_converted_bundle_gives_the_same_logits(shards, tmp_path):
    source = snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "model.safetensors"])
    model = transformers.AutoModelForCausalLM.from_pretrained(source)
    model.config.save_pretrained(tmp_path / "bin")
    state = model.state_dict()
    if shards == 1:
        torch.save(state, tmp_path / "bin" / "pytorch_model.bin")
        tying = cli_json("infer", tmp_path / "bin", "--no-config")["fields"]["tie_word_embeddings"]
        assert (tying["value"], tying["origin"]) == (True, "proven")
    else:
        files = {name: f"pytorch_model-0000{index % 3 + 1}-of-00003.bin" for index, name in enumerate(state)}
        for file in set(files.values()):
            torch.save({name: state[name] for name in state if files[name] == file}, tmp_path / "bin" / file)
        index = {"metadata": {}, "weight_map": files}
        (tmp_path / "bin" / "pytorch_model.bin.index.json").write_text(json.dumps(index))
    assert problems("check", tmp_path / "bin", "--deep") == set()

    cli("export", tmp_path / "bin", "--bundle", tmp_path / "out")
    converted, report = transformers.AutoModelForCausalLM.from_pretrained(
        tmp_path / "out", use_safetensors=True, output_loading_info=True
    )
    assert not report["missing_keys"] and not report["unexpected_keys"]
    tokens = torch.arange(100, 116)[None]
    assert torch.equal(converted(tokens).logits, model(tokens).logits)
