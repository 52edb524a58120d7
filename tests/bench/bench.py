"""Measures Shapewright beside its peers, and prints the table of docs/developing/performance.md.

Exits with 1 if a bar is missed, or if a row is more than 10% slower than in the baseline.
"""

import argparse
import json
import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import inputs
from timing import Command, Cost, cost_of, run, side_by_side, turns

HERE = Path(__file__).parent
CLI = "shapewright-cli"
WINDOW = "shapewright-bench-window"
DRAFTING = "shapewright-bench-drafting"
CONFORMANCE = HERE.parent / "conformance"
BASELINE_BAR = 1.1

# Those of the builds, ours first, and those of the peers.
Costs = tuple[list[Cost], list[Cost]]


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    result: str
    bar: str
    # None for a row without a bar.
    holds: bool | None
    # Our time, and then the baseline's if there is one.
    seconds: list[float]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def spell(cost: Cost) -> str:
    return f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB"


def seconds_of(builds: list[Cost]) -> list[float]:
    return [cost.seconds for cost in builds]


def faster(work: str, peer_name: str, costs: Costs, times: float, megabytes: int) -> Row:
    builds, [peer] = costs
    ours = builds[0]
    ratio = peer.seconds / ours.seconds
    holds = ratio >= times and ours.megabytes < megabytes
    bar = f"{times}× faster, under {megabytes} MB"
    return Row(work, spell(ours), f"{peer_name}: {spell(peer)}", f"{ratio:.1f}× faster", bar, holds, seconds_of(builds))


def within(work: str, peer_name: str, costs: Costs, times: float, megabytes: int | None = None) -> Row:
    builds, [peer] = costs
    ours = builds[0]
    ratio = ours.seconds / peer.seconds
    holds = ratio <= times and (megabytes is None or ours.megabytes < megabytes)
    bar = f"at most {times}×" + (f", under {megabytes} MB" if megabytes else "")
    return Row(
        work, spell(ours), f"{peer_name}: {spell(peer)}", f"{ratio:.2f}× its time", bar, holds, seconds_of(builds)
    )


def slowest_keystroke(runs: list[dict[str, Any]]) -> float:
    by_keystroke = zip(*(each["keystrokes"] for each in runs), strict=True)
    return float(max(map(statistics.median, by_keystroke)))


def python_of(environment: str) -> str:
    return run([CONFORMANCE / "run", "--python", environment], keeps_output=True).strip()


def with_dflash(function: str, **arguments: Any) -> Any:
    command = [python_of("dflash"), str(HERE / "peers" / "with_dflash.py"), function, json.dumps(arguments)]
    return json.loads(run(command, keeps_output=True).splitlines()[-1])


