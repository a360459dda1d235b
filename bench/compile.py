"""Measure the CPU time and peak memory of `tessera compile` on each design of a folder.

usage: compile.py [--route] FOLDER
If the folder has a BASELINE.tsv (name, result, cpu_seconds, peak_rss_mib), compare with it.
With --route, measure `aie-opt --aie-create-pathfinder-flows` instead.
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

RUNS = 3
SLOW_SECONDS = 1.0
COMPILE = ("tessera", "compile")
ROUTE = ("aie-opt", "--aie-create-pathfinder-flows")


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def run_once(tool: tuple[str, ...], design: Path) -> Cost | None:
    with tempfile.TemporaryDirectory() as out:
        command = [*tool, str(design), "-o", f"{out}/out"]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    return None if status else Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(design: Path, tool: tuple[str, ...] = COMPILE) -> Cost | None:
    """The run with the median time, or None if the design is refused."""
    costs = [cost for _ in range(RUNS) if (cost := run_once(tool, design))]
    return statistics.median_low(costs) if costs else None


def read_baseline(path: Path) -> dict[str, Cost]:
    lines = path.read_text().splitlines() if path.exists() else []
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return {
        row["name"]: Cost(float(row["cpu_seconds"]), float(row.get("peak_rss_mib", "inf")))
        for row in rows
        if row["cpu_seconds"] != "-"
    }


def summarise(pairs: list[tuple[Cost, Cost]]) -> None:
    slow = [(ours, theirs) for ours, theirs in pairs if theirs.seconds > SLOW_SECONDS]
    for label, group in (("with a baseline", pairs), (f"over {SLOW_SECONDS:g} s there", slow)):
        if speedups := [theirs.seconds / ours.seconds for ours, theirs in group]:
            memory = max(ours.mebibytes / theirs.mebibytes for ours, theirs in group)
            print(
                f"{len(group)} designs {label}: {statistics.geometric_mean(speedups):.1f} times"
                f" faster in geometric mean, {min(speedups):.1f} at least"
                + (f"; at most {memory:.0%} of the memory" if memory else "")
            )


def main(folder: Path, tool: tuple[str, ...]) -> None:
    baseline = read_baseline(folder / "BASELINE.tsv")
    pairs = []
    print(f"{'design':64}{'CPU ms':>8}{'MiB':>6}{'speed-up' if baseline else '':>10}")
    for design in sorted(folder.rglob("*.mlir")):
        name = str(design.relative_to(folder).with_suffix(""))
        ours = measure(design, tool)
        line = f"{ours.seconds * 1000:8.1f}{ours.mebibytes:6.0f}" if ours else " refused"
        if ours and name in baseline:
            pairs.append((ours, baseline[name]))
            line += f"{baseline[name].seconds / ours.seconds:10.1f}"
        print(f"{name:64}{line}", flush=True)
    summarise(pairs)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--route", folder]:
            main(Path(folder), ROUTE)
        case [folder]:
            main(Path(folder), COMPILE)
        case _:
            sys.exit(__doc__)
