"""A graph while it grows: its fifos, their ends, and those that could take a consumer."""

from itertools import count
from random import Random

from .elements import I32
from .floorplan import Floorplan, NoRoom
from .graph import Design, End, Fifo, HostPort, Tile
from .patterns import shuffled
from .programs import BLOCK, PROGRAMS, Carrier

MAX_CONSUMERS = 3
CORE_WRAP, MEM_WRAP = 255, 1023  # The largest size of a dimension.
PACKET_IDS = 14  # The compiler numbers its own flows upward from the design's.


def wrap_of(tile: Tile) -> int:
    return CORE_WRAP if tile.is_core else MEM_WRAP


class Draft:
    def __init__(self, rng: Random, design: Design) -> None:
        self.rng = rng
        self.design = design
        self.floor = Floorplan(rng, design.device)
        self.objects = rng.choice([2, 3, 4, 4, 6, 6, 8])
        self.programs = [each for each in PROGRAMS if design.element == I32 or each.any_element]
        self.numbers = count()
        self.closed: list[Fifo] = []  # These get no further consumer.
        self.packet_ids = rng.sample(range(PACKET_IDS), PACKET_IDS)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def packet_id(self) -> int:
        if not self.packet_ids:
            raise NoRoom
        return self.packet_ids.pop()

    def fifo(self, tile: Tile, depth: int, size: int, objects: int) -> Fifo:
        fifo = Fifo(f"f{next(self.numbers)}", size, objects)
        fifo.producer = End(fifo, tile, depth)
        self.design.fifos.append(fifo)
        return fifo

    def consume(self, fifo: Fifo, tile: Tile, depth: int) -> End:
        fifo.consumers.append(End(fifo, tile, depth))
        return fifo.consumers[-1]

    def maybe_reorder(self, end: End, count: int, spare: int = 0) -> None:
        """Leaves `spare` of the tile's dimensions to the compiler."""
        if end.fifo.has_rings and self.chance(0.2):
            rank = self.rng.randint(1, (3 if end.tile.is_core else 4) - spare)
            dims = shuffled(self.rng, count, self.design.element, rank)
            words = -(-self.design.element.bits // 32)
            if all(size * words <= wrap_of(end.tile) for size, _ in dims):
                end.dims = dims

    def can_branch(self, fifo: Fifo) -> bool:
        if not fifo.has_rings:
            return fifo.producer.carrier is Carrier.STREAM and not fifo.consumers
        return (
            not (fifo.shares or fifo.initial or fifo in self.closed)
            and len(fifo.consumers) < MAX_CONSUMERS
        )

    def offers(self, for_link: bool = False) -> list[Fifo]:
        """Fifos that could take a consumer, in random order. Most have none yet."""
        fifos = [
            fifo
            for fifo in self.design.fifos
            if self.can_branch(fifo)
            and not (for_link and (fifo.linked or fifo.batch > 1))
            and (not fifo.consumers or self.chance(0.2))
        ]
        return self.rng.sample(fifos, len(fifos))

    def add_input(self, size: int = 0, objects: int = 0) -> Fifo:
        size = size or self.rng.choice([BLOCK * n for n in (1, 1, 1, 2, 2, 3, 4)] + [4, 20, 60])
        tile, channel = self.floor.shim(sends=True)
        fifo = self.fifo(tile, 2, size, objects or self.objects)
        fifo.producer.channel = channel
        self.design.ports.append(HostPort(fifo.producer, sends=True))
        return fifo

    def add_output(self, fifo: Fifo) -> None:
        tile, channel = self.floor.shim(sends=False)
        end = self.consume(fifo, tile, 2)
        end.channel = channel
        self.design.ports.append(HostPort(end, sends=False))
