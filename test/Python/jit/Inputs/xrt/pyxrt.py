"""Stands in for AMD's pyxrt: it prints what a launch does, and computes nothing."""

import enum
import os
import weakref

xclBOSyncDirection = enum.Enum("Sync", "XCL_BO_SYNC_BO_TO_DEVICE XCL_BO_SYNC_BO_FROM_DEVICE")
ert_cmd_state = enum.Enum("State", "ERT_CMD_STATE_COMPLETED")
xrt_info_device = enum.Enum("Info", "name")


class device:
    def __init__(self, index):
        if "NO_DEVICE" in os.environ:
            raise RuntimeError("No such device")

    def get_info(self, item):
        return "RyzenAI-npu1"

    def register_xclbin(self, xclbin):
        pass


class bo:
    host_only, cacheable = "tensor", "instructions"

    def __init__(self, device, size, kind, group):
        self.memory, self.kind = bytearray(size), kind

    def map(self):
        return memoryview(self.memory)

    def write(self, data, offset):
        self.memory[offset:] = data.tobytes()

    def sync(self, direction):
        print(self.kind, direction.name)


class xclbin:
    def __init__(self, path):
        with open(path, "rb") as file:
            print("xclbin", file.read(7).decode())

    def get_kernels(self):
        return [kernel(None, "MLIR_AIE")]

    def get_uuid(self):
        return 0


class hw_context:
    """The NPU has room for one."""

    alive = weakref.WeakSet()

    def __init__(self, device, uuid):
        if self.alive:
            raise RuntimeError("DRM_IOCTL_AMDXDNA_CREATE_HWCTX IOCTL failed")
        self.alive.add(self)


class kernel:
    def __init__(self, context, name):
        self.name = name

    def get_name(self):
        return self.name

    def group_id(self, argument):
        return argument


class run:
    def __init__(self, kernel):
        self.arguments = [kernel.name]

    def set_arg(self, index, value):
        self.arguments.append(getattr(value, "kind", value))

    def start(self):
        print("start", *self.arguments)

    def wait(self):
        return ert_cmd_state.ERT_CMD_STATE_COMPLETED
