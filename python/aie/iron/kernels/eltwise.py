"""Arithmetic, element by element."""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import BFLOAT16, BITS, Checks, Scalar, array, length
from ._library import form, kernel, only


def scale(
    tile_size: int = 1024, dtype: Any = np.int32, vectorized: bool = True, use_chess: bool = False
) -> ExternalFunction:
    """`(in, out, factor, n)`: `int16` or `int32` times `factor[0]`, an `int32`. Products wrap."""
    check = Checks("scale")
    size, element = (
        check.size("tile_size", tile_size),
        check.dtype("dtype", dtype, "int16", "int32"),
    )
    tile = array(element, size)
    return kernel(
        f"vector_scalar_mul_{form(vectorized)}",
        "scale.cc",
        [tile, tile, array("int32", 1), length(size)],
        f"BIT_WIDTH={BITS[element]}",
        only(vectorized),
        use_chess=use_chess,
    )


def add(tile_size: int = 1024, dtype: Any = BFLOAT16, vectorized: bool = True) -> ExternalFunction:
    """`(a, b, out)`: the sum of two tiles of `bfloat16`."""
    return _binary("add", tile_size, dtype, vectorized)


def mul(tile_size: int = 1024, dtype: Any = BFLOAT16, vectorized: bool = True) -> ExternalFunction:
    """`(a, b, out)`: the product of two tiles of `bfloat16`."""
    return _binary("mul", tile_size, dtype, vectorized)


def axpy(tile_size: int = 1024, vectorized: bool = True) -> ExternalFunction:
    """`(x, y, a, z, n)`: `z = a * x + y`, for tiles of `bfloat16` and a `float32` `a`."""
    size = Checks("axpy").size("tile_size", tile_size)
    tile = array(BFLOAT16, size)
    arguments = (tile, tile, Scalar("a", dtype="float32"), tile, length(size))
    return kernel("saxpy" if vectorized else "saxpy_scalar", "axpy.cc", arguments, only(vectorized))


def _binary(name: str, tile_size: int, dtype: Any, vectorized: bool) -> ExternalFunction:
    check = Checks(name)
    size = check.size("tile_size", tile_size)
    tile = array(check.dtype("dtype", dtype, BFLOAT16), size)
    symbol = f"eltwise_{name}_bf16_{form(vectorized)}"
    return kernel(symbol, f"{name}.cc", [tile] * 3, f"TILE_SIZE={size}", only(vectorized))
