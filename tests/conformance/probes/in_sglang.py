"""Takes an SGLang server command as far as a loaded drafter, on the CPU."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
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


def launch(arguments: list[str], environment: dict[str, str]) -> dict[str, Any]:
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
