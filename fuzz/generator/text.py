"""Writes a design as MLIR."""

from itertools import accumulate

from .core_text import KERNEL, CoreWriter
from .dma_text import dma_program, flow
from .graph import MEM_ROW, SHIM_ROW, Core, Design, End, Fifo, Link, Tile
from .sequence_text import SequenceWriter
from .spelling import listed, memref, name_of, region


def tile_line(tile: Tile) -> str:
    if tile.is_placed:
        return f"%{name_of(tile)} = aie.tile({tile.col}, {tile.row})"
    kind = {SHIM_ROW: "ShimNOCTile", MEM_ROW: "MemTile"}.get(tile.row, "CoreTile")
    col, row = "?" if tile.hides_col else tile.col, "?" if tile.hides_row else tile.row
    return f"%{name_of(tile)} = aie.logical_tile<{kind}>({col}, {row})"


def end_text(end: End, keyword: str) -> str:
    dims = listed(f"<size = {size}, stride = {stride}>" for size, stride in end.dims)
    return f"%{name_of(end.tile)}" + (f" {keyword} [{dims}]" if dims else "")


def needs_via_dma(fifo: Fifo) -> bool:
    """Whether a fifo that was not planned to share memory might come to."""
    source, target = fifo.producer.tile, fifo.consumers[0].tile
    return (
        not (fifo.shares or fifo.linked)
        and len(fifo.consumers) == 1
        and source.is_core
        and target.is_core
        and (source.touches(target) or not (source.is_placed and target.is_placed))
    )


def fifo_line(design: Design, fifo: Fifo) -> str:
    attributes = []
    if needs_via_dma(fifo):
        attributes.append("via_DMA = true")
    if fifo.repeat > 1:
        attributes.append(f"repeat_count = {fifo.repeat} : i32")
    if fifo.iterations:
        attributes.append(f"iter_count = {fifo.iterations} : i32")
    if fifo.pins_channels:
        attributes.append(f"prod_dma_channel = {fifo.producer.channel} : i32")
        channels = listed(end.channel for end in fifo.consumers)
        attributes.append(f"cons_dma_channels = array<i32: {channels}>")
    if fifo.padding:
        pads = listed(f"<const_pad_before = {a}, const_pad_after = {b}>" for a, b in fifo.padding)
        attributes.append(f"padDimensions = #aie<bd_pad_layout_array[{pads}]>")
    type = memref(design, fifo.size)
    consumers = listed(end_text(end, "dimensionsFromStream") for end in fifo.consumers)
    depths = [end.depth for end in [fifo.producer, *fifo.consumers]]
    initial = listed(f"dense<{values}> : {type}" for values in fifo.initial)
    return (
        f"aie.objectfifo @{fifo.name}({end_text(fifo.producer, 'dimensionsToStream')}, "
        f"{{{consumers}}}, {f'{fifo.one_depth} : i32' if fifo.one_depth else depths})"
        + (f" {{{listed(attributes)}}}" if attributes else "")
        + f" : !aie.objectfifo<{memref(design, fifo.size * fifo.batch)}>"
        + (f" -> !aie.objectfifo<{type}>" if fifo.batch > 1 else "")
        + (f" = [{initial}]" if initial else "")
    )


def link_line(link: Link) -> str:
    offsets = [0, *accumulate(link.parts[:-1])]
    sides = [link.inputs, link.outputs]
    names = [listed(f"@{end.fifo.name}" for end in ends) for ends in sides]
    places = [offsets if len(ends) > 1 else [] for ends in sides]
    return f"aie.objectfifo.link [{names[0]}] -> [{names[1]}] ({places[0]} {places[1]})"


def text_of(design: Design) -> str:
    lines = [tile_line(tile) for tile in design.tiles]
    if any(core.program.external for core in design.cores):
        lines.append(KERNEL)
    # With shared rings first, a neighbour's lock numbers do not depend on its other fifos.
    for fifo in sorted(design.fifos, key=lambda fifo: not fifo.shares):
        lines += flow(fifo) if fifo.explicit else [fifo_line(design, fifo)]
        if fifo.stored_at_consumer:
            lines.append(
                f"aie.objectfifo.allocate @{fifo.name}(%{name_of(fifo.consumers[0].tile)})"
            )
    parts: list[Core | Link] = [*design.links, *design.cores]
    for part in parts:
        if part.inputs[0].fifo.explicit:
            lines += dma_program(design, part)
        elif isinstance(part, Link):
            lines.append(link_line(part))
    for core in design.cores:
        lines += CoreWriter(design, core).lines()
    lines += SequenceWriter(design).lines()
    return "\n".join(region(f"aie.device({design.device})", lines)) + "\n"
