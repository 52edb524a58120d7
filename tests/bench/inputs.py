"""Writes the checkpoints that are measured. Only the drafter takes disk space; the others' data is a hole."""

import json
import math
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import numpy as np

DRAFTER_HEADER = Path(__file__).parents[2] / "resources" / "example-header.json"
ELEMENT_BYTES = {"F32": 4, "BF16": 2, "F8_E4M3": 1, "I64": 8}


class Tensor(NamedTuple):
    name: str
    dtype: str
    shape: list[int]

    @property
    def size(self) -> int:
        return math.prod(self.shape) * ELEMENT_BYTES[self.dtype]


def framed_header(tensors: list[Tensor], metadata: dict[str, str] | None = None) -> bytes:
    entries: dict[str, Any] = {"__metadata__": metadata or {"format": "pt"}}
    offset = 0
    for tensor in tensors:
        entries[tensor.name] = {
            "dtype": tensor.dtype,
            "shape": tensor.shape,
            "data_offsets": [offset, offset + tensor.size],
        }
        offset += tensor.size
    text = json.dumps(entries, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    return struct.pack("<Q", len(text)) + text


def drafter_tensors() -> list[Tensor]:
    """Those of z-lab/Qwen3.6-27B-DFlash."""
    entries = json.loads(DRAFTER_HEADER.read_text())
    return [Tensor(name, entry["dtype"], entry["shape"]) for name, entry in entries.items() if "shape" in entry]


def write_filled(path: Path, tensors: list[Tensor]) -> Path:
    """Fills BF16 tensors with normally distributed values."""
    # A prime length, so that no two rows are equal.
    noise = np.random.default_rng(0).normal(0, 0.02, 15_485_863).astype("<f4")
    pools = {centre: ((noise + centre).view("<u4") >> 16).astype("<u2").tobytes() for centre in (0, 1)}
    with path.open("wb") as file:
        file.write(framed_header(tensors))
        for tensor in tensors:
            pool = pools[1 if "norm" in tensor.name else 0]
            for start in range(0, tensor.size, len(pool)):
                file.write(pool[: tensor.size - start])
    return path


def write_sparse_recording(path: Path, texts: int, length: int, answer: int) -> Path:
    """Of Qwen3.6-27B's sizes. Every token and every value is zero, and so is every checksum."""
    config = {"hidden_size": 5120, "num_hidden_layers": 64, "vocab_size": 248320, "rope_theta": 1e7}
    description = {"version": 1, "target": {"name": "synthetic", "config": config}, "token_sum": 0}
    tensors = [Tensor(name, "I64", [texts]) for name in ("text_lengths", "prompt_lengths")]
    tensors.append(Tensor("tokens", "I64", [texts * length]))
    matrices = {"embedding": 248320, "head": 248320} | {f"outputs.{layer}": texts * length for layer in range(64)}
    for name, rows in matrices.items():
        tensors += [Tensor(name, "BF16", [rows, 5120]), Tensor(f"{name}.row_sums", "I64", [rows])]
    header = framed_header(tensors, {"shapewright_recording": json.dumps(description)})
    with path.open("wb") as file:
        file.write(header + np.repeat([length, length - answer], texts).astype("<i8").tobytes())
        file.truncate(len(header) + sum(tensor.size for tensor in tensors))
    return path


def write_drafter_shards(folder: Path, count: int) -> list[Path]:
    folder.mkdir()
    tensors = sorted(drafter_tensors(), key=lambda tensor: tensor.size)
    names = [f"model-{number + 1:05}-of-{count:05}.safetensors" for number in range(count)]
    weight_map = {tensor.name: names[place % count] for place, tensor in enumerate(tensors)}
    index = {"metadata": {"total_size": sum(tensor.size for tensor in tensors)}, "weight_map": weight_map}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    return [write_filled(folder / name, tensors[number::count]) for number, name in enumerate(names)]


def fp8_matrix(name: str, rows: int, columns: int) -> Iterator[Tensor]:
    yield Tensor(f"{name}.weight", "F8_E4M3", [rows, columns])
    yield Tensor(f"{name}.weight_scale_inv", "F32", [math.ceil(rows / 128), math.ceil(columns / 128)])


def kimi_tensors(experts: int) -> Iterator[Tensor]:
    """With 384 experts, the 139,644 tensors of moonshotai/Kimi-K2-Instruct."""
    hidden = 7168

    def mlp(name: str, width: int) -> Iterator[Tensor]:
        yield from fp8_matrix(f"{name}.gate_proj", width, hidden)
        yield from fp8_matrix(f"{name}.up_proj", width, hidden)
        yield from fp8_matrix(f"{name}.down_proj", hidden, width)

    yield Tensor("model.embed_tokens.weight", "BF16", [163840, hidden])
    yield Tensor("model.norm.weight", "BF16", [hidden])
    yield Tensor("lm_head.weight", "BF16", [163840, hidden])
    for number in range(61):
        layer = f"model.layers.{number}"
        yield Tensor(f"{layer}.input_layernorm.weight", "BF16", [hidden])
        yield Tensor(f"{layer}.post_attention_layernorm.weight", "BF16", [hidden])
        yield Tensor(f"{layer}.self_attn.q_a_layernorm.weight", "BF16", [1536])
        yield Tensor(f"{layer}.self_attn.kv_a_layernorm.weight", "BF16", [512])
        yield Tensor(f"{layer}.self_attn.rotary_emb.inv_freq", "BF16", [56])
        yield from fp8_matrix(f"{layer}.self_attn.q_a_proj", 1536, hidden)
        yield from fp8_matrix(f"{layer}.self_attn.q_b_proj", 12288, 1536)
        yield from fp8_matrix(f"{layer}.self_attn.kv_a_proj_with_mqa", 576, hidden)
        yield from fp8_matrix(f"{layer}.self_attn.kv_b_proj", 16384, 512)
        yield from fp8_matrix(f"{layer}.self_attn.o_proj", hidden, 8192)
        if number == 0:
            yield from mlp(f"{layer}.mlp", 18432)
            continue
        yield Tensor(f"{layer}.mlp.gate.weight", "BF16", [experts, hidden])
        yield Tensor(f"{layer}.mlp.gate.e_score_correction_bias", "F32", [experts])
        yield from mlp(f"{layer}.mlp.shared_experts", 2048)
        for expert in range(experts):
            yield from mlp(f"{layer}.mlp.experts.{expert}", 2048)


def write_kimi(folder: Path, scale: int = 1) -> Path:
    """Kimi-K2 with `scale` times its experts and shards, and an index."""
    folder.mkdir()
    tensors = sorted(kimi_tensors(384 * scale))
    count = 61 * scale
    weight_map: dict[str, str] = {}
    for shard in range(count):
        name = f"model-{shard + 1:05}-of-{count:05}.safetensors"
        part = tensors[shard * len(tensors) // count : (shard + 1) * len(tensors) // count]
        weight_map |= {tensor.name: name for tensor in part}
        # The reference writer puts the widest dtype first.
        part.sort(key=lambda tensor: -ELEMENT_BYTES[tensor.dtype])
        with (folder / name).open("wb") as file:
            file.write(framed_header(part))
            file.truncate(file.tell() + sum(tensor.size for tensor in part))
    index = {"metadata": {"total_size": sum(tensor.size for tensor in tensors)}, "weight_map": weight_map}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index, indent=2))
    return folder


def write_sparse_gguf(path: Path, tokens: int = 248_320) -> Path:
    """The drafter, with a tokenizer as large as its target's. That is most of what a GGUF header holds."""
    writer = gguf.GGUFWriter(path, "dflash")
    writer.add_token_list([f"token{index}" for index in range(tokens)])
    writer.add_token_types([1] * tokens)
    writer.add_token_merges([f"tok en{index}" for index in range(tokens)])
    writer.add_array("dflash.target_layers", [2, 17, 32, 47, 62])
    writer.add_mask_token_id(248_070)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.QWEN3, 5)
    own = {"fc.weight": "fc.weight", "hidden_norm.weight": "enc.output_norm.weight"}
    for tensor in drafter_tensors():
        name = own.get(tensor.name) or names.get_name(f"model.{tensor.name}", [".weight"])
        writer.add_tensor_info(name, tensor.shape, np.dtype("f2"), tensor.size, gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    writer.close()
    with path.open("ab") as file:
        file.truncate(gguf.GGUFWriter.ggml_pad(file.tell(), 32) + sum(tensor.size for tensor in drafter_tensors()))
    return path
