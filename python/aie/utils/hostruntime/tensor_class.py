"""Arrays that designs read and write."""

from __future__ import annotations

import contextlib
import importlib
import math
import operator
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Shape = int | Sequence[int]
_Tensor = TypeVar("_Tensor", bound="NpuTensor")

#: A sync moves whole cache lines, so two views that shared one could undo each other's writes.
COHERENCE_GRANULE = 64


class NpuTensor:
    """An array in memory that a design can reach. It never needs a sync.

    `shape_or_data` is a shape if it is a tuple or an integer, and the tensor then holds zeros.
    Anything else is data, which is copied. Without `dtype`, a shape gives `uint32` and data keeps
    its own type. An array is never converted: one that is not of `dtype` raises `TypeError`.
    """

    DEVICES: ClassVar[tuple[str, ...]] = ("cpu",)

    def __init__(
        self, shape_or_data: Any, dtype: DTypeLike = None, device: str | None = None
    ) -> None:
        self.device = self._checked(device or self.DEVICES[-1])
        #: The tensor that owns the memory of a view, and the view's first byte in it.
        self.base: NpuTensor | None = None
        self.storage_offset = 0
        data = None
        if isinstance(shape_or_data, tuple | int | np.integer):
            shape = as_shape(shape_or_data)
            element = np.dtype(np.uint32 if dtype is None else dtype)
        else:
            data = _as_data(shape_or_data, dtype)
            shape, element = data.shape, data.dtype
        if element.hasobject or element.kind in "SU" or not element.isnative:
            raise TypeError(f"a tensor holds numbers in this machine's byte order, not {element}")
        memory = self._allocate(math.prod(shape) * element.itemsize)
        self._take(memory.view(element).reshape(shape))
        self._array[...] = np.zeros((), element) if data is None else data

    def _take(self, array: NDArray[Any]) -> None:
        self._array = array
        #: What a launch checks, in a form that is quick to compare.
        self._layout = type(self), array.size, array.dtype

    def _allocate(self, nbytes: int) -> NDArray[np.uint8]:
        return np.empty(nbytes, np.uint8)

    def _narrow(self, byte_offset: int, nbytes: int) -> None:
        """Called on a new view, for a subclass to select its part of the memory."""

    def _written(self) -> None:
        """Called after each write through the tensor's methods."""

    @property
    def data(self) -> NDArray[Any]:
        """The tensor's own memory, as an array."""
        return self._array

    @property
    def shape(self) -> tuple[int, ...]:
        return self._array.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._array.dtype

    @property
    def ndim(self) -> int:
        return self._array.ndim

    @property
    def size(self) -> int:
        return self._array.size

    @property
    def nbytes(self) -> int:
        return self._array.nbytes

    def numel(self) -> int:
        """The number of elements."""
        return self._array.size

    def numpy(self) -> NDArray[Any]:
        """A view, which shows what later launches write. Writes to it reach later launches."""
        return self.data

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.data, dtype) if copy else np.asarray(self.data, dtype)

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: Any) -> Any:
        return self.data[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.data[index] = value
        self._written()

    def __eq__(self, other: object) -> Any:
        """Element by element, as in numpy."""
        return NotImplemented if other is None else self.data == other

    def __ne__(self, other: object) -> Any:
        return NotImplemented if other is None else self.data != other

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        """That of its one element. A longer tensor is true, as other objects are."""
        return bool(self.data) if self.size == 1 else self.size > 0

    def __deepcopy__(self: _Tensor, memo: object) -> _Tensor:
        return type(self)(self.data, device=self.device)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.data, None, self.device)

    def __repr__(self) -> str:
        start = f"{type(self).__name__}("
        values = np.array2string(self.data, separator=", ", prefix=start)
        return f"{start}{values}, dtype={self.dtype}, device='{self.device}')"

    def fill_(self: _Tensor, value: Any) -> _Tensor:
        """Sets every element."""
        self[...] = value
        return self

    def to(self: _Tensor, device: str) -> _Tensor:
        """Sets `device`, and returns the same tensor."""
        self.device = self._checked(device)
        return self

    @contextlib.contextmanager
    def mutate(self) -> Iterator[NDArray[Any]]:
        """Lends an array to change. It is read-only once the block has ended."""
        lent = self.data.view()
        try:
            yield lent
        finally:
            lent.flags.writeable = False
            self._written()

    overwrite = mutate

    def subview(self: _Tensor, byte_offset: int, shape: Shape, dtype: DTypeLike = None) -> _Tensor:
        """A tensor over part of this one's memory, whose ends are at multiples of 64 bytes."""
        if not isinstance(byte_offset, int | np.integer):
            raise TypeError(f"the offset must be an integer, not {byte_offset!r}")
        shape, element = as_shape(shape), np.dtype(self.dtype if dtype is None else dtype)
        start = int(byte_offset)
        end = start + math.prod(shape) * element.itemsize
        if start < 0 or end > self.nbytes:
            raise ValueError(
                f"bytes {start} to {end} are out of bounds for a tensor of {self.nbytes} bytes"
            )
        if start % COHERENCE_GRANULE or (end % COHERENCE_GRANULE and end != self.nbytes):
            raise ValueError(
                f"bytes {start} to {end} would split a {COHERENCE_GRANULE}-byte coherence granule; "
                f"start and end a view at multiples of {COHERENCE_GRANULE}, or at the tensor's end"
            )
        view = object.__new__(type(self))
        vars(view).update(vars(self))
        view.base = self if self.base is None else self.base
        view.storage_offset = self.storage_offset + start
        view._take(bytes_of(self)[start:end].view(element).reshape(shape))
        view._narrow(view.storage_offset, end - start)
        return view

    def to_torch(self) -> Any:
        """A `torch.Tensor` over the same memory."""
        torch = importlib.import_module("torch")
        if self.dtype.name == "bfloat16":
            return torch.from_numpy(self.data.view(np.int16)).view(torch.bfloat16)
        return torch.from_numpy(self.data)

    @classmethod
    def from_torch(cls: type[_Tensor], tensor: Any, device: str | None = None) -> _Tensor:
        """A copy of a `torch.Tensor`."""
        return cls(tensor, device=device)

    def _checked(self, device: str) -> str:
        if device not in self.DEVICES:
            known = " or ".join(map(repr, self.DEVICES))
            raise ValueError(f"the device of a {type(self).__name__} is {known}, not {device!r}")
        return device


