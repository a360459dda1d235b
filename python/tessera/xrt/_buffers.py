"""The host's buffers."""

import ctypes
import io
from typing import TYPE_CHECKING, Any

from .._native import bytes_at
from ._devices import device, hw_context
from ._handles import Constant, Handle, in_order, native

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt


class xclBOSyncDirection(Constant):
    XCL_BO_SYNC_BO_TO_DEVICE = 0
    XCL_BO_SYNC_BO_FROM_DEVICE = 1
    XCL_BO_SYNC_BO_GMIO_TO_AIE = 2
    XCL_BO_SYNC_BO_AIE_TO_GMIO = 3


XCL_BO_FLAGS_NONE = 0


class bo(Handle):
    """`bo(device or context, size, flags, group)`, or a part: `bo(parent, size, offset)`."""

    class flags(Constant):
        normal = 0
        cacheable = 1 << 24
        svm = 1 << 27
        device_only = 1 << 28
        host_only = 1 << 29
        p2p = 1 << 30

    normal, cacheable, svm, device_only, host_only, p2p = flags.__members__.values()

    def __init__(self, *given: object, **named: object) -> None:
        match in_order(given, named, "device", "hwctx", "size", "flags", "group"):
            case bo() as parent, size, offset:
                self._handle = native.bo_part(parent._handle, size, offset)
            case device() | hw_context(), size, flags, group:
                self._handle = native.bo(size, flags, group)
            case hw_context(), size, group:
                self._handle = native.bo(size, self.normal, group)
            case _:
                raise TypeError(
                    "expected bo(device, size, flags, group) or bo(parent, size, offset)"
                )

    def size(self) -> int:
        return int(native.bo_size(self._handle))

    def address(self) -> int:
        return int(native.bo_address(self._handle))

    def map(self) -> memoryview:
        """A view of the bytes, which keeps the buffer alive."""
        return bytes_at(native.bo_map(self._handle), self.size(), self)

    def write(self, data: Any, offset: int = 0) -> None:
        """Copies in the bytes of any contiguous array."""
        # Unlike a memoryview, this takes elements that Python has no format for, such as bfloat16.
        stream = io.BytesIO()
        size = stream.write(data)
        source = (ctypes.c_char * size).from_buffer(stream.getbuffer())
        native.bo_write(self._handle, ctypes.addressof(source), size, offset)

    def read(self, size: int, offset: int = 0) -> "npt.NDArray[np.int8]":
        """A copy of the bytes. As in XRT's module, nothing else needs numpy."""
        import numpy as np

        part = native.bo_part(self._handle, size, offset)
        copy = np.empty(size, np.int8)
        native.bo_read(part, copy.ctypes.data)
        return copy

    def sync(self, direction: xclBOSyncDirection, size: int | None = None, offset: int = 0) -> None:
        if direction not in (0, 1, 2, 3):
            raise TypeError(f"expected a pyxrt.xclBOSyncDirection, not {direction!r}")
        if size is None:
            size = max(native.bo_size(self._handle) - offset, 0)
        native.bo_sync(self._handle, direction, size, offset)
