"""Records a target's greedy answers and the output of each of its layers. docs/using/measuring.md has the format.

Shapewright runs this with `python -c`. The request is one line of JSON on standard input. Each message goes to standard
output as a marked line of JSON, and Shapewright puts it into words.
"""

from __future__ import annotations

import sys

# `python -c` looks for modules in the current folder first, and that may be a checkpoint's.
sys.path[:] = [entry for entry in sys.path if entry]

import contextlib
import importlib.util
import inspect
import json
import math
import os
import random
import shutil
import signal
import struct
from pathlib import Path
from typing import Any, BinaryIO

BATCH_TOKENS = 16384
SPARE_GPU_BYTES = 3 << 30
HEADER_BYTES = 1 << 20
ITEM_BYTES = {"BF16": 2, "I64": 8}
# Shares of the progress bar, out of 1000.
ANSWERING, ANSWERING_LONG, WRITING = 600, 200, 200


class Refusal(Exception):
    def __init__(self, kind: str, detail: object = "", **numbers: int) -> None:
        self.message = {"kind": kind, "detail": str(detail).strip().split("\n")[0][:300], **numbers}


def tell(**message: Any) -> None:
    print("\nshapewright " + json.dumps(message), flush=True)


def free_memory() -> int:
    """What this process may still take, in a container too."""
    limits = [1 << 62]
    with contextlib.suppress(OSError, IndexError):
        limits.append(int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) * 1024)
    with contextlib.suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)


def placement(folder: Path) -> tuple[str, Any]:
    """The device and the dtype. The device `auto` spreads the model over all GPUs."""
    import torch

    # Other files in the folder may hold the same weights again.
    files = list(folder.glob("model*.safetensors")) or list(folder.glob("*.safetensors")) or folder.glob("*.bin")
    size = sum(file.stat().st_size for file in files)
    room = []
    for gpu in range(torch.cuda.device_count()):
        try:
            room.append(torch.cuda.mem_get_info(gpu)[0] - SPARE_GPU_BYTES)
        except RuntimeError:  # It is full, or another process holds it alone.
            room.append(0)
    if room and max(room) > size:
        return f"cuda:{room.index(max(room))}", "auto"
    if sum(max(0, free) for free in room) > size and importlib.util.find_spec("accelerate"):
        return "auto", "auto"
    if size > free_memory():
        raise Refusal("no-memory", needed=size, free=free_memory())
    # Most CPUs only emulate BF16, several times slower.
    return "cpu", torch.float32 if 4 * size < free_memory() else torch.bfloat16


def load_model(folder: Path, trusts_code: bool) -> Any:
    import transformers

    stated = json.loads((folder / "config.json").read_bytes())
    kind = stated.get("model_type", "")
    if kind not in transformers.CONFIG_MAPPING and not (trusts_code and "auto_map" in stated):
        cause = "needs-code" if "auto_map" in stated else "unknown-architecture"
        raise Refusal(cause, f"{kind or '?'}, transformers {transformers.__version__}")
    loader = transformers.AutoModelForCausalLM
    # Only the class that it was saved with finds the weights of a multimodal model.
    if "text_config" in stated and not trusts_code:
        loader = getattr(transformers, (stated.get("architectures") or ["none"])[0], loader)
    device, dtype = placement(folder)
    options = {"dtype": dtype, "trust_remote_code": trusts_code, "local_files_only": True}
    if device != "cpu" and importlib.util.find_spec("accelerate"):
        options["device_map"] = device
    model, loading = loader.from_pretrained(folder, output_loading_info=True, **options)
    if loading["missing_keys"]:
        raise Refusal("missing-weights", min(loading["missing_keys"]))
    if not model.can_generate() or model.config.is_encoder_decoder:
        raise Refusal("unsupported", "it is not a decoder-only language model")
    return (model if "device_map" in options else model.to(device)).eval()


