"""Parts of your own, written with the placed API."""

from __future__ import annotations

from abc import ABC, abstractmethod

from aie.ir import InsertionPoint, Location

from .device import Tile


class Resolvable(ABC):
    """Emits ops into the device, once, when it is among a worker's arguments.

    Any object with these two methods will do.
    """

    def tiles(self) -> list[Tile]:
        """The tiles whose `op` `resolve` will use."""
        return []

    @abstractmethod
    def resolve(self, loc: Location | None = None, ip: InsertionPoint | None = None) -> None:
        """Calls the placed API."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        if cls is Resolvable and all(hasattr(other, name) for name in ("tiles", "resolve")):
            return True
        return NotImplemented
