"""Generates valid designs, each with a plain model of its result, and a faulty variant of each.

A valid design must pass `tessera check` without a warning, and give the model's result in
`tessera run`. On a mutated one, the two commands must agree.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from generator.programs import KERNEL_SOURCES
from generator.trial import Verdict, try_seed


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=positive, default=10_000, help="how many seeds")
    parser.add_argument("--jobs", type=positive, default=1, help="how many seeds to try at once")
    parser.add_argument("--keep", type=Path, help="where to leave the designs and their data")
    options = parser.parse_args()
    if not shutil.which("tessera"):
        parser.error("tessera is not on PATH; add the build's bin folder")
    return options


def try_and_tidy(folder: Path, keeps: bool, seed: int) -> list[Verdict]:
    verdicts = try_seed(folder, seed)
    for path in [] if keeps else list(folder.glob(f"*[a-z]{seed}.*")):
        path.unlink()
    return verdicts


def main() -> int:
    options = parse_options()
    seeds = range(options.first, options.first + options.count)
    totals: Counter[str] = Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        cache = os.environ.get("TESSERA_CACHE_DIR") or Path(scratch, "cache")
        os.environ["TESSERA_CACHE_DIR"] = os.path.abspath(cache)
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, source in KERNEL_SOURCES.items():
            (folder / f"{name}.cc").write_text(source)
        with ProcessPoolExecutor(options.jobs) as pool:
            results = pool.map(partial(try_and_tidy, folder, bool(options.keep)), seeds)
            for seed, verdicts in zip(seeds, results, strict=True):
                for verdict in verdicts:
                    group = "valid" if verdict.kind == "valid" else "mutated"
                    totals[f"{group} {verdict.status}"] += 1
                    if verdict.complaint:
                        failures += 1
                        print(f"seed {seed}, {verdict.kind}: {verdict.complaint}", flush=True)
    counts = ", ".join(f"{count} {name}" for name, count in sorted(totals.items()))
    print(f"{counts}; {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