class Target:
    def __init__(self, folder: Path, trusts_code: bool) -> None:
        import torch
        import transformers

        self.model = load_model(folder, trusts_code)
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, trust_remote_code=trusts_code, local_files_only=True
            )
        except (OSError, ValueError, TypeError) as error:
            raise Refusal("no-tokenizer", error) from error
        # With no files, transformers 5 makes a tokenizer that has only special tokens.
        if len(self.tokenizer) <= len(self.tokenizer.added_tokens_decoder) + 1:
            raise Refusal("no-tokenizer", "it has no vocabulary")

        config = self.model.config.get_text_config()
        self.context = getattr(config, "max_position_embeddings", None) or 1 << 20
        stacks = (part for part in self.model.get_decoder().modules() if isinstance(part, torch.nn.ModuleList))
        self.layers: Any = next((stack for stack in stacks if len(stack) == config.num_hidden_layers), None)
        head = self.model.get_output_embeddings()
        if self.layers is None or not isinstance(head, torch.nn.Linear) or head.bias is not None:
            raise Refusal("unsupported", "its layers or its head are not of the usual form")
        if head.weight.element_size() < 2:
            raise Refusal("unsupported", "its head is quantised")
        self.tables = {"embedding": self.model.get_input_embeddings().weight}
        if head.weight.data_ptr() != self.tables["embedding"].data_ptr():
            self.tables["head"] = head.weight

        stated = self.model.generation_config.eos_token_id
        self.ends = {*(stated if isinstance(stated, list) else [stated]), self.tokenizer.eos_token_id} - {None}
        self.padding = min(self.ends, default=0)
        # The checkpoint's own settings may sample or punish repeats.
        self.model.generation_config = transformers.GenerationConfig(
            do_sample=False, eos_token_id=sorted(self.ends) or None, pad_token_id=self.padding
        )
        widths = set()
        self.run([0, 1, 2], lambda _, rows: widths.add(rows.shape[1]))
        if len(widths) != 1:
            raise Refusal("unsupported", "its layers differ in width")
        self.width: int = widths.pop()

    def tokens_of(self, prompt: dict[str, Any]) -> list[int]:
        if "question" in prompt and self.tokenizer.chat_template:
            prompt = {"messages": [{"role": "user", "content": prompt["question"]}]}
        if "question" in prompt:
            return list(self.tokenizer(prompt["question"] + "\n")["input_ids"])
        if "messages" in prompt:
            if not self.tokenizer.chat_template:
                raise Refusal("no-template", line=prompt["line"])
            options = prompt.get("chat_template_kwargs") or {}
            try:
                text = self.tokenizer.apply_chat_template(
                    prompt["messages"], tokenize=False, add_generation_prompt=True, **options
                )
            except Exception as error:  # A template may raise anything.
                raise Refusal("bad-prompt", error, line=prompt.get("line", 0)) from error
            return list(self.tokenizer(text, add_special_tokens=False)["input_ids"])
        ids = list(self.tokenizer(prompt["prompt"])["input_ids"])
        # A prompt that spells out its start token must not get a second one.
        return ids[1:] if ids[:2] == [self.tokenizer.bos_token_id] * 2 else ids

    def answer(self, prompts: list[list[int]], count: int, batch: int, first: int, share: int) -> list[list[int]]:
        import torch

        answers: list[list[int]] = [[] for _ in prompts]
        order = sorted(range(len(prompts)), key=lambda index: len(prompts[index]))
        for start in range(0, len(order), batch):
            group = [prompts[index] for index in order[start : start + batch]]
            longest = len(group[-1])
            ids = [[self.padding] * (longest - len(prompt)) + prompt for prompt in group]
            mask = [[0] * (longest - len(prompt)) + [1] * len(prompt) for prompt in group]

            def report(so_far: Any, scores: Any, start: int = start, longest: int = longest) -> Any:
                done = start + len(so_far) * (so_far.shape[1] - longest) / count
                tell(progress=[first + int(share * done / len(prompts)), 1000])
                return scores

            output = self.model.generate(
                input_ids=torch.tensor(ids, device=self.model.device),
                attention_mask=torch.tensor(mask, device=self.model.device),
                max_new_tokens=count,
                logits_processor=[report],
            )
            for index, row in zip(order[start:], output[:, longest:].tolist()):
                end = next((at + 1 for at, token in enumerate(row) if token in self.ends), len(row))
                answers[index] = row[:end]
        return answers

    def run(self, tokens: list[int], take: Any) -> None:
        """Calls `take(layer, rows)` with each layer's output. `hidden_states` would have the last one normalised."""
        import torch

        def hook_of(layer: int) -> Any:
            def hook(_module: Any, _inputs: Any, output: Any) -> None:
                states = output[0] if isinstance(output, (tuple, list)) else output
                if tuple(states.shape[:2]) != (1, len(tokens)):
                    raise Refusal("unsupported", "its layers' outputs are not of the usual form")
                take(layer, states.reshape(len(tokens), -1))

            return hook

        options = {"logits_to_keep": 1} if "logits_to_keep" in inspect.signature(self.model.forward).parameters else {}
        with contextlib.ExitStack() as hooks, torch.inference_mode():
            for index, layer in enumerate(self.layers):
                hooks.enter_context(layer.register_forward_hook(hook_of(index)))
            self.model(input_ids=torch.tensor([tokens], device=self.model.device), use_cache=False, **options)

    def description(self) -> dict[str, Any]:
        import torch
        import transformers

        table = self.tables["embedding"]
        some = torch.arange(min(256, len(table)), device=table.device)
        scale = self.model.get_input_embeddings()(some).float().norm() / table[some].float().norm()
        return {
            "embedding_scale": round(scale.item(), 4),
            "tokenizer_size": len(self.tokenizer),
            "tokenizer_mask": self.tokenizer.mask_token_id,
            "special_tokens": {str(at): str(token) for at, token in self.tokenizer.added_tokens_decoder.items()},
            "end_tokens": sorted(self.ends),
            "transformers": transformers.__version__,
        }


