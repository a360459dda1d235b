"""`aie.dialects.memref`, but `view`, `alloc` and `alloca` take a shape."""

# ruff: noqa: F403
from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie.dialects.memref import *
from aie.dialects.memref import AllocaOp, AllocOp, ViewOp
from aie.ir import DesignError, DesignTypeError, MemRefType, Value, as_value
from aie.ir._types import I8
from aie.ir._value import is_number


def view(source: Any, shape: Sequence[int], dtype: Any = None, shift: Any = 0) -> Value:  # type: ignore[no-redef]
    """Part of a flat `int8` array, as an array of `shape`. `shift` counts elements of `dtype`."""
    bytes = as_value(source)
    if len(bytes.shape) != 1 or bytes.dtype != I8:
        raise DesignTypeError(f"`view` takes a one-dimensional array of int8, not {bytes.type}")
    type = MemRefType(shape, I8 if dtype is None else dtype)
    if not hasattr(type.element_type, "width"):
        raise DesignTypeError(f"`view` cannot give elements of type {type.element_type}")
    element_bytes = type.element_type.width // 8
    if is_number(shift) and not 0 <= shift <= len(bytes) // element_bytes - type.size:
        raise DesignError(f"{type} from element {shift} on does not lie inside {bytes.type}")
    return ViewOp(type, bytes, shift * element_bytes).result


def alloc(sizes: Sequence[int], element_type: Any) -> Value:  # type: ignore[no-redef]
    return AllocOp(MemRefType(sizes, element_type)).result


def alloca(sizes: Sequence[int], element_type: Any) -> Value:  # type: ignore[no-redef]
    """An array on the core's stack."""
    return AllocaOp(MemRefType(sizes, element_type)).result
