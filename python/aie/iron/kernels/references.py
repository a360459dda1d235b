"""The floating-point kernels in numpy. Each computes in `float64`, and returns its input's type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[Any]


def relu_ref(x: ArrayLike) -> Numbers:
    """What `relu` computes."""
    return _apply(lambda x: np.maximum(x, 0), x)


def leaky_relu_ref(x: ArrayLike, alpha: float = 0.01) -> Numbers:
    """What `leaky_relu` computes."""
    return _apply(lambda x: np.where(x > 0, x, float(alpha) * x), x)


def sigmoid_ref(x: ArrayLike) -> Numbers:
    """What `sigmoid` computes."""
    return _apply(_sigmoid, x)


def tanh_ref(x: ArrayLike) -> Numbers:
    """What `tanh` computes."""
    return _apply(np.tanh, x)


def silu_ref(x: ArrayLike) -> Numbers:
    """What `silu` computes."""
    return _apply(lambda x: x * _sigmoid(x), x)


def gelu_ref(x: ArrayLike) -> Numbers:
    """What `gelu` computes."""
    return _apply(lambda x: x * _sigmoid(np.sqrt(8 / np.pi) * (x + 0.044715 * x**3)), x)


def bf16_exp_ref(x: ArrayLike) -> Numbers:
    """What `bf16_exp` computes."""
    return _apply(np.exp, x)


def exp2f_vec_ref(x: ArrayLike) -> Numbers:
    """What `exp2f_vec` computes from its `min_x` up."""
    return _apply(np.exp2, x)


def softmax_ref(x: ArrayLike, *, tile_size: int = 1024) -> Numbers:
    """What `softmax` computes for each run of `tile_size` elements."""
    if tile_size < 1 or np.size(x) % tile_size:
        raise ValueError(f"{np.size(x)} elements are not whole tiles of tile_size={tile_size}")

    def softmax(numbers: Numbers) -> Any:
        tiles = numbers.reshape(-1, tile_size)
        powers = np.exp(tiles - tiles.max(axis=1, keepdims=True))
        return (powers / powers.sum(axis=1, keepdims=True)).reshape(numbers.shape)

    return _apply(softmax, x)


def rms_norm_ref(x: ArrayLike, eps: float = 1e-5) -> Numbers:
    """What `rms_norm` computes, along the last axis."""
    return _apply(lambda x: _over_root_mean_square(x, eps), x)


def layer_norm_ref(x: ArrayLike, eps: float = 1e-5) -> Numbers:
    """What `layer_norm` computes, along the last axis."""
    return _apply(lambda x: _over_root_mean_square(x - x.mean(axis=-1, keepdims=True), eps), x)


def _sigmoid(x: Numbers) -> Any:
    return 1 / (1 + np.exp(-x))


def _over_root_mean_square(x: Numbers, eps: float) -> Any:
    return x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + eps)


def _apply(function: Callable[[Numbers], Any], x: ArrayLike) -> Numbers:
    given = np.asarray(x)
    with np.errstate(over="ignore", invalid="ignore"):
        result = np.asarray(function(given.astype(np.float64)))
        return result if given.dtype.kind in "biu" else result.astype(given.dtype)