class RecordingFile:
    """A safetensors file whose tensors are filled a few rows at a time, in any order."""

    def __init__(self, file: BinaryIO, shapes: dict[str, list[int]], description: dict[str, Any]) -> None:
        self.file = file
        self.entries: dict[str, Any] = {}
        lists = {name: shape for name, shape in shapes.items() if len(shape) == 1}
        lists.update({name + ".row_sums": shape[:1] for name, shape in shapes.items() if len(shape) == 2})
        end = 0
        for name, shape in {**lists, **shapes}.items():
            dtype = "I64" if len(shape) == 1 else "BF16"
            begin, end = end, end + ITEM_BYTES[dtype] * math.prod(shape)
            self.entries[name] = {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}
        metadata = {"shapewright_recording": json.dumps(description)}
        header = json.dumps({"__metadata__": metadata, **self.entries}).encode()
        header += b" " * (-len(header) % 8)
        file.write(struct.pack("<Q", len(header)) + header)
        self.start = file.tell()

    def put_numbers(self, name: str, first: int, numbers: list[int]) -> None:
        self.file.seek(self.start + self.entries[name]["data_offsets"][0] + 8 * first)
        self.file.write(struct.pack(f"<{len(numbers)}q", *numbers))

    def put_rows(self, name: str, first: int, rows: Any) -> None:
        import torch

        if not rows.isfinite().all():
            raise Refusal("non-finite", name)
        bits = rows.detach().to("cpu", torch.bfloat16).contiguous().view(torch.int16).numpy()
        self.file.seek(self.start + self.entries[name]["data_offsets"][0] + 2 * first * rows.shape[1])
        self.file.write(bits.tobytes())
        self.put_numbers(name + ".row_sums", first, bits.view("uint16").sum(1, dtype="int64").tolist())


