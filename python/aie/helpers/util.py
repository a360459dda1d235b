"""numpy's types as MLIR's."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from aie.ir import DesignError, DesignTypeError, MemRefType, Type, as_type
from aie.ir._types import (
    DTYPE_NAMES,
    BlockFloat,
    array_dtype,
    array_shape,
    as_integer,
    as_memref_type,
)

NpuDType = type[np.generic]
_WORD_BYTES = 4


class v8bfp16ebs8(BlockFloat):
    """Eight floats that share an exponent, in 9 bytes."""


class v16bfp16ebs16(BlockFloat):
    """Sixteen floats that share an exponent, in 17 bytes."""


def np_dtype_to_mlir_type(np_dtype: Any) -> Type:
    return as_type(np_dtype)


def mlir_type_to_np_dtype(mlir_type: Type) -> Any:
    """numpy's scalar type for an element type. `bf16` needs `ml_dtypes`."""
    for block in (v8bfp16ebs8, v16bfp16ebs16):
        if mlir_type == block.get():
            return block
    if mlir_type not in DTYPE_NAMES:
        raise DesignTypeError(f"numpy has no scalar type for {mlir_type}")
    if DTYPE_NAMES[mlir_type] == "bfloat16":
        return importlib.import_module("ml_dtypes").bfloat16
    return np.dtype(DTYPE_NAMES[mlir_type]).type


def np_ndarray_type_to_memref_type(ndarray_type: Any) -> MemRefType:
    return as_memref_type(ndarray_type)


def np_ndarray_type_get_shape(ndarray_type: Any) -> tuple[int, ...]:
    """The shape in `np.ndarray[shape, np.dtype[t]]`."""
    return array_shape(ndarray_type)


def np_ndarray_type_get_dtype(ndarray_type: Any) -> Any:
    """The `t` in `np.ndarray[shape, np.dtype[t]]`."""
    return array_dtype(ndarray_type)


try_convert_np_type_to_mlir_type = np_dtype_to_mlir_type


def pack_pad_value(value: int, elem_bytes: int) -> int:
    """The word that padding sends, so that each element of `elem_bytes` reads as `value`."""
    if elem_bytes not in (1, 2, _WORD_BYTES):
        raise DesignError(
            f"padding repeats one word, so it cannot fill elements of {elem_bytes} bytes"
        )
    element = as_integer(value, "a pad value") % (1 << 8 * elem_bytes)
    return int.from_bytes(
        element.to_bytes(elem_bytes, "little") * (_WORD_BYTES // elem_bytes), "little"
    )
