"""What a design computes, on lists: queues without bounds, and no locks, descriptors or time."""

from collections.abc import Generator, Iterator

from .graph import Core, Design, Dims, End, HostPort, Link
from .programs import BLOCK, WEIGHTS


def places(dims: Dims, offset: int = 0) -> list[int]:
    result = [offset]
    for size, stride in dims:
        result = [place + index * stride for place in result for index in range(size)]
    return result


def host_places(design: Design, port: HostPort) -> list[int]:
    one = [at for piece in port.pieces for at in places(piece.dims, piece.offset) * piece.repeat]
    return [at + number * port.pitch for number in range(design.rounds) for at in one]


def padded(values: list[int], dims: Dims, padding: list[tuple[int, int]]) -> list[int]:
    unit = 1
    for (size, _), (before, after) in reversed(list(zip(dims, padding, strict=True))):
        rows = [values[at : at + size * unit] for at in range(0, len(values), size * unit)]
        values = [value for row in rows for value in [0] * before * unit + row + [0] * after * unit]
        unit *= before + size + after
    return values


class Network:
    """Cores and links are generators, which yield while they lack input."""

    def __init__(self, design: Design) -> None:
        self.modulus = 1 << design.bits
        self.queues: dict[End, list[int]] = {e: [] for f in design.fifos for e in f.consumers}
        self.sent = 0
        self.parts = [*map(self.core, design.cores), *map(self.link, design.links)]
        for fifo in design.fifos:
            for values in fifo.initial:
                self.send(fifo.producer, [value % self.modulus for value in values])

    def send(self, end: End, values: list[int]) -> None:
        if end.dims:
            values = [values[at] for at in places(end.dims)]
        if end.fifo.padding:
            values = padded(values, end.dims, end.fifo.padding)
        for consumer in end.fifo.consumers:
            self.queues[consumer] += values * end.fifo.repeat
        self.sent += 1

    def receive(self, end: End, count: int) -> Generator[None, None, list[int]]:
        queue = self.queues[end]
        while len(queue) < count:
            yield
        values = queue[:count]
        del queue[:count]
        if end.dims:
            values = [value for _, value in sorted(zip(places(end.dims), values, strict=True))]
        return values

    def link(self, link: Link) -> Iterator[None]:
        while True:
            for number, part in enumerate(link.parts):
                values = yield from self.receive(link.inputs[number % len(link.inputs)], part)
                self.send(link.outputs[number % len(link.outputs)], values)

    def core(self, core: Core) -> Iterator[None]:
        program = core.program
        while True:
            held: list[int] = []
            for _ in range(core.firings):
                held = held[-(program.inputs[0].take - 1) * BLOCK :] if program.slides else []
                for end, port in zip(core.inputs, program.inputs, strict=True):
                    for _ in range(1 if program.slides else port.take):
                        held += yield from self.receive(end, port.size)
                self.fire(core, [held[at : at + BLOCK] for at in range(0, len(held), BLOCK)])

    def fire(self, core: Core, blocks: list[list[int]]) -> None:
        made = 0
        for end, port in zip(core.outputs, core.program.outputs, strict=True):
            for _ in range(port.take):
                values = []
                for _ in range(port.size // BLOCK):
                    sums = [core.addend] * BLOCK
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


def result_of(design: Design, arguments: list[list[int]]) -> list[list[int]]:
    """The host's buffers after the last launch."""
    buffers = [list(argument) for argument in arguments]
    network = Network(design)
    order = {port: host_places(design, port) for port in design.ports}
    for _ in range(design.launches):
        for port in design.ports:
            if port.sends:
                network.send(port.end, [buffers[port.argument][at] for at in order[port]])
        network.settle()
        for port in design.ports:
            if not port.sends:
                for at, value in zip(order[port], network.queues[port.end], strict=True):
                    buffers[port.argument][at] = value
                network.queues[port.end].clear()
    return buffers
