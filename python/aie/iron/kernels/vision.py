"""Kernels on lines of an image. An RGBA pixel is four bytes, and `n` counts pixels."""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import BITS, Checks, Scalar, array, length
from ._library import Argument, kernel


def rgba2gray(line_width: int = 1920, use_chess: bool = False) -> ExternalFunction:
    """`(in, out, n)`: `(9798 * r + 19235 * g + 3736 * b + 16384) >> 15`."""
    return _conversion("rgba2gray", line_width, 4, 1, use_chess)


def gray2rgba(line_width: int = 1920, use_chess: bool = False) -> ExternalFunction:
    """`(in, out, n)`: grey pixels whose alpha is 255."""
    return _conversion("gray2rgba", line_width, 1, 4, use_chess)


def rgba2hue(line_width: int = 1920, use_chess: bool = False) -> ExternalFunction:
    """`(in, out, n)`: the hue, which is 0 for red and grey, 85 for green and 170 for blue."""
    return _conversion("rgba2hue", line_width, 4, 1, use_chess)


def threshold(
    line_width: int = 1920, dtype: Any = np.uint8, use_chess: bool = False
) -> ExternalFunction:
    """`(in, out, n, level, maximum, mode)`: OpenCV's thresholds of `uint8`, `int16` or `int32`.

    Where `in > level`, and elsewhere, mode 0 gives `maximum` and 0; mode 1 gives 0 and `maximum`;
    mode 2 `level` and `in`; mode 3 `in` and 0; mode 4 0 and `in`.
    """
    width, element = _line("threshold", line_width, dtype)
    line, level = array(element, width), "int32" if element == "int32" else "int16"
    scalars = Scalar("level", dtype=level), Scalar("maximum", dtype=level)
    arguments = (line, line, length(width), *scalars, Scalar("mode", range(5), "int8"))
    return kernel("thresholdLine", "threshold.cc", arguments, _bits(element), use_chess=use_chess)


def bitwise_and(
    line_width: int = 1920, dtype: Any = np.uint8, use_chess: bool = False
) -> ExternalFunction:
    """`(a, b, out, n)`: `a & b`, of `uint8`, `int16` or `int32`."""
    return _of_two_lines("bitwiseAND", *_line("bitwise_and", line_width, dtype), use_chess)


def bitwise_or(
    line_width: int = 1920, dtype: Any = np.uint8, use_chess: bool = False
) -> ExternalFunction:
    """`(a, b, out, n)`: `a | b`, of `uint8`, `int16` or `int32`."""
    return _of_two_lines("bitwiseOR", *_line("bitwise_or", line_width, dtype), use_chess)


def add_weighted(
    line_width: int = 1920, dtype: Any = np.uint8, use_chess: bool = False
) -> ExternalFunction:
    """`(a, b, out, n, alpha, beta, gamma)`: `(alpha * a + beta * b + gamma) >> 14`, saturated.

    Elements are `uint8`, `int16` or `int32`. `alpha` and `beta` are `int16`, and `gamma` is signed and
    as wide as an element.
    """
    width, element = _line("add_weighted", line_width, dtype)
    weights = Scalar("alpha", dtype="int16"), Scalar("beta", dtype="int16")
    gamma = Scalar("gamma", dtype=f"int{BITS[element]}")
    return _of_two_lines("addWeighted", width, element, use_chess, *weights, gamma)


def filter2d(line_width: int = 1920, use_chess: bool = False) -> ExternalFunction:
    """`(above, line, below, out, n, k)`: a 3 x 3 filter of bytes, whose edge pixels repeat.

    `k` is a 3 x 3 array of `int16`. The result is `sum(pixel * (k >> 8)) >> 4`, saturated.
    """
    width = Checks("filter2d").size("line_width", line_width)
    line = array("uint8", width)
    arguments = (line, line, line, line, length(width), array("int16", 3, 3))
    return kernel("filter2dLine", "filter2d.cc", arguments, use_chess=use_chess)


def _line(name: str, line_width: int, dtype: Any) -> tuple[int, str]:
    check = Checks(name)
    return check.size("line_width", line_width), check.dtype("dtype", dtype, *BITS)


def _bits(element: str) -> str:
    return f"BIT_WIDTH={BITS[element]}"


def _of_two_lines(
    stem: str, width: int, element: str, use_chess: bool, *more: Scalar
) -> ExternalFunction:
    line = array(element, width)
    arguments: list[Argument] = [line, line, line, length(width), *more]
    return kernel(f"{stem}Line", f"{stem}.cc", arguments, _bits(element), use_chess=use_chess)


def _conversion(
    name: str, line_width: int, in_bytes: int, out_bytes: int, use_chess: bool
) -> ExternalFunction:
    width = Checks(name).size("line_width", line_width)
    arguments = array("uint8", in_bytes * width), array("uint8", out_bytes * width), length(width)
    return kernel(f"{name}Line", f"{name}.cc", arguments, use_chess=use_chess)
