"""Checks on the numbers of a pattern."""

from __future__ import annotations

import math
from collections.abc import Sequence

from aie.ir import DesignError
from aie.ir._types import as_entries, as_integer


def at_least(least: int, numbers: Sequence[int], what: str) -> list[int]:
    checked = [as_integer(number, f"each of {what}") for number in as_entries(numbers, what)]
    if not checked or min(checked) < least:
        raise DesignError(f"{what} must be one or more numbers of at least {least}, not {checked}")
    return checked


def validate_tensor_dims(tensor_dims: Sequence[int]) -> list[int]:
    """The extents, where a single `n` means `[1, n]`."""
    dims = at_least(1, tensor_dims, "the tensor's dimensions")
    return [1, *dims] if len(dims) == 1 else dims


def validate_offset(offset: int, tensor_dims: Sequence[int]) -> int:
    size = math.prod(tensor_dims)
    if not 0 <= as_integer(offset, "the offset") < size:
        raise DesignError(f"the offset {offset} lies outside a tensor of {size} elements")
    return int(offset)


def validate_and_clean_sizes_strides(
    sizes: Sequence[int], strides: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Both as new lists, with stride 0 for leading dimensions of size 1, but never the last."""
    sizes, strides = at_least(1, sizes, "the sizes"), at_least(0, strides, "the strides")
    if len(sizes) != len(strides):
        raise DesignError(f"there are {len(sizes)} sizes and {len(strides)} strides; give pairs")
    for axis, size in enumerate(sizes[:-1]):
        if size != 1:
            break
        strides[axis] = 0
    return sizes, strides