class CPUOnlyTensor(NpuTensor):
    """A tensor that needs no runtime, and that no design can be launched with."""


Tensor = NpuTensor


def bytes_of(tensor: NpuTensor) -> NDArray[np.uint8]:
    return tensor.data.reshape(-1).view(np.uint8)


def as_shape(shape: Any) -> tuple[int, ...]:
    try:
        extents = tuple(map(operator.index, shape if np.iterable(shape) else [shape]))
    except TypeError:
        raise TypeError(
            f"a shape is an integer or a sequence of integers, not {shape!r}; give data as a list"
        ) from None
    if any(extent < 0 for extent in extents):
        raise ValueError(f"the extents of a shape must not be negative, as in {extents}")
    return extents


def _as_data(data: Any, dtype: DTypeLike) -> NDArray[Any]:
    if "torch" in sys.modules and isinstance(data, sys.modules["torch"].Tensor):
        data = _from_torch(data)
    if not isinstance(data, np.ndarray | NpuTensor):
        return np.asarray(data, _type_for(data) if dtype is None else dtype)
    if dtype is not None and data.dtype != np.dtype(dtype):
        wanted = np.dtype(dtype)
        raise TypeError(
            f"the data is {data.dtype}, but dtype is {wanted}; convert it with astype({wanted}), "
            "reinterpret it with view(), or leave dtype out"
        )
    return np.asarray(data)


def _type_for(numbers: Any) -> np.dtype[Any]:
    """Python's own numbers have no width, so they get 32 bits where those are enough."""
    array = np.asarray(numbers)
    first = numbers
    while isinstance(first, list | tuple | range) and first:
        first = first[0]
    if type(first) not in (int, float):
        return array.dtype
    if array.dtype.kind == "f":
        return np.dtype(np.float32)
    for narrow in (np.uint32, np.int32):
        if array.dtype.kind == "i" and np.array_equal(array.astype(narrow), array):
            return np.dtype(narrow)
    return array.dtype


def _from_torch(tensor: Any) -> Any:
    torch = sys.modules["torch"]
    tensor = tensor.detach().cpu()
    if tensor.dtype != torch.bfloat16:
        return tensor.numpy()
    return tensor.view(torch.int16).numpy().view(importlib.import_module("ml_dtypes").bfloat16)
