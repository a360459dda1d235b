"""Holds `tessera check` against the outside corpus.

usage: check_verdicts.py SHARED_FOLDER BIN_FOLDER
No `run` or `designs` case may get an error, and each hazard that hangs in `tessera run` must.
A check must decide every launch of a `designs` case, unless its course depends on data.
"""

import json
import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
SHARED, BIN = (Path(argument).resolve() for argument in sys.argv[1:])
sys.path.insert(0, str(SHARED / "tools"))

from conformance import suites  # noqa: E402

NEEDS_DATA = re.compile(r"from data|on data|kernels? .*may (use|write)")


def is_decided(verdict):
    if verdict["status"] == "undecided":
        return NEEDS_DATA.search(verdict["report"][0]["message"]) is not None
    return "launch" not in verdict.get("unchecked", "")


def arguments_of(case):
    if case.is_file():
        return [case]
    settings = suites.settings_of(case)
    words = [case / "design.mlir", *settings.get("compile_flags", [])]
    words += ["--sequence", settings["sequence"]] if "sequence" in settings else []
    for flag, key in (("--scalar", "scalars"), ("--param", "params")):
        words += [f"{flag}={name}={value}" for name, value in settings.get(key, {}).items()]
    return words


def judge(case):
    """The status that `check` gives, and whether it is the right one."""
    with tempfile.TemporaryDirectory() as scratch:
        context = suites.Context(BIN, Path(scratch))
        result = context.call("tessera", "check", *arguments_of(case), "--format=json")
        status = json.loads(result.stdout)["status"] if result.stdout else "refused"
        if case.parent.name == "designs":
            return status, result.returncode == 0 and is_decided(json.loads(result.stdout))
        if case.parent.name != "hazards":
            return status, result.returncode == 0
        ran = suites.run_design(context, case).returncode
        return status, result.returncode == suites.REFUSED or ran != suites.HANG


def main():
    corpus = SHARED / "corpus"
    folders = [*corpus.glob("run/*/design.mlir"), *corpus.glob("hazards/*/design.mlir")]
    cases = sorted([path.parent for path in folders] + list(corpus.glob("designs/*.mlir")))
    totals, faults = Counter(), 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, (status, is_right) in zip(cases, pool.map(judge, cases), strict=True):
            totals[f"{case.parent.name} {status}"] += 1
            faults += not is_right
            if not is_right or status == "undecided":
                print(f"{'' if is_right else 'WRONG '}{case.relative_to(corpus)}: {status}")
    print(", ".join(f"{count} {name}" for name, count in sorted(totals.items())))
    return 1 if faults or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
