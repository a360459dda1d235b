"""One access pattern."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from aie.helpers.taplib._walk import Array, Walk
from aie.helpers.taplib.utils import (
    at_least,
    validate_and_clean_sizes_strides,
    validate_offset,
    validate_tensor_dims,
)
from aie.ir import DesignError, DesignTypeError, Value
from aie.ir._arithmetic import as_integer_value
from aie.ir._memory import range_of
from aie.ir._types import I32

_Dims = list[tuple[int, int]]


class TensorAccessPattern(Walk):
    """Visits the offset plus each index times its stride, modulo the tensor's size.

    `sizes` and `strides` count elements, and go outermost first. A pattern is also a view, as in
    numpy: start from `full(shape)`, then index, `split`, `tile` or `permute` it. An index may be a
    value of a runtime sequence, and so then is the offset.
    """

    def __init__(
        self, tensor_dims: Sequence[int], offset: Any, sizes: Sequence[int], strides: Sequence[int]
    ) -> None:
        self._tensor_dims = validate_tensor_dims(tensor_dims)
        is_value = isinstance(offset, Value)
        self._offset = offset if is_value else validate_offset(offset, self._tensor_dims)
        self._sizes, self._strides = validate_and_clean_sizes_strides(sizes, strides)

    @classmethod
    def full(cls, tensor_dims: Sequence[int]) -> TensorAccessPattern:
        """The whole tensor in row-major order, with a dimension for each axis."""
        shape = at_least(1, tensor_dims, "the tensor's dimensions")
        return cls(shape, 0, shape, [math.prod(shape[axis + 1 :]) for axis in range(len(shape))])

    @property
    def offset(self) -> Any:
        return self._offset

    @property
    def sizes(self) -> list[int]:
        return list(self._sizes)

    @property
    def strides(self) -> list[int]:
        return list(self._strides)

    @property
    def transformation_dims(self) -> _Dims:
        """The `(size, stride)` pairs, as a fifo's dimensions take them."""
        return list(zip(self._sizes, self._strides, strict=True))

    @property
    def numel(self) -> int:
        """The number of visits."""
        return math.prod(self._sizes)

    def split(self, dim: int, inner: int) -> TensorAccessPattern:
        """The same walk, with dimension `dim` as two: runs of `inner`, and the steps in a run."""
        dims, axis = self.transformation_dims, self._axis(dim)
        size, stride = dims[axis]
        dims[axis : axis + 1] = [(_quotient(size, inner), inner * stride), (inner, stride)]
        return self._with(dims)

    def permute(self, order: Sequence[int]) -> TensorAccessPattern:
        """The dimensions in another order, as in `np.transpose`."""
        dims = self.transformation_dims
        if sorted(order) != list(range(len(dims))):
            raise DesignError(f"{list(order)} is no order of the pattern's {len(dims)} dimensions")
        return self._with([dims[axis] for axis in order])

    def tile(self, tile_dims: Sequence[int]) -> TensorAccessPattern:
        """Tile by tile: the dimensions of the grid of tiles, then those of one tile."""
        rank, pattern = len(self._sizes), self
        if len(tile_dims) != rank:
            raise DesignError(f"a tile of this pattern has {rank} dimensions, not {len(tile_dims)}")
        for axis, extent in enumerate(tile_dims):
            pattern = pattern.split(2 * axis, extent)
        return pattern.permute([*range(0, 2 * rank, 2), *range(1, 2 * rank, 2)])

    def partition(self, parts: int, dim: int = 0) -> TensorAccessPattern:
        """Dimension `dim` cut into equal parts, which a new first dimension counts."""
        axis = self._axis(dim)
        dims = self.split(axis, _quotient(self._sizes[axis], parts)).transformation_dims
        return self._with([dims.pop(axis), *dims])

    def repeat(self, count: int) -> TensorAccessPattern:
        """The whole walk, `count` times."""
        return self._with([(count, 0), *self.transformation_dims])

    def coalesce(self) -> TensorAccessPattern:
        """The same walk, in the fewest dimensions."""
        dims: _Dims = []
        for size, stride in self.transformation_dims:
            if dims and dims[-1][1] == size * stride:
                dims[-1] = (dims[-1][0] * size, stride)
            elif size > 1:
                dims.append((size, stride))
        return self._with(dims)

    def inverse(self) -> TensorAccessPattern:
        """The walk that reads a stored copy of this walk back in row-major order."""
        packed = TensorAccessPattern.full(self._sizes).transformation_dims
        order = sorted(range(len(packed)), key=lambda axis: -self._strides[axis])
        whole = TensorAccessPattern.full(self._tensor_dims).coalesce()
        if self.permute(order).coalesce() != whole:
            raise DesignError("only a pattern that visits each element once has an inverse")
        return self._with([packed[axis] for axis in order])

    def gather(self, tensor: Any) -> Array:
        """The elements of `tensor`, in the order of the walk."""
        return np.asarray(np.reshape(tensor, math.prod(self._tensor_dims))[self._visits()])

    def __getitem__(self, key: Any) -> TensorAccessPattern:
        """Indexes the dimensions as numpy does, with integers, slices, `...` and `None`."""
        subscripts = list(key) if isinstance(key, tuple) else [key]
        missing = len(self._sizes) - sum(s is not None and s is not ... for s in subscripts)
        gaps = [position for position, subscript in enumerate(subscripts) if subscript is ...]
        if missing < 0 or len(gaps) > 1:
            raise IndexError(f"{key} does not index a pattern of {len(self._sizes)} dimensions")
        gap = gaps[0] if gaps else len(subscripts)
        subscripts[gap : gap + 1] = [slice(None)] * missing

        offset, dims, remaining = self._offset, [], iter(self.transformation_dims)
        for subscript in subscripts:
            if subscript is None:
                dims.append((1, 0))
                continue
            if isinstance(subscript, (bool, np.bool_, list, np.ndarray)):
                raise DesignTypeError(
                    "a DMA walks in strides, so it takes no list of indices or mask"
                )
            size, stride = next(remaining)
            start, count, step, keeps_axis = range_of(subscript, size)
            offset += (
                start * stride if isinstance(start, int) else as_integer_value(start, I32) * stride
            )
            if keeps_axis:
                dims.append((count, step * stride))
        return self._with(dims, offset)

    def __iter__(self) -> Iterator[TensorAccessPattern]:
        return (self[position] for position in range(self._sizes[0]))

    def _axis(self, dim: int) -> int:
        rank = len(self._sizes)
        if not -rank <= dim < rank:
            raise DesignError(f"a pattern of {rank} dimensions has no dimension {dim}")
        return dim % rank

    def _with(self, dims: _Dims, offset: Any = None) -> TensorAccessPattern:
        sizes, strides = zip(*(dims or [(1, 1)]), strict=True)
        start = self._offset if offset is None else offset
        return TensorAccessPattern(self._tensor_dims, start, sizes, strides)

    def _visits(self) -> Array:
        visits = np.array(int(self._offset), np.int64)
        for size, stride in self.transformation_dims:
            visits = np.add.outer(visits, np.arange(size) * stride)
        return visits.reshape(-1) % math.prod(self._tensor_dims)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorAccessPattern) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((*self._tensor_dims, self._offset, *self._sizes, *self._strides))

    def __repr__(self) -> str:
        return (
            f"TensorAccessPattern({self._tensor_dims}, offset={self._offset}, "
            f"sizes={self._sizes}, strides={self._strides})"
        )


def _quotient(size: int, divisor: int) -> int:
    if divisor < 1 or size % divisor:
        raise DesignError(f"a dimension of {size} is not divisible by {divisor}")
    return size // divisor
