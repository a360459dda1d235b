"""Tiles, with coordinates or left to the compiler."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from aie.dialects._attribute_builders import member_of
from aie.dialects.aie import AIETileType, logical_tile
from aie.ir import DesignError, DesignTypeError

from .._scope import Part, Scope

if TYPE_CHECKING:
    from .device import Device

SHIM_TYPES = (AIETileType.ShimNOCTile, AIETileType.ShimPLTile)
_WORDS = {
    AIETileType.CoreTile: "compute tile",
    AIETileType.MemTile: "mem tile",
    AIETileType.ShimNOCTile: "shim tile",
    AIETileType.ShimPLTile: "shim tile without a DMA",
}


class Tile(Part):
    """A tile. The compiler chooses each coordinate that is `None`.

    Each object is one `aie.logical_tile`, so parts share an unplaced tile by sharing the object.
    `AnyShimTile`, `AnyMemTile` and `AnyComputeTile` stand for a new tile of that type.

    Args:
        col: The column, from 0.
        row: The row. The shim tiles are in row 0.
        tile_type: Needed only where neither the coordinates nor the tile's use tell it.
        allocation_scheme: How buffers get addresses: `bank-aware` or `basic-sequential`.
    """

    kind = "tile"

    def __init__(
        self,
        col: int | None = None,
        row: int | None = None,
        *,
        tile_type: AIETileType | None = None,
        allocation_scheme: str | None = None,
    ) -> None:
        super().__init__()
        try:
            self.col, self.row = (None if x is None else operator.index(x) for x in (col, row))
        except TypeError:
            raise DesignTypeError(
                f"a tile's coordinates are integers or None, not ({col!r}, {row!r})"
            ) from None
        self.tile_type = tile_type
        if tile_type is not None:
            self.tile_type = AIETileType(member_of(AIETileType, tile_type))
        self.allocation_scheme = allocation_scheme
        self._usual_type: AIETileType | None = None  # If the coordinates leave the type open.

    def __repr__(self) -> str:
        typed = "" if self.tile_type is None else f", tile_type={self.tile_type.name}"
        return f"Tile({self.col}, {self.row}{typed})"

    def __str__(self) -> str:
        col, row = ("?" if x is None else x for x in (self.col, self.row))
        return f"tile ({col}, {row})"

    def copy(self) -> Tile:
        """Another tile with the same constraints."""
        return Tile(
            self.col, self.row, tile_type=self.tile_type, allocation_scheme=self.allocation_scheme
        )

    def type_on(self, device: Device) -> AIETileType:
        """The tile's type, once it is known to fit `device`."""
        try:
            found = device.get_tile_type(self.col or 0, self.row or 0)
        except ValueError:
            raise DesignError(
                f"{self} is out of range: {device.name} has columns 0 to {device.cols - 1} and "
                f"rows 0 to {device.rows - 1}",
                self.location,
            ) from None
        # A row tells the type, but for Versal's two kinds of shim tile.
        if self.row is None or (self.col is None and found in SHIM_TYPES):
            stated = self._usual_type if self.tile_type is None else self.tile_type
            if stated is None and self.row is None:
                raise DesignError(f"{self} needs a row or a tile_type", self.location)
            return AIETileType.ShimNOCTile if stated is None else stated
        if self.tile_type is not None and self.tile_type != found:
            raise DesignError(
                f"{self} of {device.name} is a {_WORDS[found]}, where a "
                f"{_WORDS[self.tile_type]} is needed",
                self.location,
            )
        return found

    def _emit(self, scope: Scope) -> Any:
        return logical_tile(
            self.type_on(scope.device),
            col=self.col,
            row=self.row,
            allocation_scheme=self.allocation_scheme,
        )


AnyShimTile = Tile(tile_type=AIETileType.ShimNOCTile)
AnyMemTile = Tile(tile_type=AIETileType.MemTile)
AnyComputeTile = Tile(tile_type=AIETileType.CoreTile)


def is_any_tile(tile: Tile) -> bool:
    return tile in (AnyShimTile, AnyMemTile, AnyComputeTile)


def checked_tile(tile: object, user: str) -> Tile:
    if not isinstance(tile, Tile):
        raise DesignTypeError(f"{user} needs a Tile, such as Tile(0, 2), not {tile!r}")
    return tile
