"""Buffers and kernels for ELF files."""

from . import _buffers, _runs
from ._devices import device, hw_context
from ._files import module
from ._handles import handle_of, native


class bo(_buffers.bo):
    """`bo(device or context, size)`, or over the caller's memory: `bo(device, capsule, size)`."""

    def __init__(self, owner: device | hw_context, *rest: object) -> None:
        handle_of(owner, device, hw_context)
        match rest:
            case (size,):
                self._handle = native.bo(size, self.host_only, 0)
            case (memory, size):
                self._handle = native.bo_in_memory(memory, size)
            case _:
                raise TypeError("expected ext.bo(device, size) or ext.bo(device, capsule, size)")


class kernel(_runs.kernel):
    """An xclbin's, `kernel(context, module, name)`, or a full ELF's, `kernel(context, name)`."""

    def __init__(self, context: hw_context, *rest: module | str) -> None:
        owner = handle_of(context, hw_context)
        match rest:
            case (str(name),):
                self._handle = native.kernel(owner, name.encode())
            case (module() as instructions, str(name)):
                self._handle = native.kernel_with_module(owner, instructions._handle, name.encode())
            case _:
                raise TypeError("expected ext.kernel(context, name), or (context, module, name)")
