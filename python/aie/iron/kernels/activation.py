"""Activation functions on tiles of `bfloat16`, and a power of `float32`."""

from __future__ import annotations

from aie.iron.kernel import ExternalFunction

from ._arguments import BFLOAT16, Checks, Scalar, array, up_to
from ._library import kernel


def relu(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out)`: `max(x, 0)`."""
    return _on_whole_tiles("relu", "bf16_relu", tile_size)


def silu(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out)`: `x * sigmoid(x)`."""
    return _on_whole_tiles("silu", "silu_bf16", tile_size)


def gelu(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out)`: GELU, in its form with tanh."""
    return _on_whole_tiles("gelu", "gelu_bf16", tile_size)


def bf16_exp(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out)`: `exp(x)`."""
    return _on_whole_tiles("bf16_exp", "exp_bf16_1024", tile_size)


def exp2f_vec(tile_size: int = 1024, min_x: float = -111.0) -> ExternalFunction:
    """`(in, out, n)`: `2 ** max(x, min_x)` of `float32`, to 4 parts in 10,000."""
    check = Checks("exp2f_vec")
    size = check.size("tile_size", tile_size)
    if not -126 <= min_x < 0:
        raise check.refuse(f"min_x must be negative and at least -126, not {min_x}")
    tile = array("float32", size)
    arguments = (tile, tile, up_to("n", size))
    return kernel("exp2f_vec_f32", "exp2f_vec.cc", arguments, f"MIN_X={float(min_x)}")


def swiglu(tile_size: int = 1024) -> ExternalFunction:
    """`(x, w1, w2, out)`: `x * w1 * silu(x * w2)`, element by element."""
    return _on_whole_tiles("swiglu", "swiglu_bf16", tile_size, tiles=4)


def softmax(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out, n)`: `exp(x)` over its sum, for the first `n` elements."""
    return _with_length("softmax", "softmax_bf16", tile_size)


def tanh(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out, n)`: `tanh(x)`."""
    return _with_length("tanh", "tanh_bf16", tile_size)


def sigmoid(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out, n)`: `1 / (1 + exp(-x))`."""
    return _with_length("sigmoid", "sigmoid_bf16", tile_size)


def leaky_relu(tile_size: int = 1024) -> ExternalFunction:
    """`(in, out, n, alpha)`: `x` where that is positive, else `alpha * x`. `alpha` is a `bfloat16`."""
    return _with_length("leaky_relu", "leaky_relu_bf16", tile_size, Scalar("alpha", dtype=BFLOAT16))


def _on_whole_tiles(name: str, symbol: str, tile_size: int, tiles: int = 2) -> ExternalFunction:
    size = Checks(name).size("tile_size", tile_size)
    return kernel(symbol, f"{name}.cc", [array(BFLOAT16, size)] * tiles, f"TILE_SIZE={size}")


def _with_length(name: str, symbol: str, tile_size: int, *more: Scalar) -> ExternalFunction:
    size = Checks(name).size("tile_size", tile_size)
    tile = array(BFLOAT16, size)
    return kernel(symbol, f"{name}.cc", [tile, tile, up_to("n", size), *more])
