"""Kernels that move or clear elements."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import BFLOAT16, Checks, array, length
from ._library import kernel

_BYTES = {
    "int8": 1,
    "uint8": 1,
    "int16": 2,
    "uint16": 2,
    BFLOAT16: 2,
    "int32": 4,
    "uint32": 4,
    "float32": 4,
}


def passthrough(tile_size: int = 4096, dtype: Any = np.int32) -> ExternalFunction:
    """`(in, out, n)`: copies `n` elements of 8, 16 or 32 bits."""
    check = Checks("passthrough")
    size, element = check.size("tile_size", tile_size), check.dtype("dtype", dtype, *_BYTES)
    tile = array(element, size)
    bits = f"BIT_WIDTH={8 * _BYTES[element]}"
    return kernel("passThroughLine", "passThrough.cc", [tile, tile, length(size)], bits)


def zero(tile_size: int | tuple[int, ...] = 1024, dtype: Any = np.int32) -> ExternalFunction:
    """`(out)`: clears a tile of that length or shape."""
    check = Checks("zero")
    extents = tile_size if isinstance(tile_size, tuple) else (tile_size,)
    shape = [check.size("tile_size", extent) for extent in extents]
    element = check.dtype("dtype", dtype, *_BYTES)
    size = math.prod(shape) * _BYTES[element]
    return kernel("zero", "zero.cc", [array(element, *shape)], f"ZERO_BYTES={size}")


def transpose(
    dim_m: int = 32, dim_n: int = 32, subtile: int = 4, dtype: Any = BFLOAT16
) -> ExternalFunction:
    """`(in, out)`: transposes each square of `subtile` elements a side, 4 or 8, where it lies.

    The matrix has `dim_n` rows of `dim_m` elements. A fifo's `dims_to_stream` can move the squares,
    which completes a transpose.
    """
    check = Checks("transpose")
    side = check.choice("subtile", subtile, 4, 8)
    columns, rows = check.size("dim_m", dim_m, side), check.size("dim_n", dim_n, side)
    element = check.dtype("dtype", dtype, *_BYTES)
    return kernel(
        f"transpose_{side}x{side}",
        "transpose.cc",
        [array(element, rows * columns)] * 2,
        f"DIM_m={columns}",
        f"DIM_n={rows}",
        f"SUBTILE={side}",
        f"BIT_WIDTH={8 * _BYTES[element]}",
    )