class Bench:
    def __init__(self, builds: list[Path], scratch: Path, rounds: int) -> None:
        """`builds` has the folder of our programs, and then the baseline's if there is one."""
        self.builds = builds
        self.scratch = scratch
        self.rounds = rounds

    def in_each_build(self, program: str, *arguments: str | Path) -> list[Command]:
        return [(folder / program, *arguments) for folder in self.builds]

    @cached_property
    def drafter(self) -> Path:
        path = inputs.write_filled(self.scratch / "dflash-q36-27b.safetensors", inputs.drafter_tensors())
        run(["sync", path])
        return path

    @cached_property
    def kimi(self) -> Path:
        return inputs.write_kimi(self.scratch / "kimi")

    @cached_property
    def trained(self) -> Any:
        """The conformance suite's trained drafter and its recordings."""
        python = Path(python_of("main"))
        variables = [f"SHAPEWRIGHT_CLI={self.builds[0] / CLI}", f"SHAPEWRIGHT_CONFORMANCE_DIR={python.parents[2]}"]
        return json.loads(run(["env", *variables, python, CONFORMANCE / "trained.py"], keeps_output=True))

    def export(self) -> Row:
        peer = (sys.executable, HERE / "peers" / "list_with_safetensors.py", self.drafter)
        costs = side_by_side(self.in_each_build(CLI, "export", self.drafter), [peer], self.rounds * 3)
        return faster("`export` of the drafter", "a listing with `safe_open`", costs, 20, 20)

    def listing(self) -> Row:
        peer = (sys.executable, HERE / "peers" / "list_with_json.py", self.kimi)
        costs = side_by_side(self.in_each_build(CLI, "list", self.kimi), [peer], self.rounds)
        return faster("`list` of Kimi-K2", "a listing with Python's `json`", costs, 4, 120)

    def pytorch(self) -> Row:
        path = self.scratch / "pytorch_model.bin"
        peer = (python_of("main"), HERE / "peers" / "list_with_torch.py", path)
        run([*peer, self.drafter])
        run(["sync", path])
        costs = side_by_side(self.in_each_build(CLI, "list", path), [peer], self.rounds)
        path.unlink()
        return faster("`list` of the drafter as a `.bin`", "`torch.load(mmap=True)`", costs, 10, 20)

    def gguf(self) -> Row:
        path = inputs.write_sparse_gguf(self.scratch / "drafter.gguf")
        peer = (sys.executable, HERE / "peers" / "list_with_gguf.py", path)
        costs = side_by_side(self.in_each_build(CLI, "list", path), [peer], min(self.rounds, 3))
        return faster("`list` of the drafter as GGUF", "the `gguf` package", costs, 10, 20)

    def scaling(self) -> Row:
        larger = inputs.write_kimi(self.scratch / "kimi-times-ten", 10)
        smaller = self.in_each_build(CLI, "list", self.kimi)[0]
        builds, [peer] = side_by_side(self.in_each_build(CLI, "list", larger), [smaller], self.rounds)
        ours = builds[0]
        time, memory = ours.seconds / peer.seconds, ours.megabytes / peer.megabytes
        result = f"{time:.1f}× the time, {memory:.1f}× the memory"
        work = "`list` of ten times the tensors"
        holds = max(time, memory) <= 12
        return Row(work, spell(ours), f"Kimi-K2: {spell(peer)}", result, "at most 12×", holds, seconds_of(builds))

    def stats(self) -> Row:
        costs = side_by_side(self.in_each_build(CLI, "stats", self.drafter), [("cat", self.drafter)], self.rounds)
        return within("`stats` of the drafter", "`cat`", costs, 2, 100)

    def sha256(self) -> Row:
        peer = ("openssl", "dgst", "-sha256", self.drafter)
        digest = run(peer, keeps_output=True).split()[-1]
        costs = side_by_side(self.in_each_build(CLI, "check", self.drafter, "--sha256", digest), [peer], self.rounds)
        return within("SHA-256 of the drafter", "`openssl dgst`", costs, 1)

    def shards(self) -> Row:
        files = inputs.write_drafter_shards(self.scratch / "shards", 4)
        run(["sync", *files])
        peer: list[str | Path] = ["openssl", "dgst", "-sha256", *files]
        hashes = [f"--sha256={line.split()[-1]}" for line in run(peer, keeps_output=True).splitlines()]
        costs = side_by_side(self.in_each_build(CLI, "check", files[0].parent, *hashes), [peer], self.rounds)
        shutil.rmtree(files[0].parent)
        return within("SHA-256 of it in four shards", "`openssl dgst`", costs, 1)

    def start(self, path: Path, title: str, rounds: int) -> Row:
        builds, _ = side_by_side(self.in_each_build(WINDOW, "start", path), [], rounds)
        return Row(f"Start to a filled window on {title}", spell(builds[0]), "", "", "", None, seconds_of(builds))

    def keystroke(self) -> Row:
        commands = self.in_each_build(WINDOW, "filter", self.kimi)
        runs: list[list[dict[str, Any]]] = [[] for _ in commands]
        for turn in turns(len(commands), self.rounds):
            runs[turn].append(json.loads(run(commands[turn], keeps_output=True)))
        opening = statistics.median(each["open"] for each in runs[0])
        slowest = [slowest_keystroke(build) for build in runs]
        ratio = slowest[0] / opening
        work, peer = "The slowest filter keystroke on Kimi-K2", f"opening it: {duration(opening)}"
        return Row(work, duration(slowest[0]), peer, f"{ratio:.2f}× its time", "at most 0.25×", ratio <= 0.25, slowest)

    def measure(self) -> Row:
        target, drafter, recording = (self.trained[key] for key in ("target", "drafter", "short_recording"))
        builds, _ = side_by_side(self.in_each_build(CLI, "measure", drafter, "--recording", recording), [], 3)
        peer = with_dflash(
            "generate", target=target, drafter=drafter, recording=recording, tokens=self.trained["tokens"]
        )
        ratio = peer["seconds"] / builds[0].seconds
        work, theirs = "`measure` of a trained drafter", f"z-lab's loop: {duration(peer['seconds'])}"
        return Row(
            work, spell(builds[0]), theirs, f"{ratio:.0f}× faster", "15× faster", ratio >= 15, seconds_of(builds)
        )

    def search(self) -> Row:
        arguments = ["measure", self.trained["drafter"], "--recording", self.trained["recording"]]
        builds = [cost_of(command) for command in self.in_each_build(CLI, *arguments, "--no-config", "--search")]
        return within(
            "`--search` from the weights alone",
            "one `measure`",
            (builds, [cost_of([self.builds[0] / CLI, *arguments])]),
            20,
        )

    def drafting(self) -> Row:
        config = json.loads(run([self.builds[0] / CLI, "export", self.drafter], keeps_output=True))
        recording = inputs.write_sparse_recording(self.scratch / "two-tokens.safetensors", 1, 2, 1)
        settings = config | config["dflash_config"]
        request = {
            "drafter": str(self.drafter),
            "recording": str(recording),
            "settings": settings,
            "blocks": [[0, 1]] * 64,
        }
        commands = self.in_each_build(DRAFTING, "time", json.dumps(request))
        runs: list[list[float]] = [[] for _ in range(len(commands) + 1)]
        for turn in turns(len(commands), 3, peers=1):
            if turn < len(commands):
                runs[turn].append(float(run(commands[turn], keeps_output=True)))
            else:
                runs[turn].append(with_dflash("time_blocks", config=config, blocks=64))
        *seconds, peer = (statistics.median(each) for each in runs)
        work, ratio = "Drafting 64 blocks at the drafter's size", seconds[0] / peer
        theirs = f"PyTorch in BF16: {duration(peer)}"
        return Row(work, duration(seconds[0]), theirs, f"{ratio:.2f}× its time", "at most 1×", ratio <= 1, seconds)

    def memory(self, thousands: int) -> Row:
        recording = inputs.write_sparse_recording(self.scratch / f"{thousands}k.safetensors", thousands, 1000, 17)
        builds = [
            cost_of(command) for command in self.in_each_build(CLI, "measure", self.drafter, "--recording", recording)
        ]
        work, gigabytes = f"`measure` at that size, on {thousands},000 tokens", builds[0].megabytes / 1000
        return Row(work, spell(builds[0]), "", f"{gigabytes:.1f} GB", "under 12 GB", gigabytes < 12, seconds_of(builds))


