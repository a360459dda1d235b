"""Writes the runtime sequence."""

from dataclasses import replace
from itertools import count
from math import prod
from random import Random

from . import tracing
from .code_text import Code
from .core_text import parameters_of
from .dma_text import DmaWriter
from .graph import Design, Dims, Pattern, Start, Wait
from .spelling import dictionary, header, listed, memref, region, symbol_of


class SequenceWriter(Code):
    def __init__(self, design: Design) -> None:
        super().__init__(count())
        self.design = design
        self.rng = Random(design.scalar_seed or 0)
        self.tasks: dict[Start, str] = {}
        self.chains: list[str] = []  # Their definitions.
        self.scalars: list[tuple[str, int]] = []  # The type and value of each further argument.
        self.parameters: dict[str, int] = {}

    def argument_types(self) -> list[str]:
        buffers = [memref(self.design, size) for size in self.design.arguments]
        return buffers + [type for type, _ in self.scalars]

    def text(self) -> list[str]:
        design = self.design
        if design.loops:
            self.loop(0, design.rounds)
        else:
            self.steps()
        if design.empty_loop is not None:
            self.loop(1, 1 - design.empty_loop)
        transfers, self.lines = self.lines, []
        self.prologue()
        arguments = listed(f"%arg{n}: {type}" for n, type in enumerate(self.argument_types()))
        return self.chains + region(
            f"aie.runtime_sequence @go({arguments})", self.lines + transfers
        )

    def prologue(self) -> None:
        design = self.design
        if design.reloads:
            self.lines.append("aiex.npu.load_pdi {device_ref = @main}")
            if self.parameters or any(core.program.parameter for core in design.cores):
                self.lines.append("aiex.sync_scratchpad_parameters_from_host")
        if design.probe:
            self.lines += tracing.SEQUENCE_LINES
        for core in design.cores if design.writes_weights else []:
            for place, weight in enumerate(core.weights):
                value = self.operand(weight, "i32", self.draws_scalar())
                self.lines.append(
                    f"aiex.npu.rtp_write(@{parameters_of(core)}, {place}, {value}) : i32"
                )
        for link in design.links:
            self.lines += DmaWriter(design, link).tasks()

    def loop(self, start: int, stop: int) -> None:
        word = self.operand(stop, "i32", self.design.counts_at_launch)
        bound = self.value(f"arith.index_cast {word} : i32 to index")
        first, step = (self.operand(number, "index", False) for number in (start, 1))
        outside, self.lines = self.lines, []
        self.steps()
        self.lines = outside + region(
            f"scf.for %round = {first} to {bound} step {step}", self.lines
        )

    def steps(self) -> None:
        for step in self.design.steps:
            if isinstance(step, Start):
                (self.task if step.port.by_tasks else self.memcpy)(step)
            elif step.start.port.by_tasks:
                verb = "await" if isinstance(step, Wait) else "free"
                self.lines.append(f"aiex.dma_{verb}_task({self.tasks[step.start]})")
            else:
                self.lines.append(
                    f"aiex.npu.dma_wait {{symbol = {symbol_of(step.start.port.end)}}}"
                )

    def draws_scalar(self) -> bool:
        return (
            self.design.scalar_seed is not None
            and len(self.scalars) < 12
            and self.rng.random() < 0.2
        )

    def operand(self, number: int, type: str, is_scalar: bool) -> str:
        if not is_scalar:
            return self.value(f"arith.constant {number} : {type}")
        self.scalars.append((type, number))
        return f"%arg{len(self.design.arguments) + len(self.scalars) - 1}"

    def number(self, start: Start, number: int, type: str) -> str:
        """A literal, or a scalar argument where one may stand."""
        port = start.port
        # A `dma_memcpy_nd` with a run-time entry cannot name an object fifo.
        may_vary = not port.by_chains if port.by_tasks else port.end.fifo.explicit
        if may_vary and not any(piece.added for piece in start.chain) and self.draws_scalar():
            return self.operand(number, type, True)
        return str(number)

    def dimensions(self, start: Start, dims: Dims) -> tuple[str, str]:
        sizes = [self.number(start, size, "i64") for size, _ in dims]
        strides = [
            self.number(start, stride, "i64") if stride > 1 else stride for _, stride in dims
        ]
        return f"[{listed(sizes)}]", f"[{listed(strides)}]"

    def offset(self, start: Start, piece: Pattern, type: str) -> str:
        first, pitch = piece.offset - (start.port.skip or 0), start.port.pitch
        if piece.view:
            return "0"
        if not self.design.loops:
            return self.number(start, first + start.round * pitch, type)
        round = self.value(f"arith.index_cast %round : index to {type}")
        shift = self.value(f"arith.muli {round}, {self.operand(pitch, type, False)} : {type}")
        return self.value(f"arith.addi {self.operand(first, type, False)}, {shift} : {type}")

    def buffer(self, start: Start, piece: Pattern) -> tuple[str, str]:
        """Returns its name and type."""
        design, port = self.design, start.port
        name, type = f"%arg{port.argument}", memref(design, design.arguments[port.argument])
        if not piece.view:
            return name, type
        first = piece.offset + start.round * port.pitch
        size, stride = piece.dims[0] if piece.view == "strided" else (piece.end - piece.offset, 1)
        result = f"memref<{size}x{design.element.name}, strided<[{stride}], offset: {first}>>"
        if piece.view == "subview":
            op = f"subview {name}[{first}] [{size}] [1]"
        else:
            op = f"reinterpret_cast {name} to offset: [{first}], sizes: [{size}], strides: [{stride}]"
        return self.value(f"memref.{op} : {type} to {result}"), result

    def written(self, start: Start, piece: Pattern, type: str) -> tuple[Pattern, list[str]]:
        """What the descriptor says of a pattern, and the attributes that give the rest."""
        port, attributes = start.port, []
        stem = f"{self.design.name}_{port.end.fifo.name}_{port.end.fifo.ends.index(port.end)}"
        (size, stride), *inner = piece.dims
        if port.skip is not None:
            self.parameters[f"{stem}_skip"] = port.skip
            attributes.append(f"offset_parameter = @{stem}_skip")
        if piece.added:
            unit = prod(size for size, _ in inner) if inner else piece.added
            self.parameters[f"{stem}_steps"] = piece.added if inner else 1
            attributes += [f"length_parameter = @{stem}_steps", f"length_unit = {unit} : {type}"]
        dims = [(size - piece.added, 1 if piece.view == "strided" else stride), *inner]
        return replace(piece, dims=dims), attributes

    def memcpy(self, start: Start) -> None:
        piece, attributes = self.written(start, start.chain[0], "i64")
        name, type = self.buffer(start, start.chain[0])
        dims = ([(piece.repeat, 0), (1, 0), (1, 0)][: 4 - len(piece.dims)]) + piece.dims
        offsets = ["0"] * 4
        offsets[[stride for _, stride in dims].index(1)] = self.offset(start, piece, "i64")
        sizes, strides = self.dimensions(start, dims)
        packet = "" if start.packet is None else f", {header(start.packet)}"
        attributes += [
            f"id = {start.descriptors[0]} : i64",
            f"metadata = {symbol_of(start.port.end)}",
        ]
        attributes += ["issue_token = true"] * (start.token and start.port.sends)
        self.lines.append(
            f"aiex.npu.dma_memcpy_nd({name}[{listed(offsets)}]{sizes}{strides}{packet})"
            f"{dictionary(attributes)} : {type}"
        )

    def task(self, start: Start) -> None:
        if start.earlier in self.tasks:
            self.tasks[start] = self.tasks[start.earlier]
        else:
            self.tasks[start] = self.configure(start)
            if start.port.by_chains:
                return
        self.lines.append(f"aiex.dma_start_task({self.tasks[start]})")

    def descriptor(self, start: Start, number: int) -> str:
        piece, attributes = self.written(start, start.chain[number], "i32")
        name, type = self.buffer(start, start.chain[number])
        if start.packet is not None:
            attributes.append(header(start.packet))
        if start.port.pins_ids:
            attributes.append(f"bd_id = {start.descriptors[number]} : i32")
        if piece.slot is not None:
            attributes.append(f"out_of_order_id = {piece.slot} : i32")
        extent = f"offset = {self.offset(start, piece, 'i32')}"
        extent += f" len = {self.number(start, prod(size for size, _ in piece.dims[-3:]), 'i32')}"
        if len(piece.dims) > 1:
            extent += " sizes = {} strides = {}".format(*self.dimensions(start, piece.dims))
        return f"aie.dma_bd({name} : {type} {extent}){dictionary(attributes)}"

    def configure(self, start: Start) -> str:
        port, name, last = start.port, self.fresh(), start.chain[-1]
        blocks: list[str] = []
        for number in range(len(start.chain)):
            blocks += [f"aie.next_bd ^piece{number}", f"^piece{number}:"] * (number > 0)
            blocks.append(self.descriptor(start, number))
        blocks.append("aie.end")
        repeats = self.number(start, last.count // prod(n for n, _ in last.dims[-3:]) - 1, "i32")
        attributes = [f"issue_token = {str(start.token).lower()}"]
        attributes += [f"repeat_count = {repeats} : i32"] * repeats.isdigit()
        if port.by_chains:
            chain, (buffer, type) = f"@chain_{name[1:]}", self.buffer(start, last)
            self.chains += region(f"aie.bd_chain {chain}({buffer}: {type})", blocks)
            self.lines.append(
                f"{name} = aiex.dma_start_bd_chain_for {chain}({buffer}) : ({type}) "
                f"for {symbol_of(port.end)}{dictionary(attributes)}"
            )
        else:
            opening = f"{name} = aiex.dma_configure_task_for {symbol_of(port.end)}"
            opening += "" if repeats.isdigit() else f" repeat {repeats} : i32"
            self.lines += region(opening, blocks, "}" + dictionary(attributes))
        return name
