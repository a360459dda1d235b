"""Grows a fifo graph from its inputs, by giving consumers to fifos until all end at the host."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from .floorplan import Floorplan, NoRoom
from .graph import MEM_ROW, SHIM_ROW, Core, Design, End, Fifo, HostPort, Link, Tile
from .patterns import divisors, shuffled
from .programs import BLOCK, CROSS, MAP, PROGRAMS, SINGLE, WEIGHTS, ZIP, Port, Program

MAX_VOLUME = 1000  # Below the sizes that make the compiler split a transfer over more descriptors.
MAX_CONSUMERS = 3
PACKET_IDS = 12  # The compiler numbers its own flows upward from the design's.


class Growth:
    def __init__(self, rng: Random, design: Design) -> None:
        self.rng = rng
        self.design = design
        self.floor = Floorplan(rng, design.device)
        self.objects = rng.choice([2, 3, 4, 4, 6, 6, 8])
        self.programs = [each for each in PROGRAMS if design.bits == 32 or each.narrow]
        self.packet_ids = rng.sample(range(PACKET_IDS), PACKET_IDS)

    def grow(self) -> None:
        rng = self.rng
        if rng.random() < 0.9:
            self.add_input()
            moves: list[Callable[[], object]] = [self.add_core] * 8
            moves += [self.add_forward, self.add_split, self.add_join] * 2
            moves += [self.add_input, self.add_diamond, self.add_feedback]
            for _ in range(rng.randint(1, 9)):
                rng.choice(moves)()
        if not self.design.fifos or rng.random() < 0.2:
            for _ in range(rng.randint(1, 2)):
                self.add_explicit_lane()
        for fifo in list(self.design.fifos):
            from_host = fifo.producer.tile.row == SHIM_ROW
            if from_host and not fifo.consumers:
                self.add_output(self.forward(fifo))
            elif not fifo.consumers or (
                not from_host and self.can_branch(fifo) and rng.random() < 0.05
            ):
                self.add_output(fifo)
        if any(fifo.volume > MAX_VOLUME for fifo in self.design.fifos):
            raise NoRoom

    # Fifos and their ends.

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fifo(self, tile: Tile, depth: int, size: int, objects: int) -> Fifo:
        fifo = Fifo(f"f{len(self.design.fifos)}", size, objects)
        fifo.producer = End(fifo, tile, depth)
        self.design.fifos.append(fifo)
        return fifo

    def consume(self, fifo: Fifo, tile: Tile, depth: int) -> End:
        fifo.consumers.append(End(fifo, tile, depth))
        return fifo.consumers[-1]

    def maybe_reorder(self, end: End, count: int) -> None:
        if self.chance(0.2):
            rank = self.rng.randint(1, 3 if end.tile.is_core else 4)
            end.dims = shuffled(self.rng, count, self.design.per_word, rank)

    def can_branch(self, fifo: Fifo) -> bool:
        return not (fifo.shares or fifo.initial) and len(fifo.consumers) < MAX_CONSUMERS

    def offers(self, for_link: bool = False) -> list[Fifo]:
        """Fifos that could take a consumer, in random order. Most have none yet."""
        fifos = [
            fifo
            for fifo in self.design.fifos
            if self.can_branch(fifo)
            and not (for_link and fifo.linked)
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

    # Cores.

    def add_core(self) -> None:
        offers = self.offers()
        for program in self.rng.sample(self.programs, len(self.programs)):
            first = program.inputs[0]
            source = next((fifo for fifo in offers if firings(program, first, fifo)), None)
            if not source:
                continue
            sources = [source]
            for port in program.inputs[1:]:
                count = firings(program, first, source)
                others = [
                    f for f in offers if f is not source and firings(program, port, f) == count
                ]
                sources.append(
                    others[0] if others else self.add_input(port.size, count * port.take)
                )
            self.core(program, sources)
            return

    def may_share(self, program: Program) -> bool:
        return program.shares and self.design.bits == 32 and not self.design.unrolls

    def can_share(self, fifo: Fifo, port: Port) -> bool:
        end = fifo.producer
        return (
            any(end in core.outputs and self.may_share(core.program) for core in self.design.cores)
            and not (fifo.consumers or end.dims)
            and end.depth == port.depth
        )

    def core(self, program: Program, sources: list[Fifo]) -> Core:
        """A program may be given too few sources, if the caller adds the other inputs."""
        if len(set(program.inputs)) == 1:
            sources = sorted(sources, key=self.design.fifos.index)  # Keeps lock numbers in order.
        pairs = list(zip(sources, program.inputs, strict=False))
        shareable = [fifo for fifo, port in pairs if self.can_share(fifo, port)]
        if shareable and self.may_share(program) and self.chance(0.8):
            shareable[0].shares = True
            tile = self.floor.core(beside=shareable[0].producer.tile)
        else:
            tile = self.floor.core()
        inputs = [self.consume(fifo, tile, port.depth) for fifo, port in pairs]
        count = firings(program, program.inputs[0], sources[0])
        outputs = []
        for port in program.outputs:
            fifo = self.fifo(tile, port.depth, port.size, count * port.take * port.repeat)
            fifo.repeat = port.repeat
            outputs.append(fifo.producer)
        for end in inputs + outputs:
            if not end.fifo.shares:
                self.maybe_reorder(end, end.fifo.size)
        # An odd weight loses no bit of its operand, so a wrong element always shows.
        weights = [self.rng.randrange(-99, 99, 2) for _ in range(WEIGHTS)]
        core = Core(tile, program, inputs, outputs, weights, self.rng.randint(-99, 99), count)
        self.design.cores.append(core)
        return core

    def block_source(self) -> Fifo:
        fitting = [fifo for fifo in self.offers() if fifo.size == BLOCK]
        return fitting[0] if fitting else self.add_input(BLOCK)

    def preload(self, fifo: Fifo) -> None:
        fifo.initial = [
            [self.rng.randint(-99, 99) for _ in range(fifo.size)]
            for _ in range(fifo.producer.depth)
        ]

    def add_diamond(self) -> None:
        """A broadcast whose branches meet again. Initial values may delay one of them."""
        source = branch = self.block_source()
        if source.consumers:
            return
        direct = End(source, source.producer.tile, 0)
        source.consumers.append(direct)  # Holds a place, so that the source is not shared.
        for _ in range(self.rng.randint(1, 2)):
            fitting = [
                program
                for program in self.programs
                if len(program.inputs) == 1
                and firings(program, program.inputs[0], branch) == source.objects
                and [(p.size, p.take, p.repeat) for p in program.outputs] == [(BLOCK, 1, 1)]
            ]
            branch = self.core(self.rng.choice(fitting), [branch]).outputs[0].fifo
        if self.chance(0.4):
            self.preload(branch)
        self.core(ZIP, [source, branch])
        source.consumers.remove(direct)

    def add_feedback(self) -> None:
        """A cycle of two cores, which initial values start."""
        if CROSS in self.programs:
            head = self.core(CROSS, [self.block_source()])
            back = self.core(MAP, [head.outputs[1].fifo]).outputs[0].fifo
            self.preload(back)
            head.inputs.append(self.consume(back, head.tile, CROSS.inputs[1].depth))

    # Links.

    def link(self, sources: list[Fifo], parts: list[int], sizes: list[int], repeat: int) -> Link:
        """`sizes` are those of the outputs' objects."""
        depth = self.rng.randint(1, 3 if len(parts) * repeat < 4 else 2)
        descriptors = depth * len(parts) * (1 + repeat)
        if len(parts) == 1 and sizes[0] <= parts[0] and self.chance(0.15):
            tile = self.floor.core()
        else:
            tile = self.floor.mem(len(sources), len(sizes), descriptors)
        inputs = [End(fifo, tile, depth) for fifo in sources]
        for end in inputs:
            end.fifo.consumers.insert(0, end)  # A link's tile is the first consumer.
        objects = sources[0].volume // (parts[0] if len(sources) > 1 else sum(parts))
        outputs = []
        for size, share in zip(sizes, parts if len(sizes) > 1 else [sum(parts)], strict=True):
            fifo = self.fifo(tile, depth, size, objects * repeat * max(1, share // size))
            fifo.repeat = repeat
            outputs.append(fifo.producer)
        for ends in (inputs, outputs):
            for number, end in enumerate(ends):
                end.fifo.linked = True
                # A layout covers what one descriptor moves.
                if len(ends) > 1 or parts == [end.fifo.size]:
                    self.maybe_reorder(end, parts[number])
                elif len(parts) > 1 and len(set(parts)) == 1:
                    self.maybe_reorder(end, parts[0])
        self.design.links.append(Link(tile, inputs, outputs, parts, depth))
        return self.design.links[-1]

    def some_repeat(self) -> int:
        return self.rng.choice([2, 3]) if self.chance(0.2) else 1

    def add_forward(self) -> None:
        for source in self.offers(for_link=True)[:1]:
            self.forward(source)

    def forward(self, source: Fifo) -> Fifo:
        if self.chance(0.25):
            return self.pad(source)
        sizes = [source.size * n for n in divisors(source.objects)[:3]]
        sizes += [n for n in divisors(source.size) if n % 4 == 0]
        size = self.rng.choice([n for n in sizes if n in (BLOCK, 2 * BLOCK)] * 4 + sizes)
        repeat = self.some_repeat() if size >= source.size else 1
        return self.link([source], [max(size, source.size)], [size], repeat).outputs[0].fifo

    def pad(self, source: Fifo) -> Fifo:
        rng, per_word = self.rng, self.design.per_word
        dims = shuffled(rng, source.size, per_word, rng.randint(1, 3))
        padding = [(rng.randint(0, 1), rng.randint(0, 1)) for _ in dims[1:]]
        padding.append((rng.randint(0, 2) * per_word, rng.randint(1, 2) * per_word))
        size = 1
        for (count, _), (before, after) in zip(dims, padding, strict=True):
            size *= before + count + after
        end = self.link([source], [source.size], [size], self.some_repeat()).outputs[0]
        end.dims, end.fifo.padding = dims, padding
        return end.fifo

    def add_split(self) -> None:
        for source in self.offers(for_link=True):
            unit = BLOCK if source.size % BLOCK == 0 and self.chance(0.85) else 4
            if source.size < 2 * unit or source.size % unit:
                continue
            places = range(unit, source.size, unit)
            cuts = sorted(self.rng.sample(places, self.rng.randint(1, min(3, len(places)))))
            parts = [end - start for start, end in pairwise([0, *cuts, source.size])]
            self.link([source], parts, parts, self.some_repeat())
            return
        if self.chance(0.5):
            self.add_input(BLOCK * self.rng.randint(2, 4))
            self.add_split()

    def add_join(self) -> None:
        offers = self.offers(for_link=True)
        for first in offers:
            sources = [fifo for fifo in offers if fifo.objects == first.objects][:4]
            if len(sources) > 1:
                parts = [fifo.size for fifo in sources]
                self.link(sources, parts, [sum(parts)], self.some_repeat())
                return

    # Flows, locks and DMA programs that are written out.

    def add_explicit_lane(self) -> None:
        """Host to host through a few tiles. It may multicast, or share a shim channel by id."""
        rng = self.rng
        size = rng.choice([BLOCK, BLOCK, 4, 40, 100])
        senders = [p.end for p in self.design.ports if p.sends and p.end.fifo.packet is not None]
        if senders and self.chance(0.7):
            fifo = self.fifo(senders[0].tile, 2, size, self.objects)
            fifo.producer.channel = senders[0].channel
            fifo.packet = self.packet_ids.pop()
            self.design.ports.append(HostPort(fifo.producer, sends=True))
        else:
            fifo = self.add_input(size)
        lane = [self.explicit(fifo)]
        for _ in range(rng.randint(1, 3)):
            source = rng.choice(lane) if self.chance(0.3) else lane[-1]
            if size == BLOCK and SINGLE in self.programs and self.chance(0.5):
                lane.append(self.explicit(self.core(SINGLE, [source]).outputs[0].fifo))
                continue
            on_mem = self.chance(0.5) and self.design.device.endswith(("npu1", "npu2"))
            row = MEM_ROW if on_mem else rng.randint(2, 5)
            tile = self.floor.whole(tile for tile in self.floor.tiles if tile.row == row)
            depth = rng.randint(1, 3)
            taken = self.consume(source, tile, depth)
            lane.append(self.explicit(self.fifo(tile, depth, size, source.objects)))
            for end in (taken, lane[-1].producer):
                end.channel = rng.randrange(6 if on_mem else 2)
                self.maybe_reorder(end, size)
            self.design.links.append(Link(tile, [taken], [lane[-1].producer], [size], depth))

    def explicit(self, fifo: Fifo) -> Fifo:
        fifo.explicit = True
        if fifo.packet is None and self.chance(0.75):
            fifo.packet = self.packet_ids.pop()
        return fifo


def firings(program: Program, port: Port, fifo: Fifo) -> int:
    """How often the program fires on a round of the fifo; 0 if the two do not fit."""
    if fifo.size != port.size or fifo.objects < port.take:
        return 0
    if program.slides:
        return fifo.objects
    return 0 if fifo.objects % port.take else fifo.objects // port.take
