"""XRT's Python interface, over the simulator. After `tessera env --sim` it is also `pyxrt`.

Reports go to `sys.stderr`, and what cores print to `sys.stdout`. Ctrl-C stops a run.
"""

from . import ext
from ._buffers import bo, xclBOSyncDirection
from ._devices import device, enumerate_devices, hw_context, xrt_info_device
from ._files import elf, module, uuid, xclbin
from ._runs import ert_cmd_state, kernel, run, runlist

__all__ = [
    "bo",
    "device",
    "elf",
    "enumerate_devices",
    "ert_cmd_state",
    "ext",
    "hw_context",
    "kernel",
    "module",
    "run",
    "runlist",
    "uuid",
    "xclBOSyncDirection",
    "xclbin",
    "xrt_info_device",
]
