# REQUIRES: torch
# RUN: %python %s
"""torch brings an LLVM of its own, and takes the loader's room for threads' variables."""

import torch  # isort: skip

import pyxrt
from designs import SCALE

import tessera

x, y = torch.arange(4096, dtype=torch.int32), torch.zeros(4096, dtype=torch.int32)
tessera.run(SCALE, x, y)
assert torch.equal(y, 7 * x)
assert pyxrt.device(0).get_info(pyxrt.xrt_info_device.name) == "NPU Strix"
