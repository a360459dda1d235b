"""Gives other element types to fifos that no core uses. The same bytes move, in the same order."""

from random import Random

from .draft import wrap_of
from .elements import MOVED, Element
from .graph import Design, Dims, End, Fifo, Link


def counted(design: Design, fifo: Fifo, count: int) -> int:
    """So many of the design's elements, in those of the fifo."""
    return count * design.element.bits // (fifo.element or design.element).bits


def layout_of(design: Design, end: End) -> Dims:
    if not end.dims:
        return []
    fifo, (size, stride) = end.fifo, end.dims[-1]
    outer = [(size, counted(design, fifo, stride)) for size, stride in end.dims[:-1]]
    return [*outer, (counted(design, fifo, size), stride)]


def is_whole(element: Element, design: Design, counts: list[int]) -> bool:
    return all(count * design.element.bits % element.bits == 0 for count in counts)


def fits_layout(element: Element, design: Design, end: End) -> bool:
    """Whether descriptors over such elements could move what the end moves."""
    counts = [end.fifo.size, *(end.fifo.padding[-1] if end.fifo.padding else [])]
    if end.dims:
        size, stride = end.dims[-1]
        if stride != 1 or size * design.element.bits > wrap_of(end.tile) * element.bits:
            return False
        counts += [size, *(stride for _, stride in end.dims[:-1])]
    return is_whole(element, design, counts)


def keeps_ring(design: Design, link: Link) -> bool:
    """A forward link takes its buffers from the fifo with more elements, whatever their width."""
    first, last = link.inputs[0].fifo, link.outputs[0].fifo
    if len(link.parts) > 1 or last.padding or first.size == last.size:
        return True
    small, large = sorted([first, last], key=lambda fifo: fifo.size)
    return counted(design, small, small.size) < counted(design, large, large.size)


def is_sound(design: Design, fifo: Fifo, element: Element) -> bool:
    links = [link for link in design.links if set(fifo.ends) & {*link.inputs, *link.outputs}]
    ends = fifo.ends + [end for link in links for end in link.inputs + link.outputs]
    if any(end.fifo.pad_value for end in ends) or not all(keeps_ring(design, x) for x in links):
        return False
    if element.bits == design.element.bits:
        return True
    parts = [part for link in links for part in link.parts]
    return is_whole(element, design, parts) and all(fits_layout(element, design, e) for e in ends)


def retype(rng: Random, design: Design) -> None:
    used = [end.fifo for core in design.cores for end in core.inputs + core.outputs]
    for fifo in design.fifos:
        if not (fifo.explicit or fifo in used) and rng.random() < 0.6:
            fifo.element = rng.choice(MOVED)
            if not is_sound(design, fifo, fifo.element):
                fifo.element = None
