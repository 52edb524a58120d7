"""Measures Shapewright beside its peers, and prints the table of docs/performance.md. Exits with 1 if a bar is missed."""

import argparse
import json
import math
import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import inputs
from timing import Cost, run, side_by_side

HERE = Path(__file__).parent


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    result: str
    bar: str
    holds: bool


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def spell(cost: Cost) -> str:
    return f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB"


def faster(work: str, peer_name: str, costs: tuple[Cost, Cost], times: float, megabytes: int) -> Row:
    ours, peer = costs
    ratio = peer.seconds / ours.seconds
    holds = ratio >= times and ours.megabytes < megabytes
    bar = f"{times}× faster, under {megabytes} MB"
    return Row(work, spell(ours), f"{peer_name}: {spell(peer)}", f"{ratio:.1f}× faster", bar, holds)


def within(work: str, peer_name: str, costs: tuple[Cost, Cost], times: float, megabytes: int | None = None) -> Row:
    ours, peer = costs
    ratio = ours.seconds / peer.seconds
    holds = ratio <= times and (megabytes is None or ours.megabytes < megabytes)
    bar = f"at most {times}×" + (f", under {megabytes} MB" if megabytes else "")
    return Row(work, spell(ours), f"{peer_name}: {spell(peer)}", f"{ratio:.2f}× its time", bar, holds)


class Bench:
    def __init__(self, programs: Path, scratch: Path, rounds: int) -> None:
        self.cli = programs / "shapewright-cli"
        self.window = programs / "shapewright-bench-window"
        self.scratch = scratch
        self.rounds = rounds

    @cached_property
    def drafter(self) -> Path:
        path = inputs.write_filled(self.scratch / "dflash-q36-27b.safetensors", inputs.drafter_tensors())
        run(["sync", path])
        return path

    @cached_property
    def kimi(self) -> Path:
        return inputs.write_kimi(self.scratch / "kimi")

    def export(self) -> Row:
        peer = (sys.executable, HERE / "peers" / "list_with_safetensors.py", self.drafter)
        costs = side_by_side((self.cli, "export", self.drafter), peer, self.rounds * 3)
        return faster("`export` of the drafter", "a listing with `safe_open`", costs, 20, 20)

    def listing(self) -> Row:
        peer = (sys.executable, HERE / "peers" / "list_with_json.py", self.kimi)
        costs = side_by_side((self.cli, "list", self.kimi), peer, self.rounds)
        return faster("`list` of Kimi-K2", "a listing with Python's `json`", costs, 4, 120)

    def scaling(self) -> Row:
        larger = inputs.write_kimi(self.scratch / "kimi-times-ten", 10)
        ours, peer = side_by_side((self.cli, "list", larger), (self.cli, "list", self.kimi), self.rounds)
        time, memory = ours.seconds / peer.seconds, ours.megabytes / peer.megabytes
        result = f"{time:.1f}× the time, {memory:.1f}× the memory"
        work = "`list` of ten times the tensors"
        return Row(work, spell(ours), f"Kimi-K2: {spell(peer)}", result, "at most 12×", max(time, memory) <= 12)

    def stats(self) -> Row:
        costs = side_by_side((self.cli, "stats", self.drafter), ("cat", self.drafter), self.rounds)
        return within("`stats` of the drafter", "`cat`", costs, 2, 100)

    def sha256(self) -> Row:
        peer = ("openssl", "dgst", "-sha256", self.drafter)
        digest = run(peer, keeps_output=True).split()[-1]
        costs = side_by_side((self.cli, "check", self.drafter, "--sha256", digest), peer, self.rounds)
        return within("SHA-256 of the drafter", "`openssl dgst`", costs, 1)

    def shards(self) -> Row:
        files = inputs.write_drafter_shards(self.scratch / "shards", 4)
        run(["sync", *files])
        peer: list[str | Path] = ["openssl", "dgst", "-sha256", *files]
        hashes = [f"--sha256={line.split()[-1]}" for line in run(peer, keeps_output=True).splitlines()]
        costs = side_by_side((self.cli, "check", files[0].parent, *hashes), peer, self.rounds)
        shutil.rmtree(files[0].parent)
        return within("SHA-256 of it in four shards", "`openssl dgst`", costs, 1)

    def start(self) -> Row:
        costs = side_by_side((self.window, "start", self.drafter), (self.window, "empty"), self.rounds * 3)
        return within("Start to a filled window on the drafter", "an empty Qt window", costs, 2)

    def floor(self) -> Row:
        costs = side_by_side((self.window, "word"), (self.window, "empty"), self.rounds * 3)
        return within("For scale: a bare Qt window with one word", "an empty Qt window", costs, math.inf)._replace(
            bar="none"
        )

    def keystroke(self) -> Row:
        runs = [json.loads(run((self.window, "filter", self.kimi), keeps_output=True)) for _ in range(self.rounds)]
        opening = statistics.median(each["open"] for each in runs)
        slowest = max(map(statistics.median, zip(*(each["keystrokes"] for each in runs), strict=True)))
        ratio = slowest / opening
        work, peer = "The slowest filter keystroke on Kimi-K2", f"opening it: {duration(opening)}"
        return Row(work, duration(slowest), peer, f"{ratio:.2f}× its time", "at most 0.25×", ratio <= 0.25)


ROWS: dict[str, Callable[[Bench], Row]] = {
    "export": Bench.export,
    "list": Bench.listing,
    "scaling": Bench.scaling,
    "stats": Bench.stats,
    "sha256": Bench.sha256,
    "shards": Bench.shards,
    "start": Bench.start,
    "floor": Bench.floor,
    "keystroke": Bench.keystroke,
}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each command; three times as many of short ones")
    parser.add_argument("--programs", type=Path, default=HERE.parents[1] / "build" / "release" / "bin")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; the rows are {', '.join(ROWS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"{processor()}, {os.cpu_count()} cores; Python {platform.python_version()}.\n")
    print("| Work | Shapewright | Peer | Result | Bar | Holds |\n|---|---|---|---|---|---|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory(prefix="shapewright-bench-") as scratch:
        # The user's own settings and catalogue stay out of it.
        os.environ["XDG_CONFIG_HOME"] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        bench = Bench(arguments.programs, Path(scratch), arguments.rounds)
        for name in arguments.rows or ROWS:
            row = ROWS[name](bench)
            missed |= not row.holds
            print("|", " | ".join([*row[:-1], "yes" if row.holds else "**no**"]), "|", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
