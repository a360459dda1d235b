"""A design as plain data. Sizes count elements.

A launch is some rounds. In each, every fifo carries a fixed number of objects, and ends as it began.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import prod

from .elements import Element
from .programs import Carrier, Program

Dims = list[tuple[int, int]]  # Size and stride, outermost first.
SHIM_ROW, MEM_ROW = 0, 1
FOREVER = 0x7FFFFFFF
UNROLL_FLAG = "--dynamic-objFifos=false"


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
    carrier: Carrier = Carrier.RING
    packet: int | None = None  # The id that a sender gives its packets.
    task_ids: list[int] = field(default_factory=list)  # A task drives the ring, on these ids.
    pins_ids: bool = False

    @property
    def sends(self) -> bool:
        return self in self.fifo.senders


@dataclass(eq=False)
class Fifo:
    name: str
    size: int
    objects: int  # In a round, as its consumers see them.
    producer: End = field(init=False)
    rivals: list[End] = field(default_factory=list)  # Whose packets merge with the producer's.
    consumers: list[End] = field(default_factory=list)
    element: Element | None = None  # The text counts the same bytes in this type.
    repeat: int = 1
    padding: list[tuple[int, int]] = field(default_factory=list)
    pad_value: int = 0
    initial: list[list[int]] = field(default_factory=list)
    shares: bool = False  # Neighbours use one ring, unless the placer parts them.
    linked: bool = False
    batch: int = 1  # Consumers' objects in one of the producer's.
    pins_channels: bool = False
    stored_at_consumer: bool = False
    iterations: int = 0  # Passes over a mem tile's ring, after which it stops.
    one_depth: int | None = None  # Declared in place of a depth for each end.
    explicit: bool = False  # Written as flows, buffers, locks and DMA programs.
    asks_for_packets: bool = False
    is_unordered: bool = False  # Its objects come from a merge, in an order that timing sets.

    @property
    def volume(self) -> int:
        return self.size * self.objects

    @property
    def senders(self) -> list[End]:
        return [self.producer, *self.rivals]

    @property
    def ends(self) -> list[End]:
        return self.senders + self.consumers

    @property
    def has_rings(self) -> bool:
        return all(end.carrier is Carrier.RING for end in self.ends)


@dataclass(eq=False)
class Core:
    tile: Tile
    program: Program
    inputs: list[End]
    outputs: list[End]
    firings: int  # In a round.
    weights: list[int] = field(default_factory=list)
    addend: int = 0
    passes: int = FOREVER  # Of its outermost loop.
    table: list[int] = field(default_factory=list)  # Its initial values.
    bounds: range = range(0)  # Of its program's loop.
    is_tap: bool = False  # It could drop its input, and no other part would notice.
    fault: str = ""


@dataclass(eq=False)
class Link:
    """A ring of objects on one tile. Several inputs or outputs have one part of an object each."""

    tile: Tile
    inputs: list[End]
    outputs: list[End]
    parts: list[int]
    depth: int
    slots: list[int] = field(default_factory=list)  # Descriptors that packets name, one for a part.
    arrival: list[int] = field(default_factory=list)  # The same, in the order of the packets.
    fault: str = ""

    @property
    def whole(self) -> Fifo:
        """The fifo that a split or a join has in one piece."""
        return (self.outputs if len(self.inputs) > 1 else self.inputs)[0].fifo


@dataclass
class Pattern:
    """Host elements, in the order of the stream."""

    offset: int
    dims: Dims
    repeat: int = 1
    added: int = 0  # Steps of the outermost dimension that a parameter adds.
    slot: int | None = None  # The receiver's descriptor.
    view: str = ""  # The op that takes the offset, or the stride, off the descriptor.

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
    by_chains: bool = False  # Its tasks are `aie.bd_chain`s.
    pins_ids: bool = False
    skip: int | None = None  # The part of each offset that a parameter gives.
    pieces: list[Pattern] = field(default_factory=list)  # Of the first round.
    pitch: int = 0  # From one round's elements to the next one's.


@dataclass(eq=False)
class Start:
    port: HostPort
    round: int
    chain: list[Pattern]
    descriptors: list[int]  # A task's are chosen by the compiler, unless its port pins them.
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


@dataclass(eq=False)
class Design:
    """One device."""

    device: str
    element: Element
    name: str = "main"
    fifos: list[Fifo] = field(default_factory=list)
    cores: list[Core] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    ports: list[HostPort] = field(default_factory=list)
    arguments: list[int] = field(default_factory=list)  # Their lengths.
    rounds: int = 1
    steps: list[Step] = field(default_factory=list)
    loops: bool = False  # The steps are those of one round, and the body of a loop.
    counts_at_launch: bool = False  # That loop's bound is a scalar argument.
    frees_all: bool = False  # Tasks that were awaited, too.
    empty_loop: int | None = None  # How far the bound of a second such loop is below its start.
    scalar_seed: int | None = None  # Chooses the numbers that come as scalar arguments.
    writes_weights: bool = False  # The sequence gives them, as runtime parameters.
    reloads: bool = False  # Each launch begins by loading the device.
    unrolls: bool = False
    is_bulk: bool = False  # The compiler needs spare descriptors to split its transfers.
    is_long: bool = False  # Its tasks move hundreds of objects.
    fills_queues: bool = False  # The compiler has to wait for room in them.
    probe: Core | None = None  # Its events are traced.

    def shorten_pauses(self) -> None:
        for core in self.cores:
            if core.program.pauses:
                core.bounds = core.bounds[:3]

    @property
    def per_word(self) -> int:
        return self.element.per_word

    @property
    def tiles(self) -> list[Tile]:
        return list(dict.fromkeys(end.tile for fifo in self.fifos for end in fifo.ends))

    @property
    def is_placed(self) -> bool:
        return all(tile.is_placed for tile in self.tiles)

    @property
    def is_preloaded(self) -> bool:
        return any(fifo.initial for fifo in self.fifos)

    @property
    def has_state(self) -> bool:
        """Whether a launch may give other results than the one before."""
        return self.is_preloaded or any(c.program.table or c.program.loop for c in self.cores)

    @property
    def wears_out(self) -> bool:
        """Whether it stops after some launches."""
        return any(f.iterations for f in self.fifos) or any(link.slots for link in self.links)


@dataclass
class Module:
    """A file, and how it is compiled and launched."""

    designs: list[Design]
    visits: list[Design] = field(
        default_factory=list
    )  # A device of its own configures and runs these.
    flags: list[str] = field(default_factory=list)
    launches: int = 1
    sanitize: bool = False
    traces: bool = False
    is_generic: bool = False  # The text is put into MLIR's generic form.
    schedule_seed: int | None = None

    @property
    def runs(self) -> list[Design]:
        """Those of a launch, in order. Each has host buffers of its own."""
        return self.visits or self.designs
