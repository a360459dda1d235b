"""Functions that make tensors, named as torch's are.

Each takes `dtype`, and `device`, which is "npu" or "cpu". With `out`, one fills that tensor.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.utils.hostruntime.tensor_class import NpuTensor, Shape, as_shape
from aie.utils.hostruntime.xrtruntime.tensor import XRTTensor

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

DEFAULT_TENSOR_CLASS: type[NpuTensor] = XRTTensor


def set_tensor_class(cls: type[NpuTensor]) -> None:
    """Chooses the class of new tensors."""
    global DEFAULT_TENSOR_CLASS
    if not (isinstance(cls, type) and issubclass(cls, NpuTensor)):
        raise TypeError(f"{cls!r} is not a class of tensors; give XRTTensor or CPUOnlyTensor")
    DEFAULT_TENSOR_CLASS = cls


def tensor(shape_or_data: Any, dtype: DTypeLike = None, device: str | None = None) -> NpuTensor:
    """Zeros of a shape, given as a tuple, or a copy of other data. See `NpuTensor`."""
    return DEFAULT_TENSOR_CLASS(shape_or_data, dtype, device)


def zeros(
    *size: Shape, out: NpuTensor | None = None, dtype: DTypeLike = None, device: str | None = None
) -> NpuTensor:
    """Zeros, `float32` by default."""
    return full(_shape(size), 0, out=out, dtype=dtype, device=device)


def ones(
    *size: Shape, out: NpuTensor | None = None, dtype: DTypeLike = None, device: str | None = None
) -> NpuTensor:
    """Ones, `float32` by default."""
    return full(_shape(size), 1, out=out, dtype=dtype, device=device)


def zeros_like(other: Any, dtype: DTypeLike = None, device: str | None = None) -> NpuTensor:
    """Zeros with the shape, type and device of a tensor or an array."""
    if isinstance(other, NpuTensor):
        device = device or other.device
    return tensor(tuple(other.shape), other.dtype if dtype is None else dtype, device)


def full(
    size: Shape,
    fill_value: Any,
    *,
    out: NpuTensor | None = None,
    dtype: DTypeLike = None,
    device: str | None = None,
) -> NpuTensor:
    """One value throughout, `float32` by default."""
    return _result(size, out, dtype, np.float32, device).fill_(fill_value)


def rand(
    *size: Shape,
    out: NpuTensor | None = None,
    dtype: DTypeLike = None,
    device: str | None = None,
    generator: np.random.Generator | None = None,
) -> NpuTensor:
    """Uniform values from 0 up to but not including 1, `float32` by default."""
    result = _result(_shape(size), out, dtype, np.float32, device)
    if result.dtype.kind in "biu":
        warnings.warn(f"rand() gives only zeros as {result.dtype}; use randint()", stacklevel=2)
        return result.fill_(0)
    values: NDArray[Any] = np.array((generator or np.random).random(result.shape), result.dtype)
    # Rounding can reach 1. The number below a positive float has the bit pattern below it.
    values.view(f"u{values.itemsize}")[values >= 1] -= 1
    return result.fill_(values)


def randint(
    low: int,
    high: int,
    size: Shape,
    *,
    out: NpuTensor | None = None,
    dtype: DTypeLike = None,
    device: str | None = None,
    generator: np.random.Generator | None = None,
) -> NpuTensor:
    """Uniform integers from `low` up to but not including `high`, `int64` by default."""
    result = _result(size, out, dtype, np.int64, device)
    draw: Any = generator.integers if generator else np.random.randint
    drawn_type = result.dtype if result.dtype.kind in "iu" else np.int64
    return result.fill_(draw(low, high, result.shape, drawn_type))


def arange(
    start: float = 0,
    end: float | None = None,
    step: float = 1,
    *,
    shape: Shape | None = None,
    out: NpuTensor | None = None,
    dtype: DTypeLike = None,
    device: str | None = None,
) -> NpuTensor:
    """Evenly spaced values, `int64` by default or `float32` if a bound is a float."""
    values = np.arange(0, start, step) if end is None else np.arange(start, end, step)
    if shape is not None or out is not None:
        values = values.reshape(out.shape if out is not None and shape is None else as_shape(shape))
    default = np.float32 if values.dtype.kind == "f" else np.int64
    return _result(values.shape, out, dtype, default, device).fill_(values)


def _shape(size: tuple[Shape, ...]) -> tuple[int, ...]:
    return as_shape(size[0] if len(size) == 1 else size)


def _result(
    size: Shape, out: NpuTensor | None, dtype: DTypeLike, default: DTypeLike, device: str | None
) -> NpuTensor:
    shape = as_shape(size)
    if out is None:
        return tensor(shape, default if dtype is None else dtype, device)
    element = out.dtype if dtype is None else np.dtype(dtype)
    if (out.shape, out.dtype) != (shape, element):
        raise ValueError(
            f"`out` is {out.dtype} of shape {out.shape}, but the result is {element} of shape "
            f"{shape}; give a tensor like that, or leave `out` out"
        )
    return out.to(device) if device else out
