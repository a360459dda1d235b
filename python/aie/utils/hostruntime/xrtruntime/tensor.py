"""Tensors in XRT's buffers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from aie.utils.hostruntime.tensor_class import NpuTensor
from aie.utils.hostruntime.xrtruntime.driver import driver

if TYPE_CHECKING:
    from numpy.typing import NDArray


class XRTTensor(NpuTensor):
    """A tensor that designs can be launched with.

    A program may write through a view at any time, so each launch syncs its tensors before and
    after. Reads and writes sync too once `buffer_object()` has let the program launch by itself.
    """

    DEVICES = ("cpu", "npu")

    def _allocate(self, nbytes: int) -> NDArray[np.uint8]:
        self._driver = driver()
        xrt = self._driver.xrt
        self._whole = xrt.bo(self._driver.device, max(nbytes, 1), xrt.bo.host_only, 0)
        self._buffer = self._whole
        # A tensor shares this with its views. It holds the buffers that the program was given.
        self._lent: set[int] = set()
        return np.frombuffer(self._buffer.map(), np.uint8)[:nbytes]

    def _narrow(self, byte_offset: int, nbytes: int) -> None:
        if nbytes:
            self._buffer = self._driver.xrt.bo(self._whole, nbytes, byte_offset)

    def _written(self) -> None:
        if self._lent:
            self._buffer.sync(self._driver.to_device)

    @property
    def data(self) -> NDArray[Any]:
        if self._lent:
            self._buffer.sync(self._driver.from_device)
        return self._array

    def to(self, device: str) -> XRTTensor:
        super().to(device)
        self._buffer.sync(self._driver.to_device if device == "npu" else self._driver.from_device)
        return self

    def buffer_object(self) -> Any:
        """The `pyxrt.bo`, for a program that launches through `pyxrt` itself."""
        self._lent.add(self.storage_offset)
        self._written()
        return self._buffer
