"""Times commands side by side."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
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


def cost_of(command: Command) -> Cost:
    """Of one run, for a command that takes too long to repeat."""
    start = time.perf_counter()
    megabytes = peak_megabytes(command)
    return Cost(time.perf_counter() - start, megabytes)


def turns(builds: int, rounds: int, peers: int = 0) -> Iterator[int]:
    """Whose turn it is, counting the builds and then the peers. The builds swap places, so that neither is favoured."""
    for number in range(rounds):
        yield from reversed(range(builds)) if number % 2 else range(builds)
        yield from range(builds, builds + peers)


def side_by_side(builds: Sequence[Command], peers: Sequence[Command], rounds: int) -> tuple[list[Cost], list[Cost]]:
    """The commands take turns, so that other load falls on all. The runs that measure memory fill the page cache."""
    commands = [*builds, *peers]
    megabytes = [peak_megabytes(command) for command in commands]
    seconds: list[list[float]] = [[] for _ in commands]
    for turn in turns(len(builds), rounds, len(peers)):
        start = time.perf_counter()
        run(commands[turn])
        seconds[turn].append(time.perf_counter() - start)
    costs = [Cost(statistics.median(times), peak) for times, peak in zip(seconds, megabytes, strict=True)]
    return costs[: len(builds)], costs[len(builds) :]
