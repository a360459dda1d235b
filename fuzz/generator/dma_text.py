"""Writes explicit fifos as flows, buffers, locks, DMA programs and tasks."""

from .graph import SHIM_ROW, Core, Design, End, Fifo, Link
from .spelling import dictionary, header, memref, name_of, region, sizes_and_strides, symbol_of

SORTED_PACKETS = 240  # An out-of-order channel takes a fixed number, and this is whole objects.


def flow(design: Design, fifo: Fifo) -> list[str]:
    def port(end: End) -> str:
        return f"%{name_of(end.tile)}, DMA : {end.channel}"

    is_sorted = any(link.slots and link.inputs[0].fifo is fifo for link in design.links)
    lines = []
    for packet in dict.fromkeys(end.packet for end in fifo.senders):
        if packet is None:
            lines += [f"aie.flow({port(fifo.producer)}, {port(end)})" for end in fifo.consumers]
            continue
        ends = [f"aie.packet_source<{port(end)}>" for end in fifo.senders if end.packet == packet]
        ends += [f"aie.packet_dest<{port(end)}>" for end in fifo.consumers]
        closing = "}" + dictionary(["keep_pkt_header = true"] * is_sorted)
        lines += region(f"aie.packet_flow({packet})", ends, closing)
    for end in fifo.ends:
        if end.tile.row == SHIM_ROW:
            where = f"%{name_of(end.tile)}, {direction(end)}, {end.channel}"
            lines.append(f"aie.shim_dma_allocation {symbol_of(end)}({where})")
    return lines


def direction(end: End) -> str:
    return "MM2S" if end.sends else "S2MM"


class DmaWriter:
    """A link's channels share one ring. A core stands between two."""

    def __init__(self, design: Design, part: Core | Link) -> None:
        self.design = design
        self.part = part
        self.tile = name_of(part.tile)
        self.source, self.target = part.inputs[0], part.outputs[0]
        self.slots = part.slots if isinstance(part, Link) else []
        self.unit = len(self.slots) or 1  # What an object counts for in the locks.

    def ring_of(self, end: End) -> str:
        return self.tile + ("_output" if end.sends and isinstance(self.part, Core) else "_input")

    def ring(self, end: End, free: int) -> list[str]:
        name, type = self.ring_of(end), memref(self.design, end.fifo.size)
        return [
            f'%{name}_{n} = aie.buffer(%{self.tile}) {{sym_name = "{name}_{n}"}} : {type}'
            for n in range(end.depth)
        ] + [
            f'%{name}_{lock} = aie.lock(%{self.tile}) {{sym_name = "{name}_{lock}", init = {value} : i32}}'
            for lock, value in [("free", free * self.unit), ("full", 0)]
        ]

    def program(self) -> list[str]:
        lines = self.ring(
            self.source, 0 if self.part.fault == "no_free_slot" else self.source.depth
        )
        if isinstance(self.part, Core):
            lines += self.ring(self.target, self.target.depth)
        body = self.amounts()
        for end, rest in [(self.source, "send"), (self.target, "end")]:
            if self.slots and not end.sends:
                body += [*self.sorting_channel(end, rest), f"^{rest}:"]
            elif not end.task_ids:
                body += [*self.channel(end, rest), f"^{rest}:"]
        if self.target.task_ids:
            body += ["aie.end", "^end:"] * (self.part.fault == "open_ring")
        kind = "mem" if self.part.tile.is_core else "memtile_dma"
        return lines + region(f"aie.{kind}(%{self.tile})", [*body, "aie.end"])

    def amounts(self) -> list[str]:
        values = {"one": 1, "unit": self.unit, "many": 40}
        return [f"%{self.tile}_{name} = arith.constant {n} : i32" for name, n in values.items()]

    def channel(self, end: End, rest: str) -> list[str]:
        label = direction(end)
        lines = [f"aie.dma_start({label}, {end.channel}, ^{label}0, ^{rest})"]
        for n in range(end.depth):
            breaks = self.part.fault == "open_ring" and n == end.depth - 1
            following = "end" if breaks else f"{label}{(n + 1) % end.depth}"
            lines += [f"^{label}{n}:", *self.descriptor(end, n, []), f"aie.next_bd ^{following}"]
        return lines

    def sorting_channel(self, end: End, rest: str) -> list[str]:
        name, length = self.ring_of(end), end.fifo.size // len(self.slots)
        repeats = f"repeat_count = {SORTED_PACKETS - 1}"
        lines = [f"aie.dma_start(S2MM, {end.channel}, ^slot0, ^{rest}, {repeats}) {{out_of_order}}"]
        for n, slot in enumerate(self.slots):
            attributes = dictionary(
                [f"bd_id = {slot} : i32", header(end.fifo.producer.packet or 0)]
            )
            lines += [
                f"^slot{n}:",
                f"aie.use_lock(%{name}_free, AcquireGreaterEqual, %{self.tile}_one)",
                f"aie.dma_bd(%{name}_0 : {memref(self.design, end.fifo.size)} offset = {n * length} len = {length}){attributes}",
                f"aie.use_lock(%{name}_full, Release, %{self.tile}_one)",
                f"aie.next_bd ^{'end' if slot == self.slots[-1] else f'slot{n + 1}'}",
            ]
        return lines

    def descriptor(self, end: End, number: int, attributes: list[str]) -> list[str]:
        name, size, word = self.ring_of(end), end.fifo.size, self.design.per_word
        fault, side = self.part.fault, "output" if end.sends else "input"
        taken, given = ("full", "free") if end.sends else ("free", "full")
        given = taken if fault == "wrong_lock" and end.sends else given
        amount = "many" if fault == "overflow_lock" and end.sends else "unit"
        offset = word if fault == f"shifted_{side}" else 0
        length = size - (word if fault == "short_descriptor" and end.sends else 0)
        length += word if fault == f"long_{side}" and not end.dims else 0
        if fault == f"iterating_{side}":
            attributes.append(
                f"iteration = #aie.bd_iteration<size = 2, stride = {word}, current = 0>"
            )
        if end.packet is not None:
            attributes.append(header(end.packet))
        extent = f"offset = {offset} len = {length}{sizes_and_strides(end.dims)}"
        return [
            f"aie.use_lock(%{name}_{taken}, AcquireGreaterEqual, %{self.tile}_unit)",
            f"aie.dma_bd(%{name}_{number} : {memref(self.design, size)} {extent}){dictionary(attributes)}",
            f"aie.use_lock(%{name}_{given}, Release, %{self.tile}_{amount})",
        ]

    def tasks(self) -> list[str]:
        """For the sequence: a channel that has no static program gets one task for the launch."""
        lines = []
        for end in [end for end in (self.source, self.target) if end.task_ids]:
            blocks: list[str] = []
            for n, id in enumerate(end.task_ids):
                blocks += [f"aie.next_bd ^object{n}", f"^object{n}:"] * (n > 0)
                blocks += self.descriptor(end, n, [f"bd_id = {id} : i32"] * end.pins_ids)
            runs = self.design.rounds * end.fifo.objects // end.depth
            lines += self.amounts()
            lines += region(
                f"%{self.tile}_task = aiex.dma_configure_task(%{self.tile}, {direction(end)}, {end.channel})",
                [*blocks, "aie.end"],
                f"}} {{repeat_count = {runs - 1} : i32}}",
            )
            lines.append(f"aiex.dma_start_task(%{self.tile}_task)")
        return lines
