"""Takes an SGLang server command as far as a loaded drafter, on the CPU."""

import ast
import importlib
import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import sglang.srt.models
import torch
from settings import parameter_shapes, settings_of
from sglang.srt.configs.load_config import LoadConfig
from sglang.srt.configs.model_config import ModelConfig
from sglang.srt.distributed import parallel_state
from sglang.srt.model_executor.model_runner_components import attention_backend_setup, spec_aux_hidden_state
from sglang.srt.model_loader.loader import _initialize_model
from sglang.srt.model_loader.utils import set_default_torch_dtype
from sglang.srt.runtime_context import SpawnRanks, get_spec, publish
from sglang.srt.server_args import prepare_server_args
from sglang.srt.speculative.dspark_components.dspark_config import resolve_runtime_config
from sglang.srt.speculative.spec_info import SpeculativeAlgorithm
from weights import load_and_compare

# Without a GPU, SGLang's RoPE module looks up this kernel of vLLM's when it is built. Only a forward pass calls it.
sys.modules["vllm._custom_ops"] = SimpleNamespace(rotary_embedding=None)  # type: ignore[assignment]


def _configure(arguments: list[str]) -> Any:
    entry = ["sglang", "serve"] if arguments[0] == "sglang" else [arguments[0], "-m", "sglang.launch_server"]
    assert arguments[: len(entry)] == entry, arguments
    # The argument checks refuse these algorithms on a CPU, so they are told of a GPU that nothing goes on to use.
    server_args = prepare_server_args([*arguments[len(entry) :], "--device", "cuda", "--attention-backend", "triton"])
    server_args.resolve_once()
    publish(server_args, role="scheduler", ranks=SpawnRanks(world_rank=0))
    if not torch.distributed.is_initialized():
        parallel_state.init_distributed_environment(1, 0, Path("process-group").absolute().as_uri(), 0, "gloo")
        parallel_state.initialize_model_parallel()
    return server_args


def _build(config: Any) -> Any:
    with set_default_torch_dtype(config.dtype):
        return _initialize_model(config, LoadConfig())


def _block(drafter: Any, algorithm: Any, vocab_size: int) -> dict[str, Any]:
    tokens = get_spec().speculative_num_draft_tokens
    if not algorithm.is_dspark():
        return {"block_size": tokens, "proposals": tokens - 1, "mask_token_id": drafter.draft_config.mask_token_id}
    runtime = resolve_runtime_config(
        draft_hf_config=drafter.config, speculative_num_draft_tokens=tokens, target_vocab_size=vocab_size
    )
    block_size = runtime.gamma if drafter.sample_from_anchor else runtime.gamma + 1
    return {"block_size": block_size, "proposals": runtime.gamma, "mask_token_id": runtime.mask_token_id}


def _build_pair(arguments: list[str], environment: dict[str, str]) -> tuple[Any, Any, Any]:
    """The target's config, the target as it is set up to be tapped, and the drafter."""
    with patch.dict(os.environ, environment):
        server_args = _configure(arguments)
    algorithm = SpeculativeAlgorithm.from_string(get_spec().speculative_algorithm)
    folder = get_spec().speculative_draft_model_path
    target_config = ModelConfig.from_server_args(server_args)
    taps = spec_aux_hidden_state.resolve_spec_aux_hidden_state_config(
        server_args=server_args, model_config=target_config, spec_algorithm=algorithm, is_draft_worker=False
    )
    target = _build(target_config)
    attention_backend_setup.configure_aux_hidden_state_capture(
        model=target,
        eagle_use_aux_hidden_state=taps.eagle_use_aux_hidden_state,
        eagle_aux_hidden_state_layer_ids=taps.eagle_aux_hidden_state_layer_ids,
        dflash_use_aux_hidden_state=taps.dflash_use_aux_hidden_state,
        dflash_target_layer_ids=taps.dflash_target_layer_ids,
        is_dspark=taps.is_dspark,
    )
    with patch.dict(os.environ, SGLANG_RAGGED_VERIFY_MODE="compact"):  # the default mode builds no confidence head
        drafter = _build(ModelConfig.from_server_args(server_args, model_path=folder, is_draft_model=True))
    return target_config, target, drafter


