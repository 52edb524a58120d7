"""A small drafter that is really trained, for SmolLM2-135M-Instruct. It is made once, and kept with the environments.

It learns the recorded answers themselves, which takes minutes where a drafter for new texts takes much longer. Run as a
program, this prints the paths and the settings as JSON.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from harness import HERE, python_of
from huggingface_hub import snapshot_download

# None of these is what Shapewright would guess.
SETTINGS = {
    "target_layer_ids": [6, 17, 24],
    "mask_token_id": 30000,
    "block_size": 8,
    "layer_types": ["full_attention", "full_attention"],
    "rope_theta": 5000,
}
TOKENS = 96
# z-lab's loop is slow, so it is compared on only a few of the prompts.
FEW = 12
TRAINER = HERE / "probes" / "trainer.py"


class Trained(NamedTuple):
    target: Path
    # With a config.json for z-lab's loader.
    drafter: Path
    # Of the built-in prompts, and of the first few.
    recording: Path
    short_recording: Path


def prepare() -> Trained:
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    target = Path(snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"]))
    recipe = hashlib.sha256(TRAINER.read_bytes() + json.dumps(SETTINGS).encode()).hexdigest()[:12]
    home = Path(os.environ["SHAPEWRIGHT_CONFORMANCE_DIR"]) / ".trained"
    home.mkdir(exist_ok=True)
    made = Trained(target, home / recipe, home / "all.safetensors", home / "few.safetensors")

    def record(path: Path, *options: str | Path) -> None:
        command = ["record", target, "-o", path, "--python", sys.executable, "--tokens", TOKENS, *options]
        if not path.exists():
            subprocess.run([os.environ["SHAPEWRIGHT_CLI"], *map(str, command)], check=True)

    topics = json.loads((HERE.parents[1] / "resources" / "recorder" / "prompts.json").read_text())["topics"]
    questions = [topic[index] for index in range(FEW // len(topics)) for topic in topics.values()]
    lines = [json.dumps({"messages": [{"role": "user", "content": question}]}) for question in questions]
    (home / "few.jsonl").write_text("\n".join(lines))
    record(made.recording)
    record(made.short_recording, "--prompts", home / "few.jsonl")
    if not (made.drafter / "model.safetensors").exists():
        command = [python_of("dflash"), str(TRAINER), str(made.recording), json.dumps(SETTINGS), str(made.drafter)]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return made


if __name__ == "__main__":
    print(json.dumps(prepare()._asdict() | {"settings": SETTINGS, "tokens": TOKENS}, default=str))
