"""Loops over the rows of an image, for the function of a worker."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from aie.ir import DesignError

from ..controlflow import range_
from ..dataflow import ObjectFifoHandle

_FIRST, _MIDDLE, _LAST = range(3)


def row_at_a_time(
    of_in: ObjectFifoHandle,
    of_out: ObjectFifoHandle,
    *,
    n_rows: int,
    do_kernel: Callable[..., object],
    of_wts: ObjectFifoHandle | None = None,
) -> None:
    """Calls `do_kernel(in, out, weights)` for each row.

    `weights` is one object of `of_wts`, held throughout, or else `None`.
    """
    with _held(of_wts) as weights:
        _each_object([of_in, of_out], n_rows, do_kernel, weights)


def row_at_a_time_tiled(
    of_in: ObjectFifoHandle,
    of_out: ObjectFifoHandle,
    *,
    n_rows: int,
    n_tiles_per_row: int,
    do_kernel: Callable[..., object],
    of_wts: ObjectFifoHandle | None = None,
) -> None:
    """As `row_at_a_time`, where a row is `n_tiles_per_row` objects, with a call for each."""
    with _held(of_wts) as weights:
        for _ in range_(n_rows):
            _each_object([of_in, of_out], n_tiles_per_row, do_kernel, weights)


def row_at_a_time_with_skip(
    of_in: ObjectFifoHandle,
    of_out: ObjectFifoHandle,
    of_skip: ObjectFifoHandle,
    *,
    n_rows: int,
    do_kernel: Callable[..., object],
    of_wts: ObjectFifoHandle | None = None,
) -> None:
    """As `row_at_a_time`, calling `do_kernel(in, out, skip, weights)`."""
    with _held(of_wts) as weights:
        _each_object([of_in, of_out, of_skip], n_rows, do_kernel, weights)


def sliding_3row(
    of_in: ObjectFifoHandle,
    of_out: ObjectFifoHandle,
    *,
    n_out_rows: int,
    do_kernel: Callable[..., object],
    of_wts: ObjectFifoHandle | None = None,
) -> None:
    """Calls `do_kernel(above, row, below, out, weights, edge)` for each row.

    `edge` is 0 for the first row, 2 for the last and 1 between. A row stands in for a neighbour
    that it lacks. `weights` is as for `row_at_a_time`.
    """
    if n_out_rows < 2:
        raise DesignError(f"sliding_3row needs a first and a last row, and has {n_out_rows}")
    with _held(of_wts) as weights:
        row, below = of_in.acquire(2)
        do_kernel(row, row, below, of_out.acquire(1), weights, _FIRST)
        of_out.release(1)
        for _ in range_(n_out_rows - 2) if n_out_rows > 2 else ():
            do_kernel(*of_in.acquire(3), of_out.acquire(1), weights, _MIDDLE)
            of_in.release(1)
            of_out.release(1)
        above, row = of_in.acquire(2)
        do_kernel(above, row, row, of_out.acquire(1), weights, _LAST)
        of_in.release(2)
        of_out.release(1)


@contextlib.contextmanager
def _held(handle: ObjectFifoHandle | None) -> Iterator[Any]:
    yield handle and handle.acquire(1)
    if handle:
        handle.release(1)


def _each_object(
    handles: Sequence[ObjectFifoHandle], count: int, do_kernel: Callable[..., object], weights: Any
) -> None:
    for _ in range_(count):
        do_kernel(*[handle.acquire(1) for handle in handles], weights)
        for handle in handles:
            handle.release(1)
