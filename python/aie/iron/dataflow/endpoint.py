"""What stands at an end of a fifo."""

from __future__ import annotations

from typing import ClassVar

from ..device.tile import Tile, checked_tile, is_any_tile


class ObjectFifoEndpoint:
    """An end that is only a tile, such as the source of a fifo with `init_values`.

    Assign it to a handle's `endpoint`. Workers, links and the host are endpoints too.
    """

    is_host: ClassVar[bool] = False

    def __init__(self, tile: Tile) -> None:
        checked_tile(tile, "an endpoint")
        self.tile = tile.copy() if is_any_tile(tile) else tile

    def _cited(self) -> str:
        return f"{self.tile} (made at {self.tile.location})"