def launch(arguments: list[str], environment: dict[str, str]) -> dict[str, Any]:
    target_config, target, drafter = _build_pair(arguments, environment)
    algorithm = SpeculativeAlgorithm.from_string(get_spec().speculative_algorithm)
    folder = get_spec().speculative_draft_model_path
    model = drafter.model if algorithm.is_eagle3() else drafter
    attention = [layer.self_attn for layer in model.layers]
    seen = {
        "target": target_config.model_path,
        "class": type(drafter).__name__,
        "captured_inputs": list(target.model.layers_to_capture),
        # SGLang stores how far a window reaches back, which leaves out the current token.
        "windows": [each.attn.sliding_window_size + 1 or None for each in attention],
        "rope_theta": attention[0].rotary_emb.base,
        "rotary_dim": attention[0].rotary_emb.rotary_dim,
        "rms_norm_eps": model.norm.variance_epsilon,
        **load_and_compare(drafter, folder),
    }
    if algorithm.is_eagle3():
        seen["proposals"] = get_spec().speculative_num_steps
        seen["draft_vocab_size"] = drafter.lm_head.org_vocab_size
    else:
        seen |= _block(drafter, algorithm, target_config.vocab_size)
        seen["causal"] = [each.attn.attn_type.name == "DECODER" for each in attention]
        seen["selector_top_k"] = drafter.draft_config.selector_top_k
        seen["shift_label"] = drafter.shift_label
    return seen


def drafter_classes() -> list[str]:
    """SGLang has one registry, which leaves out what it cannot import here, so this reads each file's EntryClass."""
    names = []
    for file in Path(next(iter(sglang.srt.models.__path__))).rglob("*.py"):
        for statement in ast.parse(file.read_text()).body:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "EntryClass":
                names += [(file.stem, node.id) for node in ast.walk(statement.value) if isinstance(node, ast.Name)]
    drafts = re.compile("draft|dflash|dspark|eagle|mtp|nextn|assistant|medusa", re.IGNORECASE)
    return sorted({name for module, name in names if drafts.search(module + name)})


def build(target: str, drafter: str, method: str, proposals: int) -> dict[str, Any]:
    """What the drafter's config alone makes of it: `settings`, and the `shapes` of its parameters."""
    arguments = ["sglang", "serve", "--model-path", target, "--speculative-algorithm", method.upper()]
    arguments += ["--speculative-draft-model-path", drafter]
    if method == "eagle3":
        arguments += ["--speculative-num-steps", str(proposals), "--speculative-eagle-topk", "1"]
        arguments += ["--speculative-num-draft-tokens", str(proposals + 1)]
    target_config, tapped, model = _build_pair(arguments, {"SGLANG_ALLOW_OVERWRITE_LONGER_CONTEXT_LEN": "1"})
    seen = settings_of(model) | {"taps": list(tapped.model.layers_to_capture)}
    if hasattr(model, "draft_config"):
        seen |= _block(model, SpeculativeAlgorithm.from_string(method.upper()), target_config.vocab_size)
        seen["parsed"] = repr(model.draft_config)
    elif method != "eagle3":
        seen["parsed"] = repr(sorted(model.config.dflash_config.items()))
    return {"settings": seen, "shapes": parameter_shapes(model)}


def eagle3_inputs(model: str, ids: list[int], depth: int) -> list[int]:
    """The layers whose input a target's class captures for these ids of eagle_config."""
    module, name = model.rsplit(".", 1)
    stand_in = SimpleNamespace(
        pp_group=SimpleNamespace(is_last_rank=True),
        config=SimpleNamespace(num_hidden_layers=depth),
        model=SimpleNamespace(),
    )
    getattr(importlib.import_module(f"sglang.srt.models.{module}"), name).set_eagle3_layers_to_capture(stand_in, ids)
    return list(stand_in.model.layers_to_capture)


def muse_ids(architecture: str, ids: list[int]) -> list[int]:
    """The ids that a Muse Glimmer target is given for a drafter of this class."""
    mapped = spec_aux_hidden_state._map_muse_target_layer_ids(
        target_hf_config=SimpleNamespace(model_type="muse_glimmer"),
        draft_hf_config=SimpleNamespace(architectures=[architecture]),
        layer_ids=ids,
    )
    return list(mapped)
