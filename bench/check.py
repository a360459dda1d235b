"""Measure `tessera check` against `tessera run --stub-kernels`, and its share of a build.

usage: check.py FOLDER
The ratio is for the designs of the folder that take longest to run, with their cores in the cache.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
SLOWEST = 10


def seconds_of(*arguments: str | Path, runs: int = RUNS) -> float | None:
    """The least CPU time of a command, or None if it fails."""
    times: list[float] = []
    for _ in range(runs):
        command = ["tessera", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            return None
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def compare_with_runs(designs: list[Path]) -> None:
    runs = [(seconds_of("run", design, "--stub-kernels", runs=2), design) for design in designs]
    slowest = sorted(((run, design) for run, design in runs if run), reverse=True)[:SLOWEST]
    print(f"{'design':64}{'run ms':>8}{'check ms':>10}{'ratio':>7}")
    for run, design in slowest:
        check = seconds_of("check", design)
        if check is None:
            raise SystemExit(f"{design} runs, but fails its check")
        print(f"{design.stem:64}{run * 1000:8.0f}{check * 1000:10.0f}{check / run:7.2f}")


def compare_builds(designs: list[Path]) -> None:
    ratios = []
    for design in designs:
        with tempfile.TemporaryDirectory() as out:
            checked = seconds_of("compile", design, "-o", out)
            unchecked = seconds_of("compile", design, "-o", out, "--no-check")
        if checked and unchecked:
            ratios.append((checked / unchecked, checked - unchecked, design.stem))
    if ratios:
        mean = statistics.geometric_mean(ratio for ratio, _, _ in ratios)
        ratio, seconds, name = max(ratios)
        print(
            f"the check adds {mean - 1:.0%} to {len(ratios)} builds in geometric mean, and at most"
            f" {ratio - 1:.0%} ({seconds * 1000:.0f} ms, {name})"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = sorted(Path(sys.argv[1]).rglob("*.mlir"))
    compare_with_runs(found)
    compare_builds(found)
