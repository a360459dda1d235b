"""Writes a core. Nothing but its program and its fault may change the code."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from .code_text import Code
from .elements import I32, INDEX, Element, integer
from .graph import FOREVER, Core, Design, End
from .programs import AFTER_LOOP, BLOCK, WEIGHTS, Carrier, Loop, Port
from .spelling import dictionary, listed, memref, name_of, region

# Places in the buffer of parameters.
ADDEND, PASSES, SLIDES, START, STOP, STEP, PARAMETER_COUNT = range(WEIGHTS, WEIGHTS + 7)
PARAMETERS = f"memref<{PARAMETER_COUNT}xi32>"
LANES = 16  # Of a cascade.
VECTOR = f"vector<{LANES}xi32>"


def parameters_of(core: Core) -> str:
    return name_of(core.tile) + "_parameters"


def addend_of(design: Design, core: Core) -> str:
    """The name of its scratchpad parameter."""
    return f"{design.name}_{name_of(core.tile)}_addend"


def kernel_of(core: Core) -> str:
    return "hoard" if core.fault == "hoard" else core.program.kernel


def kernel_types(core: Core) -> str:
    return listed([f"memref<{BLOCK}xi32>"] * len(core.inputs + core.outputs) + ["i32"] * 2)


def kernel_declaration(core: Core) -> str:
    name = kernel_of(core)
    return f'func.func private @{name}({kernel_types(core)}) attributes {{link_with = "{name}.o"}}'


@dataclass
class Block:
    end: End
    object: str
    type: str
    number: int  # Within the object.


class CoreWriter(Code):
    def __init__(self, design: Design, core: Core, marks_unrolling: bool) -> None:
        super().__init__(count())
        self.design = design
        self.core = core
        self.marks_unrolling = marks_unrolling
        self.word = integer(design.element.bits)
        self.table = f"{name_of(core.tile)}_table"
        self.trips = f"{name_of(core.tile)}_trips"

    def text(self) -> list[str]:
        self.body()
        attributes = ["dynamic_objfifo_lowering = false"] * self.marks_unrolling
        opening = f"aie.core(%{name_of(self.core.tile)})"
        return self.buffers() + region(opening, self.lines, "}" + dictionary(attributes))

    def buffers(self) -> list[str]:
        core, bounds = self.core, self.core.bounds
        weights = [0] * WEIGHTS if self.design.writes_weights else core.weights
        addend = 0 if core.program.parameter else core.addend
        slides = core.firings - core.program.inputs[0].take + 1
        values = [*weights, addend, core.passes, slides, bounds.start, bounds.stop, bounds.step]
        buffers = {parameters_of(core): f"{PARAMETERS} = dense<{values}>"}
        if core.program.pauses:
            buffers[self.trips] = "memref<1xi32> = dense<0>"
        if element := core.program.table:
            entries = [literal(entry, element) for entry in core.table]
            content = entries[0] if len(set(entries)) == 1 else f"[{listed(entries)}]"
            buffers[self.table] = f"memref<{BLOCK}x{element.name}> = dense<{content}>"
        return [
            f'%{name} = aie.buffer(%{name_of(core.tile)}) {{sym_name = "{name}"}} : {rest}'
            for name, rest in buffers.items()
        ]

    def body(self) -> None:
        core = self.core
        self.lines += [f"%c{n} = arith.constant {n} : index" for n in range(BLOCK + 1)]
        self.lines.append("%one = arith.constant 1 : i32")
        for end in core.inputs + core.outputs:
            if end.carrier is not Carrier.RING:
                self.lines.append(f"%{self.side(end)} = memref.alloca() : memref<{BLOCK}xi32>")
        if core.program.has(Carrier.STREAM):  # Its ops may not be inside any other.
            self.lines += ["cf.br ^next", "^next:"]
            self.one_pass()
            self.lines.append("cf.br ^next")
        else:
            with self.loop("%c0", self.passes(), "%c1"):
                self.one_pass()
            self.lines.append("aie.end")

    def passes(self) -> str:
        # A check follows a core without time only if its course depends on no buffer.
        if self.design.is_long and self.core.passes == FOREVER:
            return self.value(f"arith.constant {FOREVER} : index")
        return self.load(PASSES, INDEX)

    def pause(self) -> None:
        place = f"%{self.trips}[%c0] : memref<1xi32>"
        self.lines.append("aie.event(0)")
        with self.loop("%c0", self.load(STOP, INDEX), "%c1"):
            total = self.value(f"arith.addi {self.value(f'memref.load {place}')}, %one : i32")
            self.lines.append(f"memref.store {total}, {place}")
        self.lines.append("aie.event(1)")

    def one_pass(self) -> None:
        program = self.core.program
        if program.slides:
            window = program.inputs[0].take
            for held in range(1, window):
                self.firing(held, 0)
            with self.loop("%c0", self.load(SLIDES, INDEX), "%c1"):
                self.firing(window, 1)
            self.release(self.core.inputs[0], window - 1)
        elif program.loop:
            self.counted_firings(program.loop)
            self.firing(counter=self.value(f"arith.constant {AFTER_LOOP} : i32"))
        else:
            self.firing()

    def counted_firings(self, loop: Loop) -> None:
        type = loop.type
        start, stop, step = (
            self.load(place, type) if n is None else self.value(f"arith.constant {n} : {type.name}")
            for place, n in [(START, loop.start), (STOP, loop.stop), (STEP, loop.step)]
        )
        with self.loop(start, stop, step, "" if type == INDEX else f" : {type.name}") as counter:
            self.firing(counter=self.convert(counter, type, I32))

    @contextmanager
    def loop(self, start: str, stop: str, step: str, rest: str = "") -> Iterator[str]:
        counter, outside, self.lines = self.fresh(), self.lines, []
        yield counter
        opening = f"scf.for {counter} = {start} to {stop} step {step}{rest}"
        self.lines = outside + region(opening, self.lines)

    def load(self, place: int, type: Element) -> str:
        word = self.value(f"memref.load %{parameters_of(self.core)}[%c{place}] : {PARAMETERS}")
        return self.convert(word, I32, type)

    def side(self, end: End) -> str:
        return "input" if end in self.core.inputs else "output"

    def has_fault(self, kind: str, end: End) -> bool:
        ends = self.core.inputs if end in self.core.inputs else self.core.outputs
        return self.core.fault == f"{kind}_{self.side(end)}" and end is ends[-1]

    def acquire(self, end: End, objects: int) -> list[str]:
        consumes, fifo = end in self.core.inputs, end.fifo
        if end.carrier is not Carrier.RING:
            if consumes:
                self.receive(end.carrier)
            return [f"%{self.side(end)}"]
        if fifo.explicit:
            ring = f"%{name_of(end.tile)}_{self.side(end)}"
            lock = ring + ("_full" if consumes else "_free")
            self.lines.append(f"aie.use_lock({lock}, AcquireGreaterEqual, %one)")
            return [ring + "_0"]
        asked = end.depth + 1 if self.has_fault("overdraw", end) else objects
        names = [self.fresh() for _ in range(asked)]
        port = "Consume" if consumes else "Produce"
        types = listed([memref(self.design, fifo.size * (1 if consumes else fifo.batch))] * asked)
        self.lines.append(
            f"{listed(names)} = aie.objectfifo.acquire @{fifo.name}({port}, {asked}) : {types}"
        )
        return names[:objects]

    def release(self, end: End, objects: int) -> None:
        consumes = end in self.core.inputs
        if end.carrier is not Carrier.RING:
            if not consumes:
                self.send(end.carrier)
            return
        if end.fifo.explicit:
            lock = f"%{name_of(end.tile)}_{self.side(end)}_{'free' if consumes else 'full'}"
            line = f"aie.use_lock({lock}, Release, %one)"
        else:
            port = "Consume" if consumes else "Produce"
            line = f"aie.objectfifo.release @{end.fifo.name}({port}, {objects})"
        if objects and not self.has_fault("keep", end):
            self.lines += [line] * (2 if self.has_fault("overrelease", end) else 1)

    def receive(self, carrier: Carrier) -> None:
        if carrier is Carrier.STREAM:
            port = self.value("arith.constant 0 : i32")
            words = [self.value(f"aie.get_stream({port} : i32) : i32") for _ in range(BLOCK)]
        else:
            vectors = [self.value(f"aie.get_cascade() : {VECTOR}") for _ in range(0, BLOCK, LANES)]
            words = [
                self.value(f"vector.extract {vectors[n // LANES]}[{n % LANES}] : i32 from {VECTOR}")
                for n in range(BLOCK)
            ]
        for n, word in enumerate(words):
            self.lines.append(f"memref.store {word}, %input[%c{n}] : memref<{BLOCK}xi32>")

    def send(self, carrier: Carrier) -> None:
        words = [
            self.value(f"memref.load %output[%c{n}] : memref<{BLOCK}xi32>") for n in range(BLOCK)
        ]
        if carrier is Carrier.STREAM:
            port = self.value("arith.constant 0 : i32")
            self.lines += [f"aie.put_stream({port} : i32, {word} : i32)" for word in words]
            return
        for first in range(0, BLOCK, LANES):
            lanes = listed((words + ["%one"] * LANES)[first : first + LANES])
            vector = self.value(f"vector.from_elements {lanes} : {VECTOR}")
            self.lines.append(f"aie.put_cascade({vector} : {VECTOR})")

    def firing(self, window: int | None = None, step: int | None = None, counter: str = "") -> None:
        core = self.core
        inputs = list(zip(core.inputs, core.program.inputs, strict=True))
        outputs = list(zip(core.outputs, core.program.outputs, strict=True))

        def blocks(end: End, port: Port, objects: int) -> list[Block]:
            return [
                Block(end, name, memref(self.design, port.size), number)
                for name in self.acquire(end, objects)
                for number in range(port.size // BLOCK)
            ]

        sources = [each for end, port in inputs for each in blocks(end, port, window or port.take)]
        targets = [each for end, port in outputs for each in blocks(end, port, port.take)]
        releases = {end: port.take if step is None else step for end, port in inputs}
        releases |= {end: port.take for end, port in outputs}
        for end in [end for end in releases if self.has_fault("unheld", end)]:
            self.release(end, releases.pop(end))
        if core.program.pauses:
            self.pause()
        self.arithmetic(sources, targets, counter)
        for end, objects in releases.items():
            self.release(end, objects)

    def addend(self, counter: str) -> str:
        if type := self.core.program.parameter:
            name = addend_of(self.design, self.core)
            value = self.value(f"aiex.read_scratchpad_parameter @{name} : {type.name}")
            return self.convert(value, type, I32)
        value = self.load(PARAMETER_COUNT if self.core.fault == "peek" else ADDEND, self.word)
        if self.core.fault == "carry_local":
            return self.carried(value)
        return self.value(f"arith.addi {value}, {counter} : i32") if counter else value

    def carried(self, value: str) -> str:
        """Hands the value on through memory that each trip of a loop allocates."""
        type = "memref<i32>"
        first = self.value(f"memref.alloca() : {type}")
        self.lines.append(f"memref.store {value}, {first}[] : {type}")
        self.lines += region(
            f"%last = scf.for %trip = %c0 to %c2 step %c1 iter_args(%old = {first}) -> {type}",
            [
                f"%new = memref.alloca() : {type}",
                f"memref.store %one, %new[] : {type}",
                f"%kept = memref.load %old[] : {type}",
                f"memref.store %kept, %new[] : {type}",
                f"scf.yield %new : {type}",
            ],
        )
        return self.value(f"memref.load %last[] : {type}")

    def arithmetic(self, sources: list[Block], targets: list[Block], counter: str) -> None:
        element, word = self.design.element, self.word.name
        weights = [self.load(place, self.word) for place in range(WEIGHTS)]
        addend = self.addend(counter)
        if kernel := kernel_of(self.core):
            operands = listed([*(each.object for each in sources + targets), weights[0], addend])
            self.lines.append(
                f"func.call @{kernel}({operands}) : ({kernel_types(self.core)}) -> ()"
            )
            return
        with self.loop("%c0", f"%c{BLOCK}", "%c1") as index:
            loaded = [self.value(f"memref.load {self.place(each, index)}") for each in sources]
            terms = [self.bits_of(value, element) for value in loaded]
            if table := self.core.program.table:
                addend = self.value(
                    f"arith.addi {addend}, {self.swap(table, terms[0], index)} : i32"
                )
            for made, target in enumerate(targets):
                total = addend
                for number, term in enumerate(terms):
                    weight = weights[(made + number) % WEIGHTS]
                    product = self.value(f"arith.muli {term}, {weight} : {word}")
                    total = self.value(f"arith.addi {total}, {product} : {word}")
                stored = self.from_bits(total, element)
                place = self.place(target, index)
                self.lines.append(f"memref.store {stored}, {place}")

    def place(self, block: Block, index: str) -> str:
        shift = block.number * BLOCK
        shift += self.has_fault("overrun", block.end) - self.has_fault("underrun", block.end)
        if shift:
            index = self.value(
                f"arith.addi {index}, {self.value(f'arith.constant {shift} : index')} : index"
            )
        return f"{block.object}[{index}] : {block.type}"

    def swap(self, element: Element, value: str, index: str) -> str:
        """Puts the value into the table, and returns what was there."""
        place = f"%{self.table}[{index}] : memref<{BLOCK}x{element.name}>"
        old = self.folded(self.value(f"memref.load {place}"), element)
        new = self.convert(value, I32, element)
        self.lines.append(f"memref.store {new}, {place}")
        return old


def literal(value: int, element: Element) -> str:
    if element.bits == 1:
        return "true" if value else "false"
    return f"{value}.0" if element.is_float else str(value)
