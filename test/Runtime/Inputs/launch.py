"""Launches an xclbin's kernel on four words through pyxrt, and prints the result."""

import sys

import numpy as np
import pyxrt

device = pyxrt.device(0)


def upload(values):
    buffer = pyxrt.ext.bo(device, 4 * len(values))
    buffer.write(np.array(values, dtype=np.int32), 0)
    buffer.sync(pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE)
    return buffer


context = pyxrt.hw_context(device, device.register_xclbin(pyxrt.xclbin(sys.argv[1])))
stream = np.fromfile(sys.argv[2], dtype=np.int32)
result = upload([0] * 4)
pyxrt.kernel(context, "MLIR_AIE")(
    3, upload(stream), len(stream), upload([1, 2, 3, -4]), result
).wait2()
result.sync(pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_FROM_DEVICE)
print(*np.frombuffer(result.map(), dtype=np.int32))
