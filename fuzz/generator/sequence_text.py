"""Writes the runtime sequence."""

from math import prod

from .core_text import parameters_of
from .graph import Design, Pattern, Start, Wait
from .spelling import header, listed, memref, region, sizes_and_strides


class SequenceWriter:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.body: list[str] = []
        self.tasks: dict[Start, str] = {}

    def lines(self) -> list[str]:
        design = self.design
        for step in design.steps:
            if isinstance(step, Start):
                (self.task if step.port.by_tasks else self.memcpy)(step)
            elif step.start.port.by_tasks:
                verb = "await" if isinstance(step, Wait) else "free"
                self.body.append(f"aiex.dma_{verb}_task({self.tasks[step.start]})")
            else:
                self.body.append(f"aiex.npu.dma_wait {{symbol = @{step.start.port.end.fifo.name}}}")
        body = self.body
        if design.loops:
            bounds = {"first": 0, "rounds": design.rounds, "step": 1}
            body = [f"%{name} = arith.constant {value} : index" for name, value in bounds.items()]
            body += region("scf.for %round = %first to %rounds step %step", self.body)
        arguments = listed(
            f"%arg{n}: {memref(design, size)}" for n, size in enumerate(design.arguments)
        )
        load = ["aiex.npu.load_pdi {device_ref = @main}"] if design.reloads else []
        return region(f"aie.runtime_sequence({arguments})", load + self.weights() + body)

    def weights(self) -> list[str]:
        lines = []
        for core in self.design.cores if self.design.writes_weights else []:
            for place, weight in enumerate(core.weights):
                value = f"%{parameters_of(core)}{place}"
                lines.append(f"{value} = arith.constant {weight} : i32")
                lines.append(f"aiex.npu.rtp_write(@{parameters_of(core)}, {place}, {value}) : i32")
        return lines

    def offset(self, start: Start, piece: Pattern, type: str) -> str:
        if not self.design.loops:
            return str(piece.offset + start.round * start.port.pitch)
        name = f"%at{len(self.body)}"
        self.body += [
            f"{name}_first = arith.constant {piece.offset} : {type}",
            f"{name}_pitch = arith.constant {start.port.pitch} : {type}",
            f"{name}_round = arith.index_cast %round : index to {type}",
            f"{name}_shift = arith.muli {name}_round, {name}_pitch : {type}",
            f"{name} = arith.addi {name}_first, {name}_shift : {type}",
        ]
        return name

    def type_of(self, start: Start) -> str:
        return memref(self.design, self.design.arguments[start.port.argument])

    def memcpy(self, start: Start) -> None:
        [piece] = start.chain
        dims = ([(piece.repeat, 0), (1, 0), (1, 0)][: 4 - len(piece.dims)]) + piece.dims
        sizes, strides = [size for size, _ in dims], [stride for _, stride in dims]
        offsets = ["0"] * 4
        offsets[strides.index(1)] = self.offset(start, piece, "i64")
        packet = "" if start.packet is None else f", packet = {header(start.packet)}"
        token = ", issue_token = true" if start.token and start.port.sends else ""
        self.body.append(
            f"aiex.npu.dma_memcpy_nd(%arg{start.port.argument}[{listed(offsets)}]{sizes}{strides}{packet}) "
            f"{{id = {start.descriptor} : i64, metadata = @{start.port.end.fifo.name}{token}}} : {self.type_of(start)}"
        )

    def task(self, start: Start) -> None:
        if start.earlier in self.tasks:
            self.tasks[start] = self.tasks[start.earlier]
        else:
            self.configure(start)
        self.body.append(f"aiex.dma_start_task({self.tasks[start]})")

    def configure(self, start: Start) -> None:
        name = self.tasks[start] = f"%task{len(self.tasks)}"
        packet = "" if start.packet is None else f" {{packet = {header(start.packet)}}}"
        blocks: list[str] = []
        for number, piece in enumerate(start.chain):
            if number:
                blocks += [f"aie.next_bd ^piece{number}", f"^piece{number}:"]
            length = prod(size for size, _ in piece.dims[-3:])
            dims = sizes_and_strides(piece.dims if len(piece.dims) > 1 else [])
            blocks.append(
                f"aie.dma_bd(%arg{start.port.argument} : {self.type_of(start)} "
                f"offset = {self.offset(start, piece, 'i32')} len = {length}{dims}){packet}"
            )
        runs = start.chain[-1].count // length
        self.body += region(
            f"{name} = aiex.dma_configure_task_for @{start.port.end.fifo.name}",
            [*blocks, "aie.end"],
            f"}} {{issue_token = {str(start.token).lower()}, repeat_count = {runs - 1} : i32}}",
        )
