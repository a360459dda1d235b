"""Links, which pass objects from some fifos to others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from aie.dialects.aie import AIETileType, object_fifo_link
from aie.ir import DesignError, DesignTypeError

from .._scope import Part, Scope, gather
from ..device.tile import AnyMemTile, Tile, checked_tile
from .endpoint import ObjectFifoEndpoint

if TYPE_CHECKING:
    from .objectfifo import ObjectFifo, ObjectFifoHandle


class ObjectFifoLink(Part, ObjectFifoEndpoint):
    """Passes objects on through one tile's memory. `split`, `join` and `forward` make one.

    Args:
        srcs: The consumer handles of the fifos that end here.
        dsts: The producer handles of those that start here. Only one side may have several.
        tile: Where.
        src_offsets: For a join, the element at which each source lands.
        dst_offsets: For a split, the element at which each destination starts.
    """

    kind = "link"

    def __init__(
        self,
        srcs: ObjectFifoHandle | Sequence[ObjectFifoHandle],
        dsts: ObjectFifoHandle | Sequence[ObjectFifoHandle],
        tile: Tile | None = AnyMemTile,
        src_offsets: Sequence[int] | None = None,
        dst_offsets: Sequence[int] | None = None,
    ) -> None:
        Part.__init__(self)
        ObjectFifoEndpoint.__init__(self, checked_tile(tile or AnyMemTile, "a link").copy())
        self.tile._usual_type = AIETileType.MemTile
        self.srcs: list[ObjectFifoHandle] = list(gather(srcs))
        self.dsts: list[ObjectFifoHandle] = list(gather(dsts))
        self.src_offsets, self.dst_offsets = (
            [] if offsets is None else [int(offset) for offset in offsets]
            for offsets in (src_offsets, dst_offsets)
        )
        for side, handles, is_producer in (("srcs", self.srcs, False), ("dsts", self.dsts, True)):
            if not handles or any(getattr(h, "is_producer", None) != is_producer for h in handles):
                method = "prod" if is_producer else "cons"
                raise DesignTypeError(f"the {side} of a link are handles from fifo.{method}()")
        if len(self.srcs) > 1 and len(self.dsts) > 1:
            raise DesignError("a link joins or splits, not both; link through a fifo between")
        for handle in self.srcs + self.dsts:
            handle.endpoint = self

    def _label(self) -> None:
        return None  # The variable of its statement holds the fifos that it made.

    def fifos(self) -> list[ObjectFifo]:
        """The fifos that it joins, sources first."""
        return [handle.fifo for handle in self.srcs + self.dsts]

    def _emit(self, scope: Scope) -> Any:
        return object_fifo_link(
            [handle.op for handle in self.srcs],
            [handle.op for handle in self.dsts],
            self.src_offsets,
            self.dst_offsets,
        )
