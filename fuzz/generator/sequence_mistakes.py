"""Mistakes in a sequence. Each returns whether it found a place."""

from dataclasses import replace
from random import Random

from .graph import Design, Free, Pattern, Start, Step, Wait
from .model import host_places
from .sequence import SHIM_DESCRIPTORS

LONGEST_STEP = 1 << 20  # Of a shim's descriptor, in words.


def starts_in(design: Design) -> list[Start]:
    return [step for step in design.steps if isinstance(step, Start)]


def waits_in(design: Design) -> list[Wait]:
    return [step for step in design.steps if isinstance(step, Wait)]


def endings_of(design: Design, start: Start) -> list[Step]:
    return [step for step in design.steps if not isinstance(step, Start) and step.start is start]


def resize(sends: bool, sign: int, rng: Random, design: Design) -> bool:
    """A transfer gains or loses a word or an object."""
    start = rng.choice([start for start in starts_in(design) if start.port.sends == sends])
    port, piece = start.port, start.chain[-1]
    count = piece.count + sign * rng.choice([design.per_word, port.end.fifo.size])
    # After a packet of the wrong length, data would name a slot, and no check could decide.
    if count <= 0 or piece.slot is not None:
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
        if first.port.end.tile is second.port.end.tile and first.descriptors != second.descriptors
    ]
    if pairs:
        first, second = rng.choice(pairs)
        second.descriptors = first.descriptors
    return bool(pairs)


def flood_queue(rng: Random, design: Design) -> bool:
    """A plain transfer becomes more pieces than a queue holds."""
    options = [s for s in plain_starts(design) if s.port.sends or s.port.by_tasks]
    if not options:
        return False
    start = rng.choice(options)
    piece, extra = start.chain[0], rng.randint(5, 7)
    size = piece.count // design.per_word // (extra + 1) * design.per_word
    others = [s for s in starts_in(design) if s.port.end.tile is start.port.end.tile]
    unused = sorted(set(range(SHIM_DESCRIPTORS)) - {id for s in others for id in s.descriptors})
    if not size or len(unused) < extra:
        return False
    pieces = [
        replace(
            start,
            chain=[Pattern(piece.offset + n * size, [(size, 1)])],
            descriptors=[descriptor],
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


def plain_starts(design: Design) -> list[Start]:
    """Those of one stretch of elements, which are not started again."""
    return [
        start
        for start in starts_in(design)
        for piece in start.chain[:1]
        if len(start.chain) == len(piece.dims) == piece.repeat == 1
        and start.port.pitch
        and not piece.added
        and piece.slot is None
    ]


def crowd_descriptors(rng: Random, design: Design) -> bool:
    """A task becomes a chain that takes all, or nearly all, the descriptors of its shim."""
    count = SHIM_DESCRIPTORS - rng.randint(0, 2)
    options = [s for s in plain_starts(design) if s.port.by_tasks and not s.port.pins_ids]
    options = [s for s in options if s.chain[0].count >= count * design.per_word]
    if options:
        start = rng.choice(options)
        [piece], word = start.chain, design.per_word
        sizes = [word] * (count - 1) + [piece.count - word * (count - 1)]
        start.chain = [
            Pattern(piece.offset + n * word, [(size, 1)]) for n, size in enumerate(sizes)
        ]
    return bool(options)


def stride_view(rng: Random, design: Design) -> bool:
    """An input takes every second element, and only the type of its view says so."""
    ports = [s.port for s in plain_starts(design) if s.port.sends and s.port.skip is None]
    ports = [p for p in ports if not p.by_chains and len(p.pieces) == 1]
    if design.loops or design.element.bits != 32 or not ports:
        return False
    port = rng.choice(ports)
    [piece] = port.pieces
    piece.dims, piece.view = [(piece.count, 2)], "strided"
    design.arguments[port.argument] += piece.count
    return True


def part_halves(is_out_of_order: bool, rng: Random, design: Design) -> bool:
    """The halves of an input lie further apart than a descriptor can step, so it has to be split."""
    options = [
        (port, piece)
        for port in design.ports
        for piece in port.pieces
        if port.sends and (piece.slot is not None) == is_out_of_order
        if piece.repeat == 1 and piece.count % 2 == 0 and not (piece.added or piece.view)
    ]
    if design.element.bits != 32 or not options:
        return False
    port, piece = rng.choice(options)
    piece.dims = [(2, LONGEST_STEP + rng.randint(1, 9)), (piece.count // 2, 1)]
    last = max(host_places(design, port))
    design.arguments[port.argument] = max(design.arguments[port.argument], last + 1)
    return True


def shrink_argument(rng: Random, design: Design) -> bool:
    """The last transfer of an argument passes its end."""
    argument = rng.choice(design.ports).argument
    ports = [port for port in design.ports if port.argument == argument]
    length = max(max(host_places(design, port)) for port in ports) + 1 - design.per_word
    if length > 0:
        design.arguments[argument] = length
    return length > 0


def skip_part_of_word(rng: Random, design: Design) -> bool:
    """An offset parameter names an element that no descriptor can begin at."""
    ports = [port for port in design.ports if port.skip is not None and design.per_word > 1]
    if ports:
        port = rng.choice(ports)
        port.skip = (port.skip or 0) + 1
        for piece in port.pieces:
            piece.offset += 1
        design.arguments[port.argument] += design.per_word
    return bool(ports)
