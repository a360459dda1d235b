"""Writes explicit fifos as flows, buffers, locks and DMA programs."""

from .graph import SHIM_ROW, Core, Design, End, Fifo, Link
from .spelling import header, memref, name_of, region, sizes_and_strides


def flow(fifo: Fifo) -> list[str]:
    def port(end: End) -> str:
        return f"%{name_of(end.tile)}, DMA : {end.channel}"

    if fifo.packet is None:
        lines = [f"aie.flow({port(fifo.producer)}, {port(end)})" for end in fifo.consumers]
    else:
        ends = [f"aie.packet_source<{port(fifo.producer)}>"]
        ends += [f"aie.packet_dest<{port(end)}>" for end in fifo.consumers]
        lines = region(f"aie.packet_flow({fifo.packet})", ends)
    for end in [fifo.producer, *fifo.consumers]:
        if end.tile.row == SHIM_ROW:
            where = f"%{name_of(end.tile)}, {direction(end)}, {end.channel}"
            lines.append(f"aie.shim_dma_allocation @{fifo.name}({where})")
    return lines


def direction(end: End) -> str:
    return "MM2S" if end is end.fifo.producer else "S2MM"


def ring(design: Design, name: str, end: End, free: int) -> list[str]:
    tile, type = name_of(end.tile), memref(design, end.fifo.size)
    return [
        f'%{name}_{n} = aie.buffer(%{tile}) {{sym_name = "{name}_{n}"}} : {type}'
        for n in range(end.depth)
    ] + [
        f'%{name}_{lock} = aie.lock(%{tile}) {{sym_name = "{name}_{lock}", init = {value} : i32}}'
        for lock, value in [("free", free), ("full", 0)]
    ]


def channel(design: Design, name: str, end: End, fault: str, rest: str) -> list[str]:
    label, fifo, sends = direction(end), end.fifo, end is end.fifo.producer
    taken, given = ("full", "free") if sends else ("free", "full")
    length = fifo.size - (design.per_word if fault == "short_descriptor" and sends else 0)
    packet = f" {{packet = {header(fifo.packet)}}}" if sends and fifo.packet is not None else ""
    amount = "%many" if fault == "overflow_lock" and sends else "%one"
    lines = [f"  aie.dma_start({label}, {end.channel}, ^{label}0, ^{rest})"]
    for n in range(end.depth):
        breaks = fault == "open_ring" and n == end.depth - 1
        lines += [
            f"^{label}{n}:",
            f"  aie.use_lock(%{name}_{taken}, AcquireGreaterEqual, %one)",
            f"  aie.dma_bd(%{name}_{n} : {memref(design, fifo.size)} offset = 0 len = {length}{sizes_and_strides(end.dims)}){packet}",
            f"  aie.use_lock(%{name}_{taken if fault == 'wrong_lock' and sends else given}, Release, {amount})",
            f"  aie.next_bd ^{'end' if breaks else f'{label}{(n + 1) % end.depth}'}",
        ]
    return [*lines, f"^{rest}:"]


def dma_program(design: Design, part: Core | Link) -> list[str]:
    """A link's channels share one ring. A core stands between two."""
    tile, source, target = name_of(part.tile), part.inputs[0], part.outputs[0]
    filled = tile + "_input"
    drained = tile + "_output" if isinstance(part, Core) else filled
    lines = ring(design, filled, source, 0 if part.fault == "no_free_slot" else source.depth)
    if drained != filled:
        lines += ring(design, drained, target, target.depth)
    return [
        *lines,
        f"aie.{'mem' if part.tile.is_core else 'memtile_dma'}(%{tile}) {{",
        "  %one = arith.constant 1 : i32",
        "  %many = arith.constant 40 : i32",
        *channel(design, filled, source, part.fault, "send"),
        *channel(design, drained, target, part.fault, "end"),
        "  aie.end",
        "}",
    ]
