"""Writes object fifos and links."""

from itertools import accumulate

from .graph import Design, End, Fifo, Link
from .programs import Carrier
from .retyping import counted, layout_of
from .spelling import dictionary, listed, name_of


def end_text(design: Design, end: End, keyword: str) -> str:
    dims = listed(f"<size = {size}, stride = {stride}>" for size, stride in layout_of(design, end))
    return f"%{name_of(end.tile)}" + (f" {keyword} [{dims}]" if dims else "")


def needs_via_dma(fifo: Fifo) -> bool:
    """Whether a fifo that was not planned to share memory might come to."""
    source, target = fifo.producer.tile, fifo.consumers[0].tile
    return (
        fifo.has_rings
        and not (fifo.shares or fifo.linked)
        and len(fifo.consumers) == 1
        and source.is_core
        and target.is_core
        and (source.touches(target) or not (source.is_placed and target.is_placed))
    )


def attributes_of(design: Design, fifo: Fifo) -> list[str]:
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
        *outer, (before, after) = fifo.padding
        amounts = [*outer, (counted(design, fifo, before), counted(design, fifo, after))]
        pads = listed(f"<const_pad_before = {a}, const_pad_after = {b}>" for a, b in amounts)
        attributes.append(f"padDimensions = #aie<bd_pad_layout_array[{pads}]>")
    if fifo.pad_value:
        attributes.append(f"padValue = {fifo.pad_value} : i32")
    if fifo.asks_for_packets:
        attributes.append("packet")
    if fifo.producer.packet is not None:
        attributes.append(f"packet_id = {fifo.producer.packet} : i8")
    if not fifo.has_rings:
        sends, takes = (end.carrier is Carrier.STREAM for end in fifo.ends)
        attributes += [f"aie_stream = {sends + 2 * takes - 1} : i32", "aie_stream_port = 0 : i32"]
    return attributes


def fifo_lines(design: Design, fifo: Fifo) -> list[str]:
    source, target = name_of(fifo.producer.tile), name_of(fifo.consumers[0].tile)
    if fifo.producer.carrier is Carrier.CASCADE:
        return [f"aie.cascade_flow(%{source}, %{target})"]
    element = fifo.element or design.element

    def memref(objects: int) -> str:
        return f"memref<{counted(design, fifo, fifo.size * objects)}x{element.name}>"

    def literal(value: int) -> str:
        return hex(value % (1 << element.bits)) if element.is_float else str(value)

    consumers = listed(end_text(design, end, "dimensionsFromStream") for end in fifo.consumers)
    depth = f"{fifo.one_depth} : i32" if fifo.one_depth else [end.depth for end in fifo.ends]
    initial = listed(
        f"dense<[{listed(map(literal, each))}]> : {memref(1)}" for each in fifo.initial
    )
    return [
        f"aie.objectfifo @{fifo.name}({end_text(design, fifo.producer, 'dimensionsToStream')}, "
        f"{{{consumers}}}, {depth}){dictionary(attributes_of(design, fifo))}"
        f" : !aie.objectfifo<{memref(fifo.batch)}>"
        + (f" -> !aie.objectfifo<{memref(1)}>" if fifo.batch > 1 else "")
        + (f" = [{initial}]" if initial else "")
    ] + [f"aie.objectfifo.allocate @{fifo.name}(%{target})"] * fifo.stored_at_consumer


def link_line(design: Design, link: Link) -> str:
    offsets = [counted(design, link.whole, at) for at in [0, *accumulate(link.parts[:-1])]]
    sides = [link.inputs, link.outputs]
    names = [listed(f"@{end.fifo.name}" for end in ends) for ends in sides]
    places = [offsets if len(ends) > 1 else [] for ends in sides]
    return f"aie.objectfifo.link [{names[0]}] -> [{names[1]}] ({places[0]} {places[1]})"
