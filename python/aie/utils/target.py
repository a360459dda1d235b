"""Whether designs are built for, and run on, the simulator or an NPU."""

from __future__ import annotations

import functools
import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

SIMULATED_XRT = "tessera.xrt"

_ACCELERATORS = Path("/sys/class/accel")
_NPU_DRIVER = "amdxdna"

_has_announced = False


def simulates() -> bool:
    """Follows `TESSERA_TARGET`. Without that, the simulator serves unless there is an NPU."""
    target = os.environ.get("TESSERA_TARGET", "")
    if target not in ("", "hw", "sim"):
        raise ValueError(f"TESSERA_TARGET is '{target}', but the targets are hw and sim")
    return target == "sim" if target else not _has_npu()


def announce_simulator() -> None:
    """Says, once in a process, that results and times are not an NPU's."""
    global _has_announced
    if _has_announced:
        return
    _has_announced = True
    reason = "TESSERA_TARGET is sim" if os.environ.get("TESSERA_TARGET") else "no NPU was found"
    print(f"tessera: note: {reason}, so designs run on the simulator", file=sys.stderr)


def is_simulated_xrt(xrt: ModuleType) -> bool:
    """Whether a `pyxrt` is Tessera's."""
    return bool(xrt.device.__module__.startswith(SIMULATED_XRT))


@functools.cache
def _has_npu() -> bool:
    drivers = _ACCELERATORS.glob("*/device/driver")
    return any(driver.resolve().name == _NPU_DRIVER for driver in drivers) or _xrt_finds_npu()


def _xrt_finds_npu() -> bool:
    try:
        xrt = importlib.import_module("pyxrt")
        return not is_simulated_xrt(xrt) and xrt.device(0) is not None
    except (ImportError, RuntimeError):
        return False
