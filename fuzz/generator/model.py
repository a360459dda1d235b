"""What a design computes, on lists: queues without bounds, and no locks, descriptors or time."""

from collections.abc import Generator, Iterator
from itertools import cycle, repeat

from .elements import signed
from .graph import Core, Design, Dims, End, Fifo, HostPort, Link, Module
from .programs import AFTER_LOOP, BLOCK, WEIGHTS

Buffers = list[list[int]]  # One for each argument of a sequence.


def places(dims: Dims, offset: int = 0) -> list[int]:
    result = [offset]
    for size, stride in dims:
        result = [place + index * stride for place in result for index in range(size)]
    return result


def chunks(values: list[int], size: int) -> list[list[int]]:
    return [values[at : at + size] for at in range(0, len(values), size)]


def gathered(values: list[int], dims: Dims) -> list[int]:
    order = places(dims)
    return [chunk[at] for chunk in chunks(values, len(order)) for at in order]


def scattered(values: list[int], dims: Dims) -> list[int]:
    order = places(dims)
    return [
        x for chunk in chunks(values, len(order)) for _, x in sorted(zip(order, chunk, strict=True))
    ]


def host_places(design: Design, port: HostPort) -> list[int]:
    one = [at for piece in port.pieces for at in places(piece.dims, piece.offset) * piece.repeat]
    return [at + number * port.pitch for number in range(design.rounds) for at in one]


def padded(values: list[int], fifo: Fifo) -> list[int]:
    unit = 1
    for (size, _), (before, after) in reversed(
        list(zip(fifo.producer.dims, fifo.padding, strict=True))
    ):
        fill = [fifo.pad_value] * unit
        values = [
            x for row in chunks(values, size * unit) for x in fill * before + row + fill * after
        ]
        unit *= before + size + after
    return values


def folded(entry: int) -> int:
    """What a table's entry adds: its low word, and what that word's sign does not tell of the rest."""
    low = signed(entry, 32)
    return low + ((entry - low) >> 32)


class Network:
    """Cores and links are generators, which yield while they lack input."""

    def __init__(self, design: Design) -> None:
        self.modulus = 1 << design.element.bits
        self.queues: dict[End, list[int]] = {e: [] for f in design.fifos for e in f.consumers}
        self.sent = 0
        self.parts = [*map(self.core, design.cores), *map(self.link, design.links)]
        for fifo in design.fifos:
            for values in fifo.initial:
                self.send(fifo.producer, [value % self.modulus for value in values])

    def send(self, end: End, values: list[int]) -> None:
        values = gathered(values, end.dims) if end.dims else values
        if end.fifo.padding:
            values = padded(values, end.fifo)
        for consumer in end.fifo.consumers:
            self.queues[consumer] += values * end.fifo.repeat
        self.sent += 1

    def receive(self, end: End, count: int) -> Generator[None, None, list[int]]:
        queue = self.queues[end]
        while len(queue) < count:
            yield
        values = queue[:count]
        del queue[:count]
        return scattered(values, end.dims) if end.dims else values

    def link(self, link: Link) -> Iterator[None]:
        while True:
            for number, part in enumerate(link.parts):
                values = yield from self.receive(link.inputs[number % len(link.inputs)], part)
                if link.slots:
                    packets = chunks(values, part // len(link.slots))
                    values = [x for slot in link.slots for x in packets[link.arrival.index(slot)]]
                self.send(link.outputs[number % len(link.outputs)], values)

    def core(self, core: Core) -> Iterator[None]:
        program = core.program
        counters = cycle([*core.bounds, AFTER_LOOP]) if program.loop else repeat(0)
        table = core.table or [0] * BLOCK
        while True:
            held: list[int] = []
            for _ in range(core.firings):
                held = held[-(program.inputs[0].take - 1) * BLOCK :] if program.slides else []
                for end, port in zip(core.inputs, program.inputs, strict=True):
                    for _ in range(1 if program.slides else port.take):
                        held += yield from self.receive(end, port.size)
                addend = core.addend + next(counters)
                self.fire(core, chunks(held, BLOCK), [addend + folded(entry) for entry in table])
                if program.table:
                    table = [signed(x, min(32, program.table.exact_bits)) for x in held]

    def fire(self, core: Core, blocks: list[list[int]], addends: list[int]) -> None:
        made = 0
        for end, port in zip(core.outputs, core.program.outputs, strict=True):
            for _ in range(port.take):
                values = []
                for _ in range(port.size // BLOCK):
                    sums = addends
                    for number, block in enumerate(blocks):
                        weight = core.weights[(made + number) % WEIGHTS]
                        sums = [total + weight * x for total, x in zip(sums, block, strict=True)]
                    values += [total % self.modulus for total in sums]
                    made += 1
                self.send(end, values)

    def settle(self) -> None:
        before = None
        while before != self.sent:
            before = self.sent
            for part in self.parts:
                next(part)


def launch(design: Design, network: Network, buffers: Buffers) -> None:
    for port in design.ports:
        if port.sends:
            buffer = buffers[port.argument]
            network.send(port.end, [buffer[at] for at in host_places(design, port)])
    network.settle()
    for port in design.ports:
        if not port.sends:
            for at, value in zip(host_places(design, port), network.queues[port.end], strict=True):
                buffers[port.argument][at] = value
            network.queues[port.end].clear()


def result_of(module: Module, data: list[Buffers]) -> list[Buffers]:
    """The host's buffers of each run, after the last launch."""
    results = [[list(buffer) for buffer in buffers] for buffers in data]
    for design, buffers in zip(module.runs, results, strict=True):
        network = Network(design)
        # A visit finds its device as new, so every launch gives the same.
        for _ in range(1 if module.visits else module.launches):
            launch(design, network, buffers)
    return results


def sort_merged(design: Design, number: int, buffer: list[int]) -> list[int]:
    """Puts the objects that may reach an argument in any order into one order."""
    buffer = list(buffer)
    for port in design.ports:
        if port.argument == number and port.end.fifo.is_unordered:
            order = host_places(design, port)
            objects = sorted(chunks([buffer[at] for at in order], port.end.fifo.size))
            for at, value in zip(order, (x for each in objects for x in each), strict=True):
                buffer[at] = value
    return buffer
