"""XRT's Python interface, over the simulator. After `tessera env --sim` it is also `pyxrt`.

Reports go to `sys.stderr`, and what cores print to `sys.stdout`. Ctrl-C stops a run.
"""

from . import ext
from ._buffers import XCL_BO_FLAGS_NONE, bo, xclBOSyncDirection
from ._devices import (
    device,
    enumerate_devices,
    hw_context,
    log_message,
    xrt_info_device,
    xrt_msg_level,
)
from ._files import elf, module, program, uuid, xclbin
from ._runs import cv_status, ert_cmd_state, kernel, run, runlist

__all__ = [
    "XCL_BO_FLAGS_NONE",
    "bo",
    "cv_status",
    "device",
    "elf",
    "enumerate_devices",
    "ert_cmd_state",
    "ext",
    "hw_context",
    "kernel",
    "log_message",
    "module",
    "program",
    "run",
    "runlist",
    "uuid",
    "xclBOSyncDirection",
    "xclbin",
    "xrt_info_device",
    "xrt_msg_level",
]
