"""Kernels that make one number of a tile. It lands in `out[0]`, and `out` has four bytes."""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import BFLOAT16, Array, Checks, array, up_to
from ._library import form, kernel, only

_MAXIMA = "reduce_max.cc"


def reduce_add(
    tile_size: int = 1024, dtype: Any = np.int32, vectorized: bool = True
) -> ExternalFunction:
    """`(in, out, n)`: the sum of `n` of `int32`, which wraps."""
    return _of_integers("reduce_add", tile_size, dtype, vectorized)


def reduce_min(
    tile_size: int = 1024, dtype: Any = np.int32, vectorized: bool = True
) -> ExternalFunction:
    """`(in, out, n)`: the least of `n` of `int32`."""
    return _of_integers("reduce_min", tile_size, dtype, vectorized)


def reduce_max(
    tile_size: int = 1024, dtype: Any = np.int32, vectorized: bool = True
) -> ExternalFunction:
    """`(in, out, n)`: the largest of `n` of `int32` or `bfloat16`."""
    check = Checks("reduce_max")
    size = check.size("tile_size", tile_size)
    element = check.dtype("dtype", dtype, "int32", BFLOAT16)
    symbol = _maximum(f"reduce_max_{form(vectorized)}", element)
    arguments = (array(element, size), _result(element), up_to("n", size))
    return kernel(symbol, _MAXIMA, arguments, shared_object=f"{_MAXIMA}.o")


def compute_max(dtype: Any = np.int32) -> ExternalFunction:
    """`(a, b, out)`: the larger of two results of `reduce_max`."""
    element = Checks("compute_max").dtype("dtype", dtype, "int32", BFLOAT16)
    symbol = _maximum("compute_max", element)
    return kernel(symbol, _MAXIMA, [_result(element)] * 3, shared_object=f"{_MAXIMA}.o")


def _of_integers(name: str, tile_size: int, dtype: Any, vectorized: bool) -> ExternalFunction:
    check = Checks(name)
    size, element = check.size("tile_size", tile_size), check.dtype("dtype", dtype, "int32")
    arguments = (array(element, size), _result(element), up_to("n", size))
    return kernel(f"{name}_{form(vectorized)}", f"{name}.cc", arguments, only(vectorized))


def _maximum(symbol: str, element: str) -> str:
    return f"{symbol}_{BFLOAT16}" if element == BFLOAT16 else symbol


def _result(element: str) -> Array:
    """A DMA moves whole words."""
    return array(element, 2 if element == BFLOAT16 else 1)
