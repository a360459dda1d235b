"""The DMA program of a tile, written out descriptor by descriptor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from aie._eras.descriptors import takes_dimensions
from aie.dialects import aie
from aie.dialects.aie import AIETileType, DMAChannelDir, LockAction
from aie.ir import DesignError, Location

from .._arguments import pad_word
from .._scope import Part, Scope
from ..buffer import Buffer
from ..device.tile import Tile, checked_tile
from ..lock import Lock
from .handle import PadDims


@dataclass
class Acquire:
    """Before its descriptor, waits until `lock` has at least `value`, or else exactly that."""

    lock: Lock
    value: int = 1
    greater_equal: bool = True


@dataclass
class Release:
    """After its descriptor, adds `value` to `lock`."""

    lock: Lock
    value: int = 1


@dataclass
class BdIteration:
    """Moves a descriptor on by `stride` elements at each use, and back after `size` uses."""

    size: int
    stride: int
    current: int = 0


@takes_dimensions
@dataclass
class Bd:
    """A buffer descriptor: one transfer to or from a buffer. Quantities count elements.

    Args:
        buffer: The buffer.
        offset: The first element.
        length: How many elements move, padding included. By default, the whole buffer.
        acquires: What it waits for.
        releases: What it releases.
        next: What follows: `"self"`, an index into the channel's `bds`, or `None` to stop.
        packet: `(type, id)` of a packet header.
        sizes: With `strides`, the order of the elements, outermost first.
        strides: See `sizes`.
        pad_dimensions: `(before, after)` padding for each size.
        iteration: An offset that grows with each use.
    """

    buffer: Buffer
    offset: int = 0
    length: int | None = None
    acquires: Sequence[Acquire] = ()
    releases: Sequence[Release] = ()
    next: int | str | None = "self"
    packet: tuple[int, int] | None = None
    sizes: Sequence[int] = ()
    strides: Sequence[int] = ()
    pad_dimensions: PadDims | None = None
    iteration: BdIteration | None = None
    location: Location = field(default_factory=Location.caller, init=False, repr=False)

    def _emit(self) -> None:
        for wait in self.acquires:
            action = LockAction.AcquireGreaterEqual if wait.greater_equal else LockAction.Acquire
            aie.use_lock(wait.lock, action, wait.value)
        if self.packet is not None:
            aie.dma_bd_packet(*self.packet)
        step = self.iteration
        aie.dma_bd(
            self.buffer,
            sizes=list(self.sizes) or None,
            strides=list(self.strides) or None,
            offset=self.offset or None,
            transfer_len=self.length,
            pad_dimensions=self.pad_dimensions,
            iteration=step and (step.size, step.stride, step.current),
        )
        for release in self.releases:
            aie.use_lock(release.lock, LockAction.Release, release.value)


@dataclass
class DmaChannel:
    """A channel, which starts at the first of `bds`, and pads with the element `pad_value`."""

    direction: DMAChannelDir
    channel: int
    bds: Sequence[Bd]
    pad_value: float = 0
    location: Location = field(default_factory=Location.caller, init=False, repr=False)

    def _successor(self, position: int) -> int | None:
        bd = self.bds[position]
        if bd.next == "self":
            return position
        if bd.next is None or (isinstance(bd.next, int) and 0 <= bd.next < len(self.bds)):
            return bd.next
        raise DesignError(
            f'next must be "self", None or an index from 0 to {len(self.bds) - 1}, not {bd.next!r}',
            bd.location,
        )


class TileDma(Part):
    """The program of a tile's DMA channels. Register it with `Runtime.add_tile_dma`."""

    kind = "tile DMA"

    def __init__(self, tile: Tile, channels: Sequence[DmaChannel]) -> None:
        super().__init__()
        self.tile = checked_tile(tile, "a TileDma")
        self.channels = list(channels)

    def _bds(self) -> list[Bd]:
        return [bd for channel in self.channels for bd in channel.bds]

    def _emit(self, scope: Scope) -> Any:
        regions = {AIETileType.CoreTile: aie.mem, AIETileType.MemTile: aie.memtile_dma}
        region = regions.get(self.tile.type_on(scope.device), aie.shim_mem)
        return region(self.tile)(self._emit_blocks)

    def _emit_blocks(self, block: Any) -> None:
        end = len(self.channels)
        for number, channel in enumerate(self.channels):
            if not channel.bds:
                raise DesignError("a DmaChannel needs at least one Bd", channel.location)
            chain = [block[number, position] for position in range(len(channel.bds))]
            with block[number], channel.location:
                value = channel.pad_value
                aie.dma_start(
                    channel.direction,
                    channel.channel,
                    dest=chain[0],
                    chain=block[number + 1],
                    pad_value=pad_word(value, channel.bds[0].buffer.dtype) if value else 0,
                )
            for position, bd in enumerate(channel.bds):
                following = channel._successor(position)
                with block[number, position], bd.location:
                    bd._emit()
                    aie.next_bd(block[end] if following is None else chain[following])
        with block[end]:
            aie.EndOp()
