"""Mutated files are accepted or rejected as the safetensors package does, but for the differences in hardening.md."""

import json
import os
import struct
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from harness import run_cli
from mutations import Pairs, mutated_file
from safetensors import SafetensorError, deserialize

COUNT = 10_000
OUR_DEPTH = 64


def reference_tensors(content):
    """None if the file is rejected."""
    try:
        return sorted((name, tensor["dtype"], tensor["shape"]) for name, tensor in deserialize(content))
    except SafetensorError:
        return None


def depth_of(value):
    children = [child for _, child in value] if isinstance(value, Pairs) else value
    return 1 + max(map(depth_of, children), default=0) if isinstance(value, list) else 0


def documented_difference(content, tensors):
    """For a file that the reference accepts, the error that we must raise all the same. It does not ask our reader."""
    (length,) = struct.unpack_from("<Q", content)
    header = json.loads(content[8 : 8 + length], object_pairs_hook=Pairs)
    if depth_of(header) > OUR_DEPTH:
        return "bad-header"
    if len({name for name, _ in header}) < len(header):
        return "duplicate-tensor"
    return "no-tensors" if all(0 in shape for _, _, shape in tensors) else None


def outcome_of(seed, folder):
    content = mutated_file(seed)
    path = folder / str(seed) / "model.safetensors"
    path.parent.mkdir()
    path.write_bytes(content)
    result = run_cli("list", path, "--json")
    path.unlink()
    path.parent.rmdir()
    assert result.returncode in (0, 1), f"seed {seed} ended with {result.returncode}: {result.stderr}"
    reply = json.loads(result.stdout)
    errors = {finding["code"] for finding in reply["findings"] if finding["severity"] == "error"}
    ours = sorted((tensor["name"], tensor["dtype"], tensor["shape"]) for tensor in reply["tensors"])
    theirs = reference_tensors(content)

    if theirs is None:
        if errors - {"no-tensors", "internal-error"}:
            return "rejected"
    elif difference := documented_difference(content, theirs):
        if difference in errors:
            return f"documented {difference}"
    elif not errors and ours == theirs:
        return "accepted"
    return f"WRONG: seed {seed}, our errors {sorted(errors)}, their tensors {theirs}, file {content[:400]!r}"


def test_we_accept_what_the_reference_accepts(tmp_path):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = Counter(pool.map(lambda seed: outcome_of(seed, tmp_path), range(COUNT)))
    wrong = [outcome for outcome in outcomes if outcome.startswith("WRONG")]
    assert not wrong, f"{len(wrong)} differ:\n" + "\n".join(wrong[:10])
    print(dict(outcomes))
    assert min(outcomes["accepted"], outcomes["rejected"]) > COUNT // 5
    assert len(outcomes) == 5, "a documented difference was never met"
