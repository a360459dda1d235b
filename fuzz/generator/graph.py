"""A design as plain data. Sizes count elements.

A launch is some rounds. In each, every fifo carries a fixed number of objects, and ends as it began.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import prod

from .programs import Program

Dims = list[tuple[int, int]]  # Size and stride, outermost first.
SHIM_ROW, MEM_ROW = 0, 1
FOREVER = 0x7FFFFFFF


@dataclass(eq=False)
class Tile:
    """A legal place, of which the text may leave either coordinate to the placer."""

    col: int
    row: int
    hides_col: bool = False
    hides_row: bool = False

    @property
    def is_core(self) -> bool:
        return self.row > MEM_ROW

    @property
    def is_placed(self) -> bool:
        return not (self.hides_col or self.hides_row)

    def touches(self, other: Tile) -> bool:
        return abs(self.col - other.col) + abs(self.row - other.row) == 1


@dataclass(eq=False)
class End:
    fifo: Fifo = field(repr=False)
    tile: Tile
    depth: int
    dims: Dims = field(default_factory=list)
    channel: int = 0  # Binding only if the fifo is explicit or pins its channels.


@dataclass(eq=False)
class Fifo:
    name: str
    size: int
    objects: int  # In a round, as its consumers see them.
    producer: End = field(init=False)
    consumers: list[End] = field(default_factory=list)
    repeat: int = 1
    padding: list[tuple[int, int]] = field(default_factory=list)
    initial: list[list[int]] = field(default_factory=list)
    shares: bool = False  # Neighbours use one ring, unless the placer parts them.
    linked: bool = False
    batch: int = 1  # Consumers' objects in one of the producer's.
    pins_channels: bool = False
    stored_at_consumer: bool = False
    iterations: int = 0  # Passes over a mem tile's ring, after which it stops.
    one_depth: int | None = None  # Declared in place of a depth for each end.
    explicit: bool = False  # Written as flows, buffers, locks and DMA programs.
    packet: int | None = None

    @property
    def volume(self) -> int:
        return self.size * self.objects


@dataclass(eq=False)
class Core:
    tile: Tile
    program: Program
    inputs: list[End]
    outputs: list[End]
    weights: list[int]
    addend: int
    firings: int  # In a round.
    passes: int = FOREVER  # Of its outermost loop.
    fault: str = ""


@dataclass(eq=False)
class Link:
    """A ring of objects on one tile. Several inputs or outputs have one part of an object each."""

    tile: Tile
    inputs: list[End]
    outputs: list[End]
    parts: list[int]
    depth: int
    fault: str = ""


@dataclass
class Pattern:
    """Host elements, in the order of the stream."""

    offset: int
    dims: Dims
    repeat: int = 1

    @property
    def count(self) -> int:
        return self.repeat * prod(size for size, _ in self.dims)

    @property
    def end(self) -> int:
        return self.offset + sum((size - 1) * stride for size, stride in self.dims) + 1


@dataclass(eq=False)
class HostPort:
    end: End
    sends: bool
    argument: int = 0
    by_tasks: bool = False
    pieces: list[Pattern] = field(default_factory=list)  # Of the first round.
    pitch: int = 0  # From one round's elements to the next one's.


@dataclass(eq=False)
class Start:
    port: HostPort
    round: int
    chain: list[Pattern]
    descriptor: int  # A task's are chosen by the compiler.
    token: bool
    packet: int | None
    earlier: Start | None = None  # Whose task this starts again.


@dataclass(eq=False)
class Wait:
    start: Start


@dataclass(eq=False)
class Free:
    start: Start


Step = Start | Wait | Free


@dataclass
class Design:
    device: str
    bits: int
    fifos: list[Fifo] = field(default_factory=list)
    cores: list[Core] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    ports: list[HostPort] = field(default_factory=list)
    arguments: list[int] = field(default_factory=list)  # Their lengths.
    rounds: int = 1
    steps: list[Step] = field(default_factory=list)
    loops: bool = False  # The steps are those of one round, and the body of a loop.
    writes_weights: bool = False  # The sequence gives them, as runtime parameters.
    reloads: bool = False  # Each launch begins by loading the device.
    unrolls: bool = False
    is_bulk: bool = False  # The compiler needs spare descriptors to split its transfers.
    flags: list[str] = field(default_factory=list)
    launches: int = 1
    sanitize: bool = False
    traces: bool = False
    schedule_seed: int | None = None

    @property
    def per_word(self) -> int:
        return 32 // self.bits

    @property
    def tiles(self) -> list[Tile]:
        ends = [end for fifo in self.fifos for end in [fifo.producer, *fifo.consumers]]
        return list(dict.fromkeys(end.tile for end in ends))
