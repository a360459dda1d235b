"""One access pattern."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from aie.helpers.taplib._walk import Array, Walk
from aie.helpers.taplib.utils import (
    validate_and_clean_sizes_strides,
    validate_offset,
    validate_tensor_dims,
)


class TensorAccessPattern(Walk):
    """Visits the offset plus each index times its stride, modulo the tensor's size.

    `sizes` and `strides` count elements, and go outermost first.
    """

    def __init__(
        self, tensor_dims: Sequence[int], offset: int, sizes: Sequence[int], strides: Sequence[int]
    ) -> None:
        self._tensor_dims = validate_tensor_dims(tensor_dims)
        self._offset = validate_offset(offset, self._tensor_dims)
        self._sizes, self._strides = validate_and_clean_sizes_strides(sizes, strides)

    @property
    def offset(self) -> int:
        return self._offset

    @property
    def sizes(self) -> list[int]:
        return list(self._sizes)

    @property
    def strides(self) -> list[int]:
        return list(self._strides)

    @property
    def transformation_dims(self) -> list[tuple[int, int]]:
        """The `(size, stride)` pairs, as a fifo's dimensions take them."""
        return list(zip(self._sizes, self._strides, strict=True))

    def _visits(self) -> Array:
        visits = np.array(self._offset, np.int64)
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
