"""usage: test.py XCLBIN INSTRUCTIONS"""

import sys

import numpy as np
import pyxrt

COUNT = 4096
OPCODE = 3
Direction = pyxrt.xclBOSyncDirection


def main(xclbin_path: str, instructions_path: str) -> None:
    device = pyxrt.device(0)
    xclbin = pyxrt.xclbin(xclbin_path)
    device.register_xclbin(xclbin)
    context = pyxrt.hw_context(device, xclbin.get_uuid())
    kernel = pyxrt.kernel(context, xclbin.get_kernels()[0].get_name())

    def upload(array: np.ndarray, flags: pyxrt.bo.flags, argument: int) -> pyxrt.bo:
        buffer = pyxrt.bo(device, array.nbytes, flags, kernel.group_id(argument))
        buffer.write(array, 0)
        buffer.sync(Direction.XCL_BO_SYNC_BO_TO_DEVICE)
        return buffer

    words = np.fromfile(instructions_path, dtype=np.uint32)
    a, b = np.random.default_rng(1).integers(-1000, 1000, (2, COUNT), dtype=np.int32)
    instructions = upload(words, pyxrt.bo.cacheable, 1)
    inputs = upload(a, pyxrt.bo.host_only, 3), upload(b, pyxrt.bo.host_only, 4)
    output = upload(np.zeros_like(a), pyxrt.bo.host_only, 5)

    state = kernel(OPCODE, instructions, len(words), *inputs, output).wait()
    if state != pyxrt.ert_cmd_state.ERT_CMD_STATE_COMPLETED:
        sys.exit(f"FAIL: the kernel ended in {state}")
    output.sync(Direction.XCL_BO_SYNC_BO_FROM_DEVICE)
    if not np.array_equal(np.frombuffer(output.map(), dtype=np.int32), np.maximum(a + b, 0)):
        sys.exit("FAIL: the output is wrong")
    print("PASS: Python on", device.get_info(pyxrt.xrt_info_device.name))


if __name__ == "__main__":
    main(*sys.argv[1:])
