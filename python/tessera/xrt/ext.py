"""Buffers and kernels for ELF files."""

import enum

from . import _buffers, _runs
from ._devices import device, hw_context
from ._files import module
from ._handles import handle_of, in_order, native


class access_mode(enum.IntFlag):
    """A hint for the driver's mapping of a buffer, which the simulator does not have."""

    none = local = 0
    read = 1
    write = 2
    read_write = 3
    shared = 4
    process = 8
    hybrid = 16


class bo(_buffers.bo):
    """`bo(device or context, size)`, or over the caller's memory: `bo(device, capsule, size)`."""

    def __init__(self, *given: object, **named: object) -> None:
        arguments = in_order(given, named, "device", "hwctx", "userptr", "size", "access")
        match arguments[:-1] if arguments and isinstance(arguments[-1], access_mode) else arguments:
            case device() | hw_context(), size:
                self._handle = native.bo(size, self.host_only, 0)
            case device() | hw_context(), memory, size:
                self._handle = native.bo_in_memory(memory, size)
            case _:
                raise TypeError("expected ext.bo(device, size) or ext.bo(device, capsule, size)")


class kernel(_runs.kernel):
    """An xclbin's, `kernel(context, module, name)`, or a full ELF's, `kernel(context, name)`."""

    def __init__(self, hwctx: hw_context, *rest: module | str, **named: module | str) -> None:
        owner = handle_of(hwctx, hw_context)
        match in_order(rest, named, "module", "name"):
            case (str(name),):
                self._handle = native.kernel(owner, name.encode())
            case (module() as instructions, str(name)):
                self._handle = native.kernel_with_module(owner, instructions._handle, name.encode())
            case _:
                raise TypeError("expected ext.kernel(context, name), or (context, module, name)")
