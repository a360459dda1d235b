"""Finds `pyxrt`, and opens its device."""

from __future__ import annotations

import functools
import importlib
from typing import Any

from aie.utils import target
from aie.utils.config import MissingToolError

_INSTEAD = "To use the simulator instead, set TESSERA_TARGET=sim"


class Driver:
    """A `pyxrt` module with its device."""

    def __init__(self, xrt: Any) -> None:
        self.xrt = xrt
        self.simulates = target.is_simulated_xrt(xrt)
        self.to_device = xrt.xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE
        self.from_device = xrt.xclBOSyncDirection.XCL_BO_SYNC_BO_FROM_DEVICE
        try:
            self.device = xrt.device(0)
        except RuntimeError as error:
            if self.simulates:
                raise
            raise MissingToolError(
                f"XRT cannot open an NPU: {error}. `xrt-smi examine` should list one; that needs "
                f"the driver amdxdna, and the right to use /dev/accel. {_INSTEAD}"
            ) from None


@functools.cache
def driver() -> Driver:
    """That of the process, since tensors and designs must share one."""
    return Driver(
        importlib.import_module(target.SIMULATED_XRT) if target.simulates() else _installed_xrt()
    )


def has_driver() -> bool:
    """Whether designs can be launched, on an NPU or on the simulator."""
    try:
        driver()
    except MissingToolError:
        return False
    return True


def _installed_xrt() -> Any:
    try:
        return importlib.import_module("pyxrt")
    except ImportError as error:
        raise MissingToolError(
            f"running on an NPU needs pyxrt, of AMD's XRT, which cannot be imported: {error}. "
            "Install XRT with its xdna plugin, run `source /opt/xilinx/xrt/setup.sh`, and use the "
            f"version of Python that it was built for. {_INSTEAD}"
        ) from None