def long_prompts(texts: list[list[int]], asked: list[list[int]], count: int, size: int) -> list[list[int]]:
    """Each is the short texts in another order, and then one of their prompts again."""
    prompts = []
    for index in range(count):
        question = asked[index * len(asked) // count]
        shuffled = random.Random(index).sample(texts, len(texts))
        notes = [token for text in shuffled for token in text]
        room = max(0, size - len(question))
        prompts.append((notes * (room // len(notes) + 1))[:room] + question)
    return prompts


def write(path: Path, target: Target, prompts: list[list[int]], texts: list[list[int]], about: dict[str, Any]) -> None:
    tokens = [token for text in texts for token in text]
    lists = {"tokens": tokens, "text_lengths": list(map(len, texts)), "prompt_lengths": list(map(len, prompts))}
    shapes = {name: [len(numbers)] for name, numbers in lists.items()}
    shapes.update({name: list(table.shape) for name, table in target.tables.items()})
    shapes.update({f"outputs.{layer}": [len(tokens), target.width] for layer in range(len(target.layers))})
    with path.open("xb") as file:
        recording = RecordingFile(file, shapes, {**about, **target.description(), "token_sum": sum(tokens)})
        for name, numbers in lists.items():
            recording.put_numbers(name, 0, numbers)
        for name, table in target.tables.items():
            for row in range(0, len(table), 4096):
                recording.put_rows(name, row, table[row : row + 4096])
        first = 0
        for text in texts:
            target.run(text, lambda layer, rows, first=first: recording.put_rows(f"outputs.{layer}", first, rows))
            first += len(text)
            tell(progress=[1000 - WRITING + WRITING * first // len(tokens), 1000])
        file.flush()
        os.fsync(file.fileno())


def record(request: dict[str, Any]) -> None:
    for package in ("torch", "transformers"):
        if not importlib.util.find_spec(package):
            raise Refusal("missing-package", package)
    path, count = Path(request["output"]), request["tokens"]
    target = Target(Path(request["folder"]), request["trusts_code"])
    prompts = [target.tokens_of(prompt) for prompt in request["prompts"]]
    context = min(target.context, request["longest_text"])
    for prompt, ids in zip(request["prompts"], prompts):
        if not ids or len(ids) + count > context:
            raise Refusal("too-long", line=prompt.get("line", 0), needed=len(ids) + count, free=context)

    long_count, long_size = request["long_count"], min(request["long_size"], context - count)
    most = sum(len(prompt) + count for prompt in prompts) + long_count * (long_size + count)
    size = HEADER_BYTES + most * (8 + len(target.layers) * (2 * target.width + 8))
    size += sum(2 * table.numel() + 8 * len(table) for table in target.tables.values())
    if size > shutil.disk_usage(path.parent).free:
        raise Refusal("no-space", needed=size, free=shutil.disk_usage(path.parent).free)
    tell(plan={"bytes": size, "texts": len(prompts) + long_count, "device": str(target.model.device)})

    share = ANSWERING + (0 if long_count else ANSWERING_LONG)
    # A batch is as long as its longest prompt, and so is its cache.
    batch = max(1, BATCH_TOKENS // (max(map(len, prompts)) + count))
    texts = [prompt + answer for prompt, answer in zip(prompts, target.answer(prompts, count, batch, 0, share))]
    more = long_prompts(texts, prompts, long_count, long_size)
    texts += [prompt + answer for prompt, answer in zip(more, target.answer(more, count, 1, share, ANSWERING_LONG))]
    write(path, target, prompts + more, texts, request["description"])
    tell(result={})


def refusal_of(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, MemoryError) or any(words in str(error) for words in ("out of memory", "allocate memory")):
        return Refusal("no-memory", error)
    if isinstance(error, ImportError):
        return Refusal(
            "missing-package", error.name if isinstance(error, ModuleNotFoundError) and error.name else error
        )
    return Refusal("failed", f"{type(error).__name__}: {error}")


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))
    try:
        record(request)
    except BaseException as error:  # noqa: BLE001  whatever ends the run, no file may stay
        Path(request["output"]).unlink(missing_ok=True)
        if isinstance(error, Exception):
            tell(error=refusal_of(error).message)
        sys.exit(1)


main()
