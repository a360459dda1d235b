"""Runs each `run` case of the outside corpus with and without --compact-insts, and compares.

usage: compare_compaction.py SHARED_FOLDER BIN_FOLDER
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
SHARED, BIN = (Path(argument).resolve() for argument in sys.argv[1:])
sys.path.insert(0, str(SHARED / "tools"))

from conformance import suites  # noqa: E402


def outcome(case, extra):
    """The exit code, the output buffers, and the bytes of the design's instruction streams."""
    settings = suites.settings_of(case)
    flags = [case / "design.mlir", *settings.get("compile_flags", []), *extra]
    sequence = ["--sequence", settings["sequence"]] if "sequence" in settings else []
    scalars = [f"--scalar={n}={value}" for n, value in settings.get("scalars", {}).items()]
    with tempfile.TemporaryDirectory() as scratch:
        context = suites.Context(BIN, Path(scratch))
        trace = ["--trace", "trace.json"] if suites.declares_trace(case) else []
        run = context.call("tessera", "run", *flags, *sequence, *trace, *suites.run_arguments(case))
        buffers = {path.name: path.read_bytes() for path in context.scratch.glob("out*.bin")}
        report = context.output(
            "tessera", "compile", *flags, *scalars, "--physical-only", "--report=json", "-o", "out"
        )
    devices = json.loads(report)["devices"]
    size = sum(s.get("bytes", 0) for device in devices for s in device["sequences"])
    return run.returncode, buffers, size


def main():
    cases = sorted(path.parent for path in SHARED.glob("corpus/run/*/design.mlir"))
    sizes, faults = [], 0
    for case in cases:
        status, buffers, before = outcome(case, [])
        compact_status, compact_buffers, after = outcome(case, ["--compact-insts"])
        if status != 0 or not buffers or (status, buffers) != (compact_status, compact_buffers):
            faults += 1
            print(f"DIFFERS {case.name}: exit {status}, and {compact_status} when compacted")
        if after < before:
            print(f"{case.name}: {before} -> {after} bytes", flush=True)
        sizes.append((before, after))
    savings = [1 - after / before for before, after in sizes if after < before]
    print(f"{len(cases) - faults} of {len(cases)} cases give the same buffers")
    print(f"all streams: {sum(s[0] for s in sizes)} -> {sum(s[1] for s in sizes)} bytes")
    if savings:
        print(
            f"{len(savings)} cases shrink, by {statistics.median(savings):.0%} in the median "
            f"and at most {max(savings):.0%}"
        )
    return 1 if faults or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
