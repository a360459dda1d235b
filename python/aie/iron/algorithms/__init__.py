"""Whole designs for common shapes of work, and loops for the functions of workers."""

from .elementwise import (
    for_each,
    transform,
    transform_binary,
    transform_parallel,
    transform_parallel_binary,
)
from .reduction import reduce
from .rows import row_at_a_time, row_at_a_time_tiled, row_at_a_time_with_skip, sliding_3row

__all__ = [
    "transform",
    "transform_binary",
    "transform_parallel",
    "transform_parallel_binary",
    "for_each",
    "reduce",
    "row_at_a_time",
    "row_at_a_time_tiled",
    "row_at_a_time_with_skip",
    "sliding_3row",
]
