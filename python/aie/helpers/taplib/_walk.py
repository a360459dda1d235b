"""What can be asked of any walk through a tensor, be it one pattern or several."""

from __future__ import annotations

import abc
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


class Walk(abc.ABC):
    _tensor_dims: list[int]

    @abc.abstractmethod
    def _visits(self) -> Array:
        """The flat position of each element that is visited, in order."""

    @property
    def tensor_dims(self) -> list[int]:
        return list(self._tensor_dims)

    def access_generator(self) -> Iterator[int]:
        """The flat position of each element that is visited, in order."""
        yield from self._visits().tolist()

    def access_order(self) -> Array:
        """For each element, its last position in the walk, or -1."""
        visits = self._visits()
        order = np.full(math.prod(self._tensor_dims), -1, np.int32)
        # numpy keeps the last of several values for one element.
        order[visits] = np.arange(len(visits), dtype=np.int32)
        return order.reshape(self._tensor_dims)

    def access_count(self) -> Array:
        """For each element, how often it is visited."""
        counts = np.bincount(self._visits(), minlength=math.prod(self._tensor_dims))
        return counts.astype(np.int32).reshape(self._tensor_dims)

    def accesses(self) -> tuple[Array, Array]:
        """`access_order()` and `access_count()`."""
        return self.access_order(), self.access_count()

    def compare_access_orders(self, other: Walk) -> bool:
        """Whether both visit the same elements in the same order, however they are written."""
        return bool(np.array_equal(self._visits(), other._visits()))

    def visualize(
        self,
        show_arrows: bool | None = None,
        title: str | None = None,
        file_path: str | None = None,
        show_plot: bool = True,
        plot_access_count: bool = False,
    ) -> None:
        """Draws the order of the walk with matplotlib. Small walks get arrows by default."""
        from aie.helpers.taplib import _drawing

        _drawing.show(self, show_arrows, title, file_path, show_plot, plot_access_count)
