"""Short names for types. Programs import this module as `T`, and write `T.i32()`."""

from __future__ import annotations

from functools import partial
from typing import Any

from aie.ir import (
    BF16Type,
    DesignTypeError,
    F16Type,
    F32Type,
    F64Type,
    IndexType,
    IntegerType,
    MemRefType,
    VectorType,
)

i, ui = IntegerType.get_signless, IntegerType.get_unsigned
bool, i8, i16, i32, i64 = (partial(i, width) for width in (1, 8, 16, 32, 64))
ui8, ui16, ui32, ui64 = (partial(ui, width) for width in (8, 16, 32, 64))
bf16, f16, f32, f64 = BF16Type.get, F16Type.get, F32Type.get, F64Type.get
index = IndexType.get


def memref(*shape: Any, element_type: Any = None) -> MemRefType:
    """`T.memref(4, 8, T.i32())`: the extents, then the type of the elements."""
    return MemRefType.get(*_shape_and_element(shape, element_type))


def vector(*shape: Any, element_type: Any = None) -> VectorType:
    return VectorType.get(*_shape_and_element(shape, element_type))


def _shape_and_element(given: tuple[Any, ...], element: Any) -> tuple[tuple[Any, ...], Any]:
    if element is not None:
        return given, element
    if not given:
        raise DesignTypeError(
            "give the extents and then the elements' type: `T.memref(8, T.i32())`"
        )
    return given[:-1], given[-1]
