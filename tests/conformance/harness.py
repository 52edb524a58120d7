"""Runs the program under test, and probes in the other Python environments."""

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent

# Probes work on the CPU and on local files: no usage statistics, no model hub, and process groups on loopback.
OFFLINE = {
    "CUDA_VISIBLE_DEVICES": "",
    "DO_NOT_TRACK": "1",
    "GLOO_SOCKET_IFNAME": "lo",
    "HF_HUB_OFFLINE": "1",
    "SGLANG_HOST_IP": "127.0.0.1",
    "VLLM_HOST_IP": "127.0.0.1",
    "VLLM_NO_USAGE_STATS": "1",
    "VLLM_TARGET_DEVICE": "cpu",
}


def run_cli(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ["SHAPEWRIGHT_CLI"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def cli(*arguments: str | Path) -> str:
    """The standard output of a command that must succeed."""
    result = run_cli(*arguments)
    assert result.returncode == 0, f"{result.args} ended with {result.returncode}:\n{result.stderr}{result.stdout}"
    return result.stdout


def cli_json(*arguments: str | Path) -> Any:
    return json.loads(cli(*arguments, "--json"))


def set_options(values: Mapping[str, Any]) -> list[str]:
    def spell(value: Any) -> str:
        if isinstance(value, list):
            return ",".join(map(spell, value))
        return value if isinstance(value, str) else json.dumps(value)

    return [word for key, value in values.items() for word in ("--set", f"{key}={spell(value)}")]


def python_of(environment: str) -> str:
    """The interpreter for requirements/ENVIRONMENT.txt, installed on first use."""
    command = [str(HERE / "run"), "--python", environment]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


class ProbeError(Exception):
    """The code that a probe called raised an exception. The message is its traceback."""


class Probe:
    """A module of probes/, kept running between calls because importing an engine takes many seconds."""

    def __init__(self, environment: str, module: str, scratch: Path) -> None:
        # Engines cache what they learn about their model classes, which saves a minute on later runs.
        cache = str(Path(os.environ["SHAPEWRIGHT_CONFORMANCE_DIR"]) / ".engines")
        self._log = scratch / "probe.log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [python_of(environment), str(HERE / "probes" / "serve.py"), module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=scratch,
                env=os.environ | OFFLINE | {"XDG_CACHE_HOME": cache, "XDG_CONFIG_HOME": cache},
            )

    def call(self, function: str, **arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([function, arguments], default=str), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, f"the probe ended:\n{self._log.read_text()[-4000:]}"
        reply = json.loads(line)
        if "error" in reply:
            raise ProbeError(f"{reply['error']}\nEnd of the log:\n{self._log.read_text()[-1000:]}")
        return reply["result"]

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
