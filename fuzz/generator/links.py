"""Adds links to a graph: forwards, padding, splits and joins."""

from itertools import pairwise

from .draft import CORE_WRAP, Draft
from .elements import I32
from .floorplan import NoRoom
from .graph import End, Fifo, Link
from .patterns import divisors, shuffled
from .programs import BLOCK

MAX_PARTS = 6


def attach_link(
    draft: Draft,
    sources: list[Fifo],
    parts: list[int],
    sizes: list[int],
    repeat: int,
    depth: int = 0,
) -> Link:
    """`sizes` are those of the outputs' objects."""
    depth = depth or draft.rng.randint(1, 3 if len(parts) * repeat < 4 else 2)
    descriptors = depth * len(parts) * (1 + repeat)
    if len(parts) == 1 and sizes[0] <= parts[0] <= CORE_WRAP and draft.chance(0.15):
        tile = draft.floor.core()
    else:
        tile = draft.floor.mem(len(sources), len(sizes), descriptors)
    inputs = [End(fifo, tile, depth) for fifo in sources]
    for end in inputs:
        if any(other.tile is tile for other in end.fifo.consumers):
            raise NoRoom
        # A split or a join is on the first consumer's tile.
        end.fifo.consumers.insert(0 if len(parts) > 1 else len(end.fifo.consumers), end)
    objects = sources[0].volume // (parts[0] if len(sources) > 1 else sum(parts))
    outputs = []
    for size, share in zip(sizes, parts if len(sizes) > 1 else [sum(parts)], strict=True):
        fifo = draft.fifo(tile, depth, size, objects * repeat * max(1, share // size))
        fifo.repeat = repeat
        outputs.append(fifo.producer)
    for ends in (inputs, outputs):
        for number, end in enumerate(ends):
            end.fifo.linked = True
            # A layout covers an object of its fifo, or a part of one.
            if len(ends) == len(parts) and parts[number] == end.fifo.size:
                draft.maybe_reorder(end, parts[number])
            elif len(ends) == len(parts) and parts[number] % end.fifo.size == 0:
                draft.maybe_reorder(end, end.fifo.size, spare=1)
            elif len(ends) < len(parts) and len(set(parts)) == 1:
                draft.maybe_reorder(end, parts[0])
    draft.design.links.append(Link(tile, inputs, outputs, parts, depth))
    return draft.design.links[-1]


def some_repeat(draft: Draft) -> int:
    return draft.rng.choice([2, 3]) if draft.chance(0.2) else 1


def add_forward(draft: Draft) -> None:
    # A broadcast may feed one link on each of its consumers' tiles.
    taken = [end.fifo for link in draft.design.links for end in link.inputs]
    again = [fifo for fifo in taken if draft.can_branch(fifo) and draft.chance(0.2)]
    for source in (again + draft.offers(for_link=True))[:1]:
        forward(draft, source)


def forward(draft: Draft, source: Fifo) -> Fifo:
    if draft.chance(0.25):
        return pad(draft, source)
    sizes = [source.size * n for n in divisors(source.objects)[:3]]
    sizes += [n for n in divisors(source.size) if n % 4 == 0]
    size = draft.rng.choice([n for n in sizes if n in (BLOCK, 2 * BLOCK)] * 4 + sizes)
    repeat = some_repeat(draft) if size >= source.size else 1
    return attach_link(draft, [source], [max(size, source.size)], [size], repeat).outputs[0].fifo


def pad(draft: Draft, source: Fifo) -> Fifo:
    rng, per_word = draft.rng, draft.design.per_word
    dims = shuffled(rng, source.size, draft.design.element, rng.randint(1, 3))
    padding = [(rng.randint(0, 1), rng.randint(0, 1)) for _ in dims[1:]]
    padding.append((rng.randint(0, 2) * per_word, rng.randint(1, 2) * per_word))
    size = 1
    for (count, _), (before, after) in zip(dims, padding, strict=True):
        size *= before + count + after
    end = attach_link(draft, [source], [source.size], [size], some_repeat(draft)).outputs[0]
    end.dims, end.fifo.padding = dims, padding
    if draft.design.device.startswith("npu2") and draft.design.element == I32 and draft.chance(0.3):
        end.fifo.pad_value = rng.randint(1, 999)
    return end.fifo


def add_split(draft: Draft) -> None:
    for source in draft.offers(for_link=True):
        unit = BLOCK if source.size % BLOCK == 0 and draft.chance(0.85) else 4
        if source.size < 2 * unit or source.size % unit:
            continue
        places = range(unit, source.size, unit)
        cuts = sorted(draft.rng.sample(places, draft.rng.randint(1, min(3, len(places)))))
        parts = [end - start for start, end in pairwise([0, *cuts, source.size])]
        repeat = some_repeat(draft)
        # A part may leave as several objects.
        smaller = repeat == 1 and draft.chance(0.3)
        attach_link(draft, [source], parts, [unit] * len(parts) if smaller else parts, repeat)
        return
    if draft.chance(0.5):
        draft.add_input(BLOCK * draft.rng.randint(2, 4))
        add_split(draft)


def add_join(draft: Draft) -> None:
    offers = draft.offers(for_link=True)
    for first in offers:
        sources = [fifo for fifo in offers if fifo.objects % first.objects == 0][:MAX_PARTS]
        if len(sources) > 1:
            parts = [fifo.volume // first.objects for fifo in sources]
            attach_link(draft, sources, parts, [sum(parts)], some_repeat(draft))
            return


def add_gather(draft: Draft) -> None:
    """A join of as many fifos as a mem tile takes, all in packets, so that they share arbiters."""
    if draft.design.device not in ("npu1", "npu2"):
        return
    count, objects = draft.rng.randint(MAX_PARTS - 1, MAX_PARTS), draft.rng.randint(2, 3)
    sources = [draft.add_input(draft.rng.choice([BLOCK, 2 * BLOCK]), objects) for _ in range(count)]
    parts = [fifo.size for fifo in sources]
    link = attach_link(draft, sources, parts, [sum(parts)], repeat=1)
    for end in link.inputs + link.outputs:
        end.fifo.asks_for_packets = True
