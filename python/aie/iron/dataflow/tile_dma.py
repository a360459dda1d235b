"""The DMA program of a tile, written out descriptor by descriptor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from aie._eras.descriptors import takes_dimensions
from aie.dialects import aie
from aie.dialects.aie import AIETileType, DMAChannelDir, LockAction
from aie.ir import DesignError, Location

from .._arguments import checked, count, listed, pad_word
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
        bd_id: Its number on the tile. By default the compiler chooses.
        out_of_order_id: The `bd_id` that is to receive its packet, in an out-of-order channel.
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
    bd_id: int | None = None
    out_of_order_id: int | None = None
    location: Location = field(default_factory=Location.caller, init=False, repr=False)

    def __post_init__(self) -> None:
        checked(self.buffer, Buffer, "a Bd")
        self.acquires = listed(self.acquires, Acquire, "acquires")
        self.releases = listed(self.releases, Release, "releases")
        self.sizes = listed(self.sizes, Integral, "sizes")
        self.strides = listed(self.strides, Integral, "strides")
        if self.iteration is not None:
            checked(self.iteration, BdIteration, "iteration")
        if self.packet is not None and len(listed(self.packet, Integral, "packet")) != 2:
            raise DesignError(f"packet is a pair (type, id), not {self.packet!r}")

    def _emit(self, default_id: int | None) -> None:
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
            bd_id=default_id if self.bd_id is None else self.bd_id,
            out_of_order_id=self.out_of_order_id,
        )
        for release in self.releases:
            aie.use_lock(release.lock, LockAction.Release, release.value)


@dataclass
class DmaChannel:
    """The descriptors of one channel.

    Args:
        direction: `S2MM` receives, and `MM2S` sends.
        channel: Its number.
        bds: The descriptors. It starts at the first.
        pad_value: The element that fills their padding.
        repeat_count: How many more times they run, once they have come to an end.
        out_of_order: Each packet goes to the descriptor that it names by `bd_id`, which is by
            default the position in `bds`. A run ends when each has had its packets.
    """

    direction: DMAChannelDir
    channel: int
    bds: Sequence[Bd]
    pad_value: float = 0
    repeat_count: int = 0
    out_of_order: bool = False
    location: Location = field(default_factory=Location.caller, init=False, repr=False)

    def __post_init__(self) -> None:
        self.bds = listed(self.bds, Bd, "bds")
        if not self.bds:
            raise DesignError("a DmaChannel needs at least one Bd")
        count(self.repeat_count, "repeat_count", least=0)
        self._padding = pad_word(self.pad_value, self.bds[0].buffer.dtype) if self.pad_value else 0

    def _repeats(self) -> int:
        """For the channel's queue, which counts packets if they come out of order."""
        uses = sum(bd.iteration.size if bd.iteration else 1 for bd in self.bds)
        return (uses if self.out_of_order else 1) * (self.repeat_count + 1) - 1

    def _successor(self, position: int) -> int | None:
        bd = self.bds[position]
        if self.out_of_order:
            if bd.next != "self":
                raise DesignError("packets choose the descriptor here; drop `next`", bd.location)
            return position + 1 if position + 1 < len(self.bds) else None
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
        self.channels = listed(channels, DmaChannel, "channels")

    def _bds(self) -> list[Bd]:
        return [bd for channel in self.channels for bd in channel.bds]

    def _emit(self, scope: Scope) -> Any:
        regions = {AIETileType.CoreTile: aie.mem, AIETileType.MemTile: aie.memtile_dma}
        region = regions.get(self.tile.type_on(scope.device), aie.shim_mem)
        return region(self.tile)(self._emit_blocks)

    def _emit_blocks(self, block: Any) -> None:
        end = len(self.channels)
        for number, channel in enumerate(self.channels):
            chain = [block[number, position] for position in range(len(channel.bds))]
            with block[number], channel.location:
                aie.dma_start(
                    channel.direction,
                    channel.channel,
                    dest=chain[0],
                    chain=block[number + 1],
                    repeat_count=channel._repeats(),
                    out_of_order=channel.out_of_order or None,
                    pad_value=channel._padding,
                )
            for position, bd in enumerate(channel.bds):
                following = channel._successor(position)
                with block[number, position], bd.location:
                    bd._emit(position if channel.out_of_order else None)
                    aie.next_bd(block[end] if following is None else chain[following])
        with block[end]:
            aie.EndOp()
