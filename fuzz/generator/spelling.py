"""The names and small pieces of syntax that the parts of a design's text have in common."""

from collections.abc import Iterable

from .graph import Design, Dims, End, Tile


def name_of(tile: Tile) -> str:
    return f"t{tile.col}_{tile.row}"


def symbol_of(end: End) -> str:
    """What a sequence calls the end, which is on a shim."""
    fifo = end.fifo
    return f"@{fifo.name}_{fifo.ends.index(end)}" if fifo.explicit else f"@{fifo.name}"


def memref(design: Design, size: int) -> str:
    return f"memref<{size}x{design.element.name}>"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def dictionary(attributes: list[str]) -> str:
    return f" {{{listed(attributes)}}}" if attributes else ""


def sizes_and_strides(dims: Dims) -> str:
    if not dims:
        return ""
    return f" sizes = {[size for size, _ in dims]} strides = {[stride for _, stride in dims]}"


def header(packet: int) -> str:
    return f"packet = #aie.packet_info<pkt_type = 0, pkt_id = {packet}>"


def region(opening: str, body: list[str], closing: str = "}") -> list[str]:
    return [opening + " {", *("  " + line for line in body), closing]
