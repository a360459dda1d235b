"""Writes a core. Nothing but its program and its fault may change the code."""

from itertools import count

from .graph import Core, Design, End
from .programs import BLOCK, WEIGHTS, Port
from .spelling import listed, memref, name_of, region

ADDEND, PASSES, SLIDES = range(WEIGHTS, WEIGHTS + 3)  # Places in the buffer of parameters.
PARAMETERS = f"memref<{SLIDES + 1}xi32>"
KERNEL_TYPES = f"memref<{BLOCK}xi32>, memref<{BLOCK}xi32>, i32, i32"
KERNEL = f'func.func private @scale({KERNEL_TYPES}) attributes {{link_with = "scale.o"}}'


def parameters_of(core: Core) -> str:
    return name_of(core.tile) + "_parameters"


class CoreWriter:
    def __init__(self, design: Design, core: Core) -> None:
        self.design = design
        self.core = core
        self.element = f"i{design.bits}"
        self.numbers = count()

    def fresh(self) -> str:
        return f"%v{next(self.numbers)}"

    def lines(self) -> list[str]:
        core, name = self.core, parameters_of(self.core)
        window = core.program.inputs[0].take
        weights = [0] * WEIGHTS if self.design.writes_weights else core.weights
        values = [*weights, core.addend, core.passes, core.firings - window + 1]
        body = [f"%c{n} = arith.constant {n} : index" for n in [*range(SLIDES + 1), BLOCK]]
        body.append("%one = arith.constant 1 : i32")
        if core.program.slides:
            one_pass = [line for held in range(1, window) for line in self.firing(held, 0)]
            one_pass += self.loop(SLIDES, self.firing(window, 1))
            one_pass += self.release(core.inputs[0], window - 1)
        else:
            one_pass = self.firing()
        return [
            f'%{name} = aie.buffer(%{name_of(core.tile)}) {{sym_name = "{name}"}} : {PARAMETERS} = dense<{values}>',
            *region(
                f"aie.core(%{name_of(core.tile)})", [*body, *self.loop(PASSES, one_pass), "aie.end"]
            ),
        ]

    def load(self, result: str, place: int) -> str:
        return f"{result} = memref.load %{parameters_of(self.core)}[%c{place}] : {PARAMETERS}"

    def loop(self, place: int, body: list[str]) -> list[str]:
        word, trips = self.fresh(), self.fresh()
        return [
            self.load(word, place),
            f"{trips} = arith.index_cast {word} : i32 to index",
            *region(f"scf.for {self.fresh()} = %c0 to {trips} step %c1", body),
        ]

    def side(self, end: End) -> str:
        return "input" if end in self.core.inputs else "output"

    def has_fault(self, kind: str, end: End) -> bool:
        ends = self.core.inputs if end in self.core.inputs else self.core.outputs
        return self.core.fault == f"{kind}_{self.side(end)}" and end is ends[-1]

    def acquire(self, end: End, objects: int) -> tuple[list[str], list[str]]:
        """Returns the lines, and the objects."""
        consumes, fifo = end in self.core.inputs, end.fifo
        if fifo.explicit:
            ring = f"%{name_of(end.tile)}_{self.side(end)}"
            lock = ring + ("_full" if consumes else "_free")
            return [f"aie.use_lock({lock}, AcquireGreaterEqual, %one)"], [ring + "_0"]
        asked = end.depth + 1 if self.has_fault("overdraw", end) else objects
        names = [self.fresh() for _ in range(asked)]
        port = "Consume" if consumes else "Produce"
        types = listed([memref(self.design, fifo.size * (1 if consumes else fifo.batch))] * asked)
        line = f"{listed(names)} = aie.objectfifo.acquire @{fifo.name}({port}, {asked}) : {types}"
        return [line], names[:objects]

    def release(self, end: End, objects: int) -> list[str]:
        consumes = end in self.core.inputs
        if end.fifo.explicit:
            lock = f"%{name_of(end.tile)}_{self.side(end)}_{'free' if consumes else 'full'}"
            line = f"aie.use_lock({lock}, Release, %one)"
        else:
            port = "Consume" if consumes else "Produce"
            line = f"aie.objectfifo.release @{end.fifo.name}({port}, {objects})"
        if not objects or self.has_fault("keep", end):
            return []
        return [line] * (2 if self.has_fault("overrelease", end) else 1)

    def firing(self, window: int | None = None, step: int | None = None) -> list[str]:
        core = self.core
        inputs = list(zip(core.inputs, core.program.inputs, strict=True))
        outputs = list(zip(core.outputs, core.program.outputs, strict=True))
        lines: list[str] = []

        def blocks(end: End, port: Port, objects: int) -> list[tuple[str, str]]:
            """Returns each block's element and type."""
            acquire, names = self.acquire(end, objects)
            lines.extend(acquire)
            return [
                (f"{name}[{index}]", memref(self.design, port.size))
                for name in names
                for index in ["%i", "%j"][: port.size // BLOCK]
            ]

        sources = [
            block for end, port in inputs for block in blocks(end, port, window or port.take)
        ]
        targets = [block for end, port in outputs for block in blocks(end, port, port.take)]
        lines += self.arithmetic(sources, targets)
        for end, port in inputs:
            lines += self.release(end, port.take if step is None else step)
        for end, port in outputs:
            lines += self.release(end, port.take)
        return lines

    def arithmetic(
        self, sources: list[tuple[str, str]], targets: list[tuple[str, str]]
    ) -> list[str]:
        lines, factors = [], []
        for place in range(ADDEND + 1):
            value = self.fresh()
            lines.append(self.load(value, place))
            if self.design.bits < 32:
                lines.append(f"{value}_low = arith.trunci {value} : i32 to {self.element}")
                value += "_low"
            factors.append(value)
        if self.core.program.external:
            objects = [element.partition("[")[0] for element, _ in sources + targets]
            operands = listed([*objects, factors[0], factors[ADDEND]])
            return [*lines, f"func.call @scale({operands}) : ({KERNEL_TYPES}) -> ()"]
        body = [f"%j = arith.addi %i, %c{BLOCK} : index"]
        body += [f"%x{n} = memref.load {at} : {type}" for n, (at, type) in enumerate(sources)]
        for made, (at, type) in enumerate(targets):
            total = factors[ADDEND]
            for number in range(len(sources)):
                weight, term = factors[(made + number) % WEIGHTS], self.fresh()
                body.append(f"{term} = arith.muli %x{number}, {weight} : {self.element}")
                body.append(f"{term}_sum = arith.addi {total}, {term} : {self.element}")
                total = term + "_sum"
            body.append(f"memref.store {total}, {at} : {type}")
        return lines + region(f"scf.for %i = %c0 to %c{BLOCK} step %c1", body)
