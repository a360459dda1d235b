"""Writes a module as MLIR, and lists what a launch has to supply."""

from dataclasses import dataclass, field

from . import tracing
from .core_text import CoreWriter, addend_of, kernel_declaration, literal
from .dma_text import DmaWriter, flow
from .fifo_text import fifo_lines, link_line
from .graph import MEM_ROW, SHIM_ROW, UNROLL_FLAG, Core, Design, Link, Module, Tile
from .sequence_text import SequenceWriter
from .spelling import listed, name_of, region


@dataclass
class Listing:
    text: str = ""
    first_arguments: list[int] = field(default_factory=list)  # Where each run's buffers begin.
    scalars: dict[int, int] = field(default_factory=dict)  # By their place among the arguments.
    parameters: dict[str, str] = field(default_factory=dict)


def tile_line(tile: Tile) -> str:
    if tile.is_placed:
        return f"%{name_of(tile)} = aie.tile({tile.col}, {tile.row})"
    kind = {SHIM_ROW: "ShimNOCTile", MEM_ROW: "MemTile"}.get(tile.row, "CoreTile")
    col, row = "?" if tile.hides_col else tile.col, "?" if tile.hides_row else tile.row
    return f"%{name_of(tile)} = aie.logical_tile<{kind}>({col}, {row})"


def static_part(module: Module, design: Design) -> list[str]:
    lines = [tile_line(tile) for tile in design.tiles]
    lines += dict.fromkeys(kernel_declaration(core) for core in design.cores if core.program.kernel)
    # With shared rings first, a neighbour's lock numbers do not depend on its other fifos.
    for fifo in sorted(design.fifos, key=lambda fifo: not fifo.shares):
        lines += flow(design, fifo) if fifo.explicit else fifo_lines(design, fifo)
    parts: list[Core | Link] = [*design.links, *design.cores]
    for part in parts:
        if part.inputs[0].fifo.explicit:
            lines += DmaWriter(design, part).program()
        elif isinstance(part, Link):
            lines.append(link_line(design, part))
    if design.probe:
        lines += tracing.declaration(design.probe)
    for core in design.cores:
        lines += CoreWriter(design, core, design.unrolls and UNROLL_FLAG not in module.flags).text()
    return lines


def listing_of(module: Module) -> Listing:
    listing = Listing()
    declarations: list[str] = []
    devices: list[str] = []

    def declare(name: str, type: str, value: str) -> None:
        declarations.append(f"aiex.scratchpad_parameter @{name} : {type}")
        listing.parameters[name] = value

    sequences = {design: SequenceWriter(design) for design in module.designs}
    for design, sequence in sequences.items():
        body = static_part(module, design) + sequence.text()
        devices += region(f"aie.device({design.device}) @{design.name}", body)
        for name, value in sequence.parameters.items():
            declare(name, "i32", str(value))
        for core in design.cores:
            if type := core.program.parameter:
                declare(addend_of(design, core), type.name, literal(core.addend, type))

    arguments: list[str] = []
    calls = []
    for design in module.runs:
        first, types = len(arguments), sequences[design].argument_types()
        names = [f"%arg{first + n}" for n in range(len(types))]
        arguments += [f"{name}: {type}" for name, type in zip(names, types, strict=True)]
        listing.first_arguments.append(first)
        for n, (_, value) in enumerate(sequences[design].scalars, first + len(design.arguments)):
            listing.scalars[n] = value
        call = f"aiex.run @go({listed(names)}) : ({listed(types)})"
        calls += region(f"aiex.configure @{design.name}", [call])
    if module.visits:
        body = region(f"aie.runtime_sequence @go({listed(arguments)})", calls)
        devices += region(f"aie.device({module.designs[0].device}) @main", body)
    listing.text = "\n".join(declarations + devices) + "\n"
    return listing
