"""The host's ends of fifos."""

from __future__ import annotations

from aie._eras.keywords import renamed
from aie.dialects.aie import AIETileType
from aie.ir import DesignError

from ..dataflow.endpoint import ObjectFifoEndpoint
from ..dataflow.handle import ObjectFifoHandle
from ..device.tile import SHIM_TYPES, AnyShimTile, Tile, checked_tile


class RuntimeEndpoint(ObjectFifoEndpoint):
    """The host's end of a fifo, on a shim tile."""

    is_host = True

    @renamed(placement="tile")
    def __init__(self, tile: Tile | None = AnyShimTile) -> None:
        super().__init__(checked_tile(tile or AnyShimTile, "the host's end of a fifo").copy())
        if self.tile.tile_type not in (None, *SHIM_TYPES) or self.tile.row:
            raise DesignError(f"a RuntimeEndpoint requires a shim tile, in row 0, not {tile!r}")
        self.tile._usual_type = AIETileType.ShimNOCTile

    def _cited(self) -> str:
        return f"the host (from {self.tile.location})"


def give_to_host(handle: ObjectFifoHandle, tile: Tile | None = None) -> ObjectFifoHandle:
    """Makes a handle the host's, and returns the one that stands for it in its fifo.

    A transfer names only the fifo, so all of the host's consumers are one.
    """
    consumers = handle.fifo._consumers
    first = next((end for end in consumers if end.endpoint and end.endpoint.is_host), handle)
    if handle.is_producer or first is handle or (handle.endpoint and not handle.endpoint.is_host):
        handle._constrain(None, None, tile)
        if handle.endpoint is None or not handle.endpoint.is_host:
            handle.endpoint = RuntimeEndpoint(handle._tile)
        return handle
    if handle.dims_from_stream != first.dims_from_stream:
        raise DesignError(f"the host is {first} from {first.location}, with other dims_from_stream")
    first._constrain(handle._depth, handle.channel, handle._tile)
    first._constrain(None, None, tile)
    if handle in consumers:
        consumers.remove(handle)
    handle._endpoint = first.endpoint
    return first
