"""Times commands side by side."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command, keeps_output: bool = False) -> str:
    """A command that fails ends the benchmark: its time would mean nothing."""
    output = subprocess.PIPE if keeps_output else subprocess.DEVNULL
    result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"bench: {' '.join(map(str, command))} ended with {result.returncode}:\n{result.stderr}")
    return result.stdout or ""


def peak_megabytes(command: Command) -> float:
    # A child of this process would count Python's own memory in its peak; a child of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as report:
        run(["time", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) * 1024 / 1e6


def side_by_side(ours: Command, peer: Command, rounds: int) -> tuple[Cost, Cost]:
    """The commands take turns, so that other load falls on both. The runs that measure memory fill the page cache."""
    commands = (ours, peer)
    megabytes = [peak_megabytes(command) for command in commands]
    seconds: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for command, times in zip(commands, seconds, strict=True):
            start = time.perf_counter()
            run(command)
            times.append(time.perf_counter() - start)
    return Cost(statistics.median(seconds[0]), megabytes[0]), Cost(statistics.median(seconds[1]), megabytes[1])
