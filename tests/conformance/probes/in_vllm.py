"""Takes a `vllm serve` command as far as a loaded drafter, on the CPU."""

import json
import os
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from settings import parameter_shapes, settings_of
from vllm.config import set_current_vllm_config
from vllm.distributed import ensure_model_parallel_initialized, init_distributed_environment
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.cli.serve import ServeSubcommand
from vllm.model_executor.model_loader.utils import initialize_model
from vllm.model_executor.models.registry import _SPECULATIVE_DECODING_MODELS
from vllm.utils.argparse_utils import FlexibleArgumentParser
from vllm.utils.torch_utils import set_default_torch_dtype
from vllm.v1.worker.gpu.spec_decode.eagle.eagle3_utils import (
    get_eagle3_aux_layers_from_config,
    set_eagle3_aux_hidden_state_layers,
)
from vllm.v1.worker.gpu.spec_decode.utils import get_parallel_drafting_token_id
from weights import load_and_compare


def _configure(arguments: list[str]) -> Any:
    assert arguments[0] == "vllm", arguments
    parser, command = FlexibleArgumentParser(), ServeSubcommand()
    command.subparser_init(parser.add_subparsers(required=True, dest="subparser"))
    # The tiny target has no tokenizer, and nothing here needs compiling.
    parsed = parser.parse_args([*arguments[1:], "--skip-tokenizer-init", "--enforce-eager"])
    command.validate(parsed)
    parsed.model = parsed.model_tag or parsed.model
    return AsyncEngineArgs.from_cli_args(parsed).create_engine_config()


def _build(config: Any) -> tuple[Any, Any]:
    with set_current_vllm_config(config), set_default_torch_dtype(config.model_config.dtype):
        if not torch.distributed.is_initialized():
            init_distributed_environment(1, 0, Path("process-group").absolute().as_uri(), 0, "gloo")
        ensure_model_parallel_initialized(1, 1)
        target = initialize_model(config)
        return target, initialize_model(config, model_config=config.speculative_config.draft_model_config)


def launch(arguments: list[str], environment: dict[str, str]) -> dict[str, Any]:
    with patch.dict(os.environ, environment):
        config = _configure(arguments)
        target, drafter = _build(config)
    speculative = config.speculative_config
    set_eagle3_aux_hidden_state_layers(target, speculative)
    model = drafter.model
    attention = [layer.self_attn for layer in model.layers]
    seen = {
        "target": config.model_config.model,
        "class": type(drafter).__name__,
        "captured_inputs": list(target.model.aux_hidden_state_layers),
        "proposals": speculative.num_speculative_tokens,
        "windows": [each.attn.sliding_window for each in attention],
        "rope_theta": attention[0].rotary_emb.base,
        "rotary_dim": attention[0].rotary_emb.rotary_dim,
        "rms_norm_eps": model.norm.variance_epsilon,
        "draft_vocab_size": drafter.lm_head.org_vocab_size,
        **load_and_compare(drafter, speculative.draft_model_config.model),
    }
    if speculative.method == "eagle3":
        layer = model.layers[0]
        return seen | {"norm_before_residual": layer._residual_norm == layer._norm_before_residual}
    if hasattr(model, "candidate_selector"):
        seen["selector_top_k"] = model.candidate_selector.top_k
        seen["output_multiplier"] = drafter.candidate_logits_processor.scale
    return seen | {
        "block_size": speculative.speculator_config.num_query_tokens,
        "mask_token_id": get_parallel_drafting_token_id(speculative.draft_model_config.hf_config),
        "causal": drafter.get_draft_attn_causal(),
    }


def drafter_classes() -> list[str]:
    return sorted(_SPECULATIVE_DECODING_MODELS)


def build(target: str, drafter: str, method: str, proposals: int) -> dict[str, Any]:
    """What the drafter's config alone makes of it: `settings`, and the `shapes` of its parameters."""
    request = json.dumps({"method": method, "model": drafter, "num_speculative_tokens": proposals})
    with patch.dict(os.environ, VLLM_USE_V2_MODEL_RUNNER="1"):
        config = _configure(["vllm", "serve", target, "--speculative-config", request])
        _, model = _build(config)
    speculative = config.speculative_config
    seen = settings_of(model) | {"taps": get_eagle3_aux_layers_from_config(speculative)}
    if method != "eagle3":
        seen["queries"] = speculative.speculator_config.num_query_tokens
        seen["mask"] = get_parallel_drafting_token_id(speculative.draft_model_config.hf_config)
    return {"settings": seen, "shapes": parameter_shapes(model)}
