"""The host's buffers, as the sequence sees them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NoReturn

from aie.helpers.taplib import TensorAccessPattern
from aie.helpers.util import np_ndarray_type_get_dtype, np_ndarray_type_get_shape
from aie.ir import DenseI32ArrayAttr, DenseI64ArrayAttr, DesignError, MemRefType, Operation, Value

from .._arguments import array_of
from .._scope import HoldsData

_HOW_TO_READ = "a sequence only moves arrays. Branch in a worker, or pass a scalar argument"


class RuntimeData(HoldsData):
    """An array argument of the sequence. Its elements are not known until a launch.

    Attributes:
        arr_type: Its type.
    """

    _how_to_read = _HOW_TO_READ

    def __init__(self, arr_type: Any) -> None:
        self.arr_type = arr_type
        self._op: Any = None

    def __str__(self) -> str:
        return "an argument of the sequence"

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array."""
        return tuple(np_ndarray_type_get_shape(self.arr_type))

    @property
    def dtype(self) -> Any:
        """The type of an element."""
        return np_ndarray_type_get_dtype(self.arr_type)

    @property
    def op(self) -> Any:
        """The argument in the IR, for calls to the placed API."""
        if self._op is None:
            raise DesignError("the sequence's arguments are not resolved until it is traced")
        return self._op

    def __getitem__(self, key: Any) -> TensorAccessPattern:
        """The pattern of the elements that numpy's indexing would select, as a transfer's `tap`."""
        part = TensorAccessPattern.full(self.shape)[key]
        return part if part.numel > 1 else _Element(self.shape, part.offset, [1], [1])

    def window(self, offset: int, shape: Sequence[int]) -> RuntimeData:
        """The elements from `offset` on, as an array of `shape`, to pass to `Runtime.call`."""
        if not 0 <= offset <= math.prod(self.shape) - math.prod(shape):
            raise DesignError(
                f"a window of {math.prod(shape)} elements from {offset} does not lie within the "
                f"{math.prod(self.shape)} of this argument"
            )
        window = RuntimeData(array_of(shape, self.dtype))
        flat = _reshaped(self.op, [math.prod(self.shape)])
        window._op = _reshaped(flat[offset : offset + math.prod(shape)], shape)
        return window


class _Element(HoldsData, TensorAccessPattern):
    """The pattern of one element, which a program may take for that element."""

    _how_to_read = _HOW_TO_READ

    def __str__(self) -> str:
        return "an element of the sequence's argument"

    def _compare(self, *other: object) -> NoReturn:
        self._refuse()

    __bool__ = __lt__ = __le__ = __gt__ = __ge__ = _compare


def _reshaped(array: Value, shape: Sequence[int]) -> Value:
    """The elements from the start of `array`, in a plain type of another shape."""
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    attributes = {
        "static_offsets": DenseI64ArrayAttr([0]),
        "static_sizes": DenseI64ArrayAttr(shape),
        "static_strides": DenseI64ArrayAttr(strides),
        "operandSegmentSizes": DenseI32ArrayAttr([1, 0, 0, 0]),
    }
    type = MemRefType.get(shape, array.dtype)
    return Operation.create("memref.reinterpret_cast", [type], [array], attributes).result
