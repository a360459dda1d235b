"""Compares results with what was expected."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

if TYPE_CHECKING:
    from aie.utils.benchmark import BenchmarkResult

_DEFAULT_RTOL = 0.128
_MISMATCHES_SHOWN = 10


def nearly_equal(
    a: ArrayLike, b: ArrayLike, *, rtol: float = _DEFAULT_RTOL, atol: float | None = None
) -> NDArray[np.bool_]:
    """For each element, as `float32`: equal, or `|a - b| < max(atol, rtol * (|a| + |b|))`."""
    x, y = np.asarray(a).astype(np.float32), np.asarray(b).astype(np.float32)
    with np.errstate(invalid="ignore", over="ignore"):
        scale = np.minimum(np.abs(x) + np.abs(y), np.finfo(np.float32).max)
        return np.asarray((x == y) | (np.abs(x - y) < np.maximum(atol or 0, rtol * scale)))


def bfloat16_safe_allclose(dtype: DTypeLike, arr1: ArrayLike, arr2: ArrayLike) -> bool:
    """As `np.allclose`, but values of `bfloat16` may differ by the last bit of their fraction."""
    rtol = 2.0**-7 if np.dtype(dtype).name == "bfloat16" else 1e-5
    x, y = np.asarray(arr1).astype(np.float64), np.asarray(arr2).astype(np.float64)
    return bool(np.allclose(x, y, rtol=rtol))


def count_mismatches(
    actual: ArrayLike,
    ref: ArrayLike,
    *,
    rtol: float = _DEFAULT_RTOL,
    atol: float | None = None,
    stop_at_nonfinite: bool = True,
) -> tuple[int, int]:
    """How many elements are not `nearly_equal`, and how many were compared.

    With `stop_at_nonfinite`, only those before the first infinity or NaN of either array are.
    """
    x, y = (each.astype(np.float32).reshape(-1) for each in _alike(actual, ref))
    nonfinite = np.flatnonzero(~(np.isfinite(x) & np.isfinite(y)))
    count = int(nonfinite[0]) if stop_at_nonfinite and nonfinite.size else x.size
    close = nearly_equal(x[:count], y[:count], rtol=rtol, atol=atol)
    return count - int(close.sum()), count


def assert_pass(
    actual: ArrayLike,
    expected: ArrayLike,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    fail_msg: str | None = None,
    print_pass: bool = True,
) -> None:
    """Prints `PASS!`, or exits with `FAIL!`. Without a tolerance the arrays must be equal."""
    _exit_if_wrong(actual, expected, rtol, atol, fail_msg, shown=1)
    if print_pass:
        print("PASS!")


def assert_close_with_benchmark(
    actual: ArrayLike,
    expected: ArrayLike,
    *,
    bench: BenchmarkResult,
    ops: float | None = None,
    gflops_fmt: str = ".2f",
    float_rtol: float = 0.05,
    float_atol: float = 0.5,
    fail_msg: str | None = None,
    mismatch_indices: bool = False,
) -> None:
    """As `assert_pass`, exact for integers, and also prints the times and the rate of `ops`."""
    from aie.utils.benchmark import print_benchmark

    is_exact = np.asarray(actual).dtype.kind in "biu"
    rtol, atol = (None, None) if is_exact else (float_rtol, float_atol)
    shown = _MISMATCHES_SHOWN if mismatch_indices else 1
    _exit_if_wrong(actual, expected, rtol, atol, fail_msg, shown)
    if ops is not None and bench.npu is not None:
        print(f"NPU GFLOPS: {ops / (1000 * bench.npu.avg_us):{gflops_fmt}}")
    print_benchmark(bench)
    print("PASS!")


def _alike(actual: ArrayLike, expected: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    x, y = np.asarray(actual), np.asarray(expected)
    if x.shape != y.shape:
        raise ValueError(f"the arrays must have the same shape, but have {x.shape} and {y.shape}")
    return x, y


def _exit_if_wrong(
    actual: ArrayLike,
    expected: ArrayLike,
    rtol: float | None,
    atol: float | None,
    message: str | None,
    shown: int,
) -> None:
    failure = f"FAIL! {message or 'the output is not as expected'}"
    try:
        x, y = _alike(actual, expected)
    except ValueError as error:
        raise SystemExit(f"{failure}\n  {error}") from None
    if rtol is None and atol is None:
        is_right = np.asarray(x == y)
    else:
        is_right = nearly_equal(x, y, rtol=_DEFAULT_RTOL if rtol is None else rtol, atol=atol)
    wrong = np.argwhere(~is_right)
    if len(wrong):
        lines = [failure, f"{len(wrong)} of {x.size} elements differ"]
        lines += [f"{at} is {x[(*at,)]}, not {y[(*at,)]}" for at in wrong[:shown].tolist()]
        raise SystemExit("\n  ".join(lines))
