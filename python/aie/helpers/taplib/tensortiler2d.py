"""The patterns that cut a matrix into tiles."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from aie.helpers.taplib.tap import TensorAccessPattern
from aie.helpers.taplib.tas import TensorAccessSequence
from aie.helpers.taplib.utils import at_least, validate_tensor_dims
from aie.ir import DesignError


class _Run(NamedTuple):
    """What a group takes along one axis, in elements: `tiles` of `length`, `gap` apart."""

    start: int
    tiles: int
    gap: int
    length: int

    def merged(self) -> _Run:
        """As one long tile, if the tiles adjoin."""
        if self.gap != self.length:
            return self
        return self._replace(tiles=1, length=self.tiles * self.length)


class _Order(NamedTuple):
    """The levels at which a walk goes down the columns first."""

    in_tile: bool = False
    in_group: bool = False
    of_groups: bool = False


class _Grid(NamedTuple):
    """A matrix cut into groups: one for each pair of a run of rows and a run of columns."""

    tensor: list[int]
    rows: list[_Run]
    columns: list[_Run]

    @staticmethod
    def cut(
        shape: Sequence[int],
        tile: Sequence[int],
        repeats: Sequence[int] = (1, 1),
        steps: Sequence[int] = (1, 1),
        partial: bool = False,
    ) -> _Grid:
        tensor = _pair(shape, "the tensor's dimensions")
        axes = zip(
            tensor,
            _pair(tile, "a tile's dimensions"),
            _pair(repeats, "a group's repeats"),
            _pair(steps, "a group's steps"),
            ("rows", "columns"),
            strict=True,
        )
        rows, columns = (_runs(*axis, partial) for axis in axes)
        return _Grid(tensor, rows, columns)

    def walk(self, order: _Order, times: int, merges: bool) -> TensorAccessSequence:
        at_least(1, [times], "`pattern_repeat`")
        rows, columns = self.rows, self.columns
        if merges and order.in_group and not order.in_tile:
            rows = [run.merged() for run in rows]
        if merges and order.in_tile and not order.in_group:
            columns = [run.merged() for run in columns]
        if order.of_groups:
            groups = [(row, column) for column in columns for row in rows]
        else:
            groups = list(itertools.product(rows, columns))
        return TensorAccessSequence.from_taps(
            [self._pattern(row, column, order, times) for row, column in groups]
        )

    def _pattern(self, row: _Run, column: _Run, order: _Order, times: int) -> TensorAccessPattern:
        width = self.tensor[1]
        outer = [(row.tiles, row.gap * width), (column.tiles, column.gap)]
        inner = [(row.length, width), (column.length, 1)]
        outer = [dim for dim in outer[:: -1 if order.in_group else 1] if dim[0] > 1]
        if times > 1 and len(outer) == 2:
            raise DesignError(
                "`pattern_repeat` needs a dimension of its own, and this group uses all four; "
                "let the group repeat along one axis only"
            )
        leading = [(times, 0), (1, 0)][: 2 - len(outer)]
        sizes, strides = zip(*leading, *outer, *inner[:: -1 if order.in_tile else 1], strict=True)
        return TensorAccessPattern(self.tensor, row.start * width + column.start, sizes, strides)


class TensorTiler2D:
    """Each method gives a pattern for each group of tiles. All dimensions are (rows, columns)."""

    @classmethod
    def simple_tiler(
        cls,
        tensor_dims: Sequence[int],
        tile_dims: Sequence[int] | None = None,
        tile_col_major: bool = False,
        iter_col_major: bool = False,
        pattern_repeat: int = 1,
        prune_step: bool = True,
    ) -> TensorAccessSequence:
        """One tile in each group, and by default one tile in all."""
        tile = validate_tensor_dims(tensor_dims) if tile_dims is None else tile_dims
        order = _Order(in_tile=tile_col_major, of_groups=iter_col_major)
        return _Grid.cut(tensor_dims, tile).walk(order, pattern_repeat, prune_step)

    @classmethod
    def group_tiler(
        cls,
        tensor_dims: Sequence[int],
        tile_dims: Sequence[int],
        tile_group_dims: Sequence[int] | None = None,
        tile_col_major: bool = False,
        tile_group_col_major: bool = False,
        iter_col_major: bool = False,
        pattern_repeat: int = 1,
        allow_partial: bool = False,
        prune_step: bool = True,
    ) -> TensorAccessSequence:
        """Groups of tiles that lie side by side."""
        group = (1, 1) if tile_group_dims is None else tile_group_dims
        grid = _Grid.cut(tensor_dims, tile_dims, group, partial=allow_partial)
        order = _Order(tile_col_major, tile_group_col_major, iter_col_major)
        return grid.walk(order, pattern_repeat, prune_step)

    @classmethod
    def step_tiler(
        cls,
        tensor_dims: Sequence[int],
        tile_dims: Sequence[int],
        tile_group_repeats: Sequence[int],
        tile_group_steps: Sequence[int] | None = None,
        tile_col_major: bool = False,
        tile_group_col_major: bool = False,
        iter_col_major: bool = False,
        allow_partial: bool = False,
        pattern_repeat: int = 1,
        prune_step: bool = True,
    ) -> TensorAccessSequence:
        """Groups that take `tile_group_repeats` tiles along each axis, `tile_group_steps` apart.

        The `*_col_major` flags transpose the order within a tile, of the tiles in a group, and of
        the groups. `allow_partial` lets the last groups be short. `pattern_repeat` walks each group
        so many times. `prune_step` merges tiles that adjoin in the order of the walk.
        """
        steps = (1, 1) if tile_group_steps is None else tile_group_steps
        grid = _Grid.cut(tensor_dims, tile_dims, tile_group_repeats, steps, allow_partial)
        order = _Order(tile_col_major, tile_group_col_major, iter_col_major)
        return grid.walk(order, pattern_repeat, prune_step)


def _pair(numbers: Sequence[int], what: str) -> list[int]:
    checked = at_least(1, numbers, what)
    if len(checked) == 1:
        return [1, *checked]
    if len(checked) != 2:
        raise DesignError(f"{what} must be two numbers, for rows and columns, not {checked}")
    return checked


def _runs(extent: int, tile: int, repeat: int, step: int, axis: str, partial: bool) -> list[_Run]:
    """The groups along one axis. A block holds `step` of them, which start on consecutive tiles."""
    if extent % tile:
        raise DesignError(f"tiles of {tile} {axis} do not divide a tensor of {extent}")
    tiles = extent // tile
    block = repeat * step
    if tiles % block and not partial:
        raise DesignError(
            f"groups of {repeat} tiles, {step} apart, span {block * tile} {axis}, which do not "
            f"divide the tensor's {extent}; `allow_partial=True` lets the last groups be short"
        )
    return [
        _Run(first * tile, len(range(first, tiles, step)[:repeat]), step * tile, tile)
        for corner in range(0, tiles, block)
        for first in range(corner, min(corner + step, tiles))
    ]
