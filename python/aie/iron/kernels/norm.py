"""Norms of a row of `bfloat16`, without weights. `cols` is another name for `tile_size`."""

from __future__ import annotations

from aie.iron.kernel import ExternalFunction

from ._arguments import BFLOAT16, Checks, Scalar, array, up_to
from ._library import Argument, kernel


def rms_norm(tile_size: int | None = None, *, cols: int | None = None) -> ExternalFunction:
    """`(in, out, n)`: `x / sqrt(mean(x * x) + 1e-5)`."""
    return kernel("rms_norm", "rms_norm.cc", _row("rms_norm", tile_size, cols))


def rms_norm_eps(tile_size: int | None = None, *, cols: int | None = None) -> ExternalFunction:
    """`(in, out, n, epsilon)`: `rms_norm` with a `float32` in place of 1e-5."""
    arguments = [*_row("rms_norm_eps", tile_size, cols), Scalar("epsilon", dtype="float32")]
    return kernel("rms_norm_eps", "rms_norm.cc", arguments, "GIVEN_EPSILON")


def layer_norm(tile_size: int | None = None, *, cols: int | None = None) -> ExternalFunction:
    """`(in, out, n)`: `(x - mean(x)) / sqrt(var(x) + 1e-5)`."""
    return kernel("layer_norm", "layer_norm.cc", _row("layer_norm", tile_size, cols))


def _row(name: str, tile_size: int | None, cols: int | None) -> list[Argument]:
    check = Checks(name)
    given = {size for size in (tile_size, cols) if size is not None} or {1024}
    if len(given) > 1:
        raise check.refuse(f"tile_size and cols must agree, but are {tile_size} and {cols}")
    size = check.size("tile_size" if cols is None else "cols", given.pop())
    return [array(BFLOAT16, size), array(BFLOAT16, size), up_to("n", size)]
