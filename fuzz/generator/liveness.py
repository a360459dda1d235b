"""Proves that a graph cannot deadlock.

Every part waits for its fifos in a fixed order, so whether a round ends does not depend on timing,
and more room never hurts. It is thus enough to count one round through streams that hold nothing.
"""

from collections import Counter
from collections.abc import Iterator

from .graph import Core, Design, End, Fifo, Link
from .programs import Carrier


class Round:
    def __init__(self, design: Design) -> None:
        self.design = design
        # Both count elements of the stream from the start.
        self.offered = {fifo: len(fifo.initial) * fifo.size for fifo in design.fifos}
        self.room = {end: end.depth * f.size for f in design.fifos for end in f.consumers}
        self.released: Counter[End] = Counter()
        for port in design.ports:
            if port.sends:
                self.offered[port.end.fifo] = port.end.fifo.volume
            else:
                self.room[port.end] = port.end.fifo.volume
        for link in design.links:
            self.advance(link)

    def moved(self, fifo: Fifo) -> int:
        return min(self.offered[fifo], *(self.room[end] for end in fifo.consumers))

    def filled(self, end: End) -> int:
        return self.moved(end.fifo) // end.fifo.size - self.released[end]

    def free(self, end: End) -> int:
        fifo = end.fifo
        span = fifo.size * fifo.batch * fifo.repeat
        gone = self.released[fifo.consumers[0]] if fifo.shares else self.moved(fifo) // span
        return end.depth + gone - self.offered[fifo] // span

    def release(self, end: End, count: int) -> None:
        self.released[end] += count
        self.room[end] += count * end.fifo.size

    def run(self, core: Core) -> Iterator[None]:
        """Yields whenever the core waits."""
        program = core.program
        inputs = list(zip(core.inputs, program.inputs, strict=True))
        outputs = list(zip(core.outputs, program.outputs, strict=True))
        for firing in range(1, core.firings + 1):
            while any(
                self.filled(end) < (min(firing, port.take) if program.slides else port.take)
                for end, port in inputs
            ) or any(self.free(end) < port.take for end, port in outputs):
                yield
            for end, port in outputs:
                self.offered[end.fifo] += port.take * port.size * port.repeat
            # A core that sends by itself takes nothing in meanwhile.
            while any(e.carrier is not Carrier.RING and not self.free(e) for e in core.outputs):
                yield
            for end, port in inputs:
                self.release(end, int(firing >= port.take) if program.slides else port.take)
        if program.slides:
            self.release(core.inputs[0], program.inputs[0].take - 1)

    def advance(self, link: Link) -> None:
        if (merged := link.outputs[0].fifo).rivals:  # It leads to the host, which takes a round.
            self.room[link.inputs[0]] = link.inputs[0].fifo.volume
            self.offered[merged] = merged.volume
            return
        repeat = link.outputs[0].fifo.repeat
        padded = link.outputs[0].fifo.size if link.outputs[0].fifo.padding else 0
        sent = [(padded or part) * repeat for part in link.parts]
        arrived = self.parts_moved(link.inputs, link.parts)
        refillable = [count + link.depth for count in self.parts_moved(link.outputs, sent)]
        self.room.update(zip(link.inputs, reach(link.inputs, link.parts, refillable), strict=True))
        fifos = [end.fifo for end in link.outputs]
        self.offered.update(zip(fifos, reach(link.outputs, sent, arrived), strict=True))

    def parts_moved(self, ends: list[End], parts: list[int]) -> list[int]:
        if len(ends) > 1:
            return [self.moved(end.fifo) // part for end, part in zip(ends, parts, strict=True)]
        whole, rest = divmod(self.moved(ends[0].fifo), sum(parts))
        return [whole + (rest >= sum(parts[: number + 1])) for number in range(len(parts))]

    def ends(self) -> bool:
        running = [self.run(core) for core in self.design.cores]
        before = None
        while before != (now := sum(self.offered.values()) + sum(self.room.values())):
            before = now
            running = [core for core in running if next(core, "done") != "done"]
            for link in self.design.links:
                self.advance(link)
        return not running and all(self.moved(fifo) >= fifo.volume for fifo in self.design.fifos)


def reach(ends: list[End], parts: list[int], counts: list[int]) -> list[int]:
    """How far each stream gets, if it may move `counts` of each part."""
    if len(ends) > 1:
        return [count * part for count, part in zip(counts, parts, strict=True)]
    return [min(count * sum(parts) + sum(parts[:number]) for number, count in enumerate(counts))]


def is_live(design: Design) -> bool:
    return Round(design).ends()