ROWS: dict[str, Callable[[Bench], Row]] = {
    "export": Bench.export,
    "list": Bench.listing,
    "pytorch": Bench.pytorch,
    "gguf": Bench.gguf,
    "scaling": Bench.scaling,
    "stats": Bench.stats,
    "sha256": Bench.sha256,
    "shards": Bench.shards,
    "start": lambda bench: bench.start(bench.drafter, "the drafter", bench.rounds * 3),
    "start-kimi": lambda bench: bench.start(bench.kimi, "Kimi-K2", bench.rounds),
    "keystroke": Bench.keystroke,
    "measure": Bench.measure,
    "search": Bench.search,
    "drafting": Bench.drafting,
    "memory-8k": lambda bench: bench.memory(8),
    "memory-80k": lambda bench: bench.memory(80),
}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())


def print_cells(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(row: Row) -> bool:
    """Prints the row. Returns whether it meets its bar and keeps up with the baseline."""
    cells = [row.work, row.ours, row.peer, row.result, row.bar, {True: "yes", False: "**no**", None: ""}[row.holds]]
    keeps_up = True
    if len(row.seconds) > 1:
        ratio = row.seconds[0] / row.seconds[1]
        keeps_up = ratio <= BASELINE_BAR
        cells.append(f"{ratio:.2f}× its time" + ("" if keeps_up else ", **slower**"))
    print_cells(cells)
    return keeps_up and row.holds is not False


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each command; three times as many of short ones")
    parser.add_argument("--programs", type=Path, default=HERE.parents[1] / "build" / "release" / "bin")
    parser.add_argument(
        "--baseline", type=Path, metavar="DIR", help=f"a folder with another build's {CLI} and {WINDOW}"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; the rows are {', '.join(ROWS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    names = arguments.rows or list(ROWS)
    builds = [folder.resolve() for folder in (arguments.programs, arguments.baseline) if folder]
    others = {"start": WINDOW, "start-kimi": WINDOW, "keystroke": WINDOW, "drafting": DRAFTING}
    programs = sorted({others.get(name, CLI) for name in names})
    if missing := [folder / program for folder in builds for program in programs if not (folder / program).is_file()]:
        parser.error(f"there is no program {missing[0]}")

    print(f"{processor()}, {os.cpu_count()} cores; Python {platform.python_version()}.\n")
    headings = ["Work", "Shapewright", "Peer", "Result", "Bar", "Holds", *(["Baseline"] if arguments.baseline else [])]
    print_cells(headings)
    print("|---" * len(headings) + "|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory(prefix="shapewright-bench-") as scratch:
        # The user's own settings and catalogue stay out of it.
        os.environ["XDG_CONFIG_HOME"] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        bench = Bench(builds, Path(scratch), arguments.rounds)
        for name in names:
            missed |= not report(ROWS[name](bench))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
