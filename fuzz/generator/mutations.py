"""Mistakes to put into a valid design. Each returns whether it found a place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from .graph import Core, Design, Free, Link, Pattern, Start, Step, Wait
from .sequence import SHIM_DESCRIPTORS


@dataclass(frozen=True)
class Mutation:
    name: str
    apply: Callable[[Random, Design], bool]
    keeps_result: bool = False  # If neither command objects, the model's result still holds.


def starts_in(design: Design) -> list[Start]:
    return [step for step in design.steps if isinstance(step, Start)]


def waits_in(design: Design) -> list[Wait]:
    return [step for step in design.steps if isinstance(step, Wait)]


def endings_of(design: Design, start: Start) -> list[Step]:
    return [step for step in design.steps if not isinstance(step, Start) and step.start is start]


def break_core(fault: str, rng: Random, design: Design) -> bool:
    # Each faulty body is another program to compile, so these keep to the plainest settings.
    if design.bits != 32 or design.unrolls:
        return False
    cores = [
        core
        for core in design.cores
        if not any(end.fifo.shares or end.fifo.initial for end in core.inputs + core.outputs)
        and (
            not fault.startswith("overdraw")
            if core.inputs[0].fifo.explicit
            else core.program.shares or core.program.external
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
    if design.cores:
        core = rng.choice(design.cores)
        needed = design.rounds * (1 if core.program.slides else core.firings)
        core.passes = needed + rng.choice([-1, 0, 1])
    return bool(design.cores)


def miscount_window(rng: Random, design: Design) -> bool:
    cores = [core for core in design.cores if core.program.slides]
    if cores:
        rng.choice(cores).firings += rng.choice([-1, 1])
    return bool(cores)


def make_shallow(rng: Random, design: Design) -> bool:
    """One end gets a ring of one object."""
    ends = [end for link in design.links for end in link.inputs + link.outputs]
    if design.bits == 32 and not design.unrolls:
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


def resize(sends: bool, sign: int, rng: Random, design: Design) -> bool:
    """A transfer gains or loses a word or an object."""
    start = rng.choice([start for start in starts_in(design) if start.port.sends == sends])
    port, piece = start.port, start.chain[-1]
    count = piece.count + sign * rng.choice([design.per_word, port.end.fifo.size])
    if count <= 0:
        return False
    start.chain[-1] = Pattern(piece.offset, [(count, 1)])
    design.arguments[port.argument] += count
    return True


def drop_transfer(rng: Random, design: Design) -> bool:
    start = rng.choice(starts_in(design))
    for step in [start, *endings_of(design, start)]:
        design.steps.remove(step)
    return True


def drop_token(rng: Random, design: Design) -> bool:
    starts = [s for s in starts_in(design) if s.token and (s.port.sends or s.port.by_tasks)]
    if starts:
        rng.choice(starts).token = False
    return bool(starts)


def drop_wait(rng: Random, design: Design) -> bool:
    design.steps.remove(rng.choice(waits_in(design)))
    return True


def wait_twice(rng: Random, design: Design) -> bool:
    wait = rng.choice(waits_in(design))
    design.steps.insert(design.steps.index(wait), Wait(wait.start))
    return True


def end_early(kind: type[Wait] | type[Free], rng: Random, design: Design) -> bool:
    """A wait or a free moves up to just after its start."""
    steps = [step for step in design.steps if isinstance(step, Wait | Free) and type(step) is kind]
    if steps:
        step = rng.choice(steps)
        design.steps.remove(step)
        design.steps.insert(design.steps.index(step.start) + 1, step)
    return bool(steps)


def reuse_descriptor(rng: Random, design: Design) -> bool:
    starts = [start for start in starts_in(design) if not start.port.by_tasks]
    pairs = [
        (first, second)
        for number, first in enumerate(starts)
        for second in starts[number + 1 : number + 4]
        if first.port.end.tile is second.port.end.tile and first.descriptor != second.descriptor
    ]
    if pairs:
        first, second = rng.choice(pairs)
        second.descriptor = first.descriptor
    return bool(pairs)


def flood_queue(rng: Random, design: Design) -> bool:
    """A plain transfer becomes more pieces than a queue holds."""
    options = [s for s in starts_in(design) if len(s.chain) == len(s.chain[0].dims) == 1]
    options = [s for s in options if s.port.pitch]  # Others may be started again.
    options = [s for s in options if s.chain[0].repeat == 1 and (s.port.sends or s.port.by_tasks)]
    if not options:
        return False
    start = rng.choice(options)
    piece, extra = start.chain[0], rng.randint(5, 7)
    size = piece.count // design.per_word // (extra + 1) * design.per_word
    others = [s for s in starts_in(design) if s.port.end.tile is start.port.end.tile]
    unused = sorted(set(range(SHIM_DESCRIPTORS)) - {other.descriptor for other in others})
    if not size or len(unused) < extra:
        return False
    pieces = [
        replace(
            start,
            chain=[Pattern(piece.offset + n * size, [(size, 1)])],
            descriptor=descriptor,
            token=False,
        )
        for n, descriptor in enumerate(unused[:extra])
    ]
    start.chain = [Pattern(piece.offset + extra * size, [(piece.count - extra * size, 1)])]
    at = design.steps.index(start)
    design.steps[at:at] = pieces
    if start.port.by_tasks:
        design.steps += map(Free, pieces)
    return True


def misaddress_packet(rng: Random, design: Design) -> bool:
    starts = [start for start in starts_in(design) if start.packet is not None]
    if starts:
        start = rng.choice(starts)
        start.packet = rng.choice([s.packet for s in starts if s.packet != start.packet] + [30])
    return bool(starts)


CORE_FAULTS = [
    f"{kind}_{side}" for kind in ("keep", "overrelease", "overdraw") for side in ("input", "output")
]
DMA_FAULTS = ["no_free_slot", "overflow_lock", "wrong_lock", "open_ring", "short_descriptor"]
MUTATIONS = [
    *(Mutation(fault, partial(break_core, fault)) for fault in CORE_FAULTS),
    *(Mutation(fault, partial(break_dma, fault)) for fault in DMA_FAULTS),
    Mutation("end_core_early", end_core_early, keeps_result=True),
    Mutation("miscount_window", miscount_window),
    Mutation("make_shallow", make_shallow, keeps_result=True),
    Mutation("drop_initial_values", drop_initial_values),
    Mutation("miscount_repeats", miscount_repeats),
    Mutation("stop_link_early", stop_link_early, keeps_result=True),
    Mutation("send_less", partial(resize, True, -1)),
    Mutation("send_more", partial(resize, True, 1)),
    Mutation("take_less", partial(resize, False, -1)),
    Mutation("take_more", partial(resize, False, 1)),
    Mutation("drop_transfer", drop_transfer),
    Mutation("drop_token", drop_token),
    Mutation("drop_wait", drop_wait, keeps_result=True),
    Mutation("wait_twice", wait_twice),
    Mutation("wait_early", partial(end_early, Wait), keeps_result=True),
    Mutation("free_early", partial(end_early, Free), keeps_result=True),
    Mutation("reuse_descriptor", reuse_descriptor, keeps_result=True),
    Mutation("flood_queue", flood_queue, keeps_result=True),
    Mutation("misaddress_packet", misaddress_packet),
]


def mutate(rng: Random, design: Design) -> Mutation:
    # The sanitizer finds races, which a check does not look for.
    design.sanitize = False
    return next(each for each in rng.sample(MUTATIONS, len(MUTATIONS)) if each.apply(rng, design))
