"""Measures the kernel calls in a timeline."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from aie.utils.trace.config import PathLike


def get_cycles_summary(trace_path: PathLike) -> list[list[Any]]:
    """For each traced unit, its name and then the cycles from each `event0()` to its `event1()`."""
    units: dict[int, list[Any]] = {}
    starts: dict[int, int] = {}
    try:
        for record in json.loads(Path(trace_path).read_bytes()):
            name, unit = record["name"], record["pid"]
            if name == "process_name":
                units[unit] = [record["args"]["name"]]
            elif name == "INSTR_EVENT_0" and record["ph"] == "B":
                starts.setdefault(unit, record["ts"])
            elif name == "INSTR_EVENT_1" and record["ph"] == "B" and unit in starts:
                units[unit].append(record["ts"] - starts.pop(unit))
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(
            f"'{trace_path}' is not a timeline ({error}); make one with `tessera trace decode`"
        ) from None
    return list(units.values())


def print_cycles_summary(trace_path: PathLike) -> None:
    """Prints what `get_cycles_summary` finds."""
    for name, *cycles in get_cycles_summary(trace_path):
        print(name)
        print(f"  Kernel calls: {len(cycles)}")
        if cycles:
            figures = (
                f"{cycles[0]} / {min(cycles)} / {sum(cycles) / len(cycles):.1f} / {max(cycles)}"
            )
            print(f"  Cycles (first / least / mean / most): {figures}")
