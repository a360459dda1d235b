"""Mistakes in cores, fifos and DMA programs. Each returns whether it found a place."""

from random import Random

from .elements import I32
from .graph import Core, Design, Link
from .programs import SCALE, Carrier, Program


def break_core(fault: str, rng: Random, design: Design) -> bool:
    # Each faulty body is another program to compile, so these keep to the plainest settings.
    if design.element != I32 or design.unrolls:
        return False
    cores = [
        core
        for core in design.cores
        if not any(end.fifo.shares or end.fifo.initial for end in core.inputs + core.outputs)
        and (
            not fault.startswith("overdraw")
            if core.inputs[0].fifo.explicit
            else core.program.shares or core.program == SCALE
        )
    ]
    if cores:
        rng.choice(cores).fault = fault
    return bool(cores)


def break_dma(fault: str, rng: Random, design: Design) -> bool:
    parts: list[Core | Link] = [*design.cores, *design.links]
    parts = [part for part in parts if part.inputs[0].fifo.explicit]
    if parts:
        rng.choice(parts).fault = fault
    return bool(parts)


def end_core_early(rng: Random, design: Design) -> bool:
    cores = [c for c in design.cores if not (c.program.loop or c.program.has(Carrier.STREAM))]
    if cores:
        core = rng.choice(cores)
        needed = design.rounds * (1 if core.program.slides else core.firings)
        core.passes = needed + rng.choice([-1, 0, 1])
    return bool(cores)


def miscount_window(rng: Random, design: Design) -> bool:
    cores = [core for core in design.cores if core.program.slides]
    if cores:
        rng.choice(cores).firings += rng.choice([-1, 1])
    return bool(cores)


def make_shallow(rng: Random, design: Design) -> bool:
    """One end gets a ring of one object."""
    ends = [end for link in design.links for end in link.inputs + link.outputs]
    if design.element == I32 and not design.unrolls:
        ends += [core.inputs[0] for core in design.cores if core.program.shares]
    ends = [end for end in ends if end.depth > 1 and not (end.fifo.explicit or end.fifo.shares)]
    if ends:
        end = rng.choice(ends)
        end.depth, end.fifo.one_depth = 1, None
    return bool(ends)


def drop_initial_values(rng: Random, design: Design) -> bool:
    fifos = [fifo for fifo in design.fifos if fifo.initial]
    if fifos:
        rng.choice(fifos).initial = []
    return bool(fifos)


def miscount_repeats(rng: Random, design: Design) -> bool:
    links = [link for link in design.links if not link.inputs[0].fifo.explicit]
    if links:
        for end in rng.choice(links).outputs:
            end.fifo.repeat = end.fifo.repeat - 1 or 2
    return bool(links)


def stop_link_early(rng: Random, design: Design) -> bool:
    fifos = [fifo for fifo in design.fifos if fifo.iterations > 1]
    if fifos:
        fifo = rng.choice(fifos)
        fifo.iterations = rng.randrange(1, fifo.iterations)
    return bool(fifos)


def misuse_memory(programs: list[Program], fault: str, rng: Random, design: Design) -> bool:
    cores = [core for core in design.cores if core.program in programs and design.element == I32]
    cores = [core for core in cores if not any(e.fifo.initial for e in core.inputs + core.outputs)]
    if cores:
        rng.choice(cores).fault = fault
    return bool(cores)


def leave_buffer(rng: Random, design: Design) -> bool:
    """A descriptor of a ring moves, grows or iterates past the end of its buffer."""
    parts: list[Core | Link] = [*design.cores, *(link for link in design.links if not link.slots)]
    options = [
        (part, f"{kind}_{side}")
        for part in parts
        for side, ends in [("input", part.inputs), ("output", part.outputs)]
        if part.inputs[0].fifo.explicit
        for kind in ["shifted", "iterating"] + ["long"] * (not ends[0].dims)
    ]
    if options:
        part, fault = rng.choice(options)
        part.fault = fault
    return bool(options)


def pad_in_vain(rng: Random, design: Design) -> bool:
    """Padding on a fifo whose objects have no room for it, or whose producer cannot pad."""
    fifos = [f for f in design.fifos if f.has_rings and not (f.explicit or f.padding)]
    if fifos:
        fifo = rng.choice(fifos)
        fifo.padding = [(0, 0)] * len(fifo.producer.dims[1:]) + [(0, 8)]
    return bool(fifos)
