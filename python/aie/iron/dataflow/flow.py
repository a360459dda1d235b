"""Streams between ports, for designs that program the DMAs themselves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aie.dialects.aie import DMAChannelDir, WireBundle, flow, packetflow, shim_dma_allocation
from aie.ir import DesignError

from .._arguments import listed
from .._scope import Part, Scope
from ..device.tile import SHIM_TYPES, Tile, checked_tile


@dataclass
class PacketDest:
    """A further destination of a `PacketFlow`."""

    tile: Tile
    port: WireBundle = WireBundle.DMA
    channel: int = 0


class Flow(Part):
    """A circuit from a port of `src` to a port of `dst`. Register it with `Runtime.add_flow`.

    With `shim_symbol`, the sequence's calls to the placed API can name the shim tile's channel.
    """

    kind = "flow"

    def __init__(
        self,
        src: Tile,
        dst: Tile,
        *,
        src_port: WireBundle = WireBundle.DMA,
        src_channel: int = 0,
        dst_port: WireBundle = WireBundle.DMA,
        dst_channel: int = 0,
        shim_symbol: str | None = None,
    ) -> None:
        super().__init__()
        self.src, self.dst = checked_tile(src, "a flow"), checked_tile(dst, "a flow")
        self.src_port, self.src_channel = src_port, src_channel
        self.shim_symbol = shim_symbol
        self._dests = [PacketDest(dst, dst_port, dst_channel)]

    def _tiles(self) -> list[Tile]:
        return [self.src, *(dest.tile for dest in self._dests)]

    def _connect(self) -> Any:
        (dest,) = self._dests
        return flow(self.src, self.src_port, self.src_channel, dest.tile, dest.port, dest.channel)

    def _emit(self, scope: Scope) -> Any:
        op = self._connect()
        if self.shim_symbol is None:
            return op
        ends = [(self.src, DMAChannelDir.MM2S, self.src_channel)]
        ends += [(dest.tile, DMAChannelDir.S2MM, dest.channel) for dest in self._dests]
        for tile, direction, channel in ends:
            if tile.type_on(scope.device) in SHIM_TYPES:
                shim_dma_allocation(self.shim_symbol, tile, direction, channel)
                return op
        raise DesignError(f"{self} has a shim_symbol, but no end on a shim tile")


class PacketFlow(Flow):
    """A route for the packets whose id is `pkt_id`, to `dst` and each of `extra_dsts`.

    A receiving DMA drops the headers unless `keep_pkt_header` is set. The rest is as for `Flow`.
    """

    kind = "packet flow"

    def __init__(
        self,
        pkt_id: int,
        src: Tile,
        dst: Tile,
        *,
        src_port: WireBundle = WireBundle.DMA,
        src_channel: int = 0,
        dst_port: WireBundle = WireBundle.DMA,
        dst_channel: int = 0,
        extra_dsts: Sequence[PacketDest] = (),
        keep_pkt_header: bool = False,
        shim_symbol: str | None = None,
    ) -> None:
        super().__init__(
            src, dst, src_port=src_port, src_channel=src_channel,
            dst_port=dst_port, dst_channel=dst_channel, shim_symbol=shim_symbol,
        )  # fmt: skip
        self.pkt_id = pkt_id
        self.keep_pkt_header = keep_pkt_header
        self._dests += listed(extra_dsts, PacketDest, "extra_dsts")

    def _connect(self) -> Any:
        dests = [{"dest": to.tile, "port": to.port, "channel": to.channel} for to in self._dests]
        return packetflow(
            self.pkt_id, self.src, self.src_port, self.src_channel, dests, self.keep_pkt_header
        )
