"""Grows a fifo graph from its inputs, by giving consumers to fifos until all end at the host."""

from collections.abc import Callable
from functools import partial

from .cores import (
    add_cascade,
    add_core,
    add_diamond,
    add_feedback,
    add_one_of,
    add_streamers,
    add_tap,
    attach_core,
)
from .draft import Draft
from .floorplan import NoRoom
from .graph import MEM_ROW, SHIM_ROW
from .links import add_forward, add_gather, add_join, add_split, attach_link, forward
from .programs import BLOCK, LOOPS, MAP, PARAMETER_READERS, PAUSER, TABLES

MAX_VOLUME = 1000  # Below the sizes that make the compiler split a transfer over more descriptors.
Move = Callable[[Draft], object]
MOVES: dict[Move, float] = {
    add_core: 8,
    partial(add_one_of, TABLES): 2,
    partial(add_one_of, LOOPS): 2,
    partial(add_one_of, PARAMETER_READERS): 0.7,
    partial(add_one_of, [PAUSER]): 1.5,
    add_streamers: 0.7,
    add_cascade: 0.7,
    add_forward: 4,
    add_gather: 0.3,
    add_split: 2,
    add_join: 3,
    add_diamond: 1,
    add_feedback: 1,
    Draft.add_input: 1,
}


def grow(draft: Draft, moves: int, lanes: list[Move], taps: bool) -> None:
    if taps:
        add_tap(draft)
    elif moves or not lanes:
        draft.add_input()
    for move in draft.rng.choices(list(MOVES), list(MOVES.values()), k=moves):
        move(draft)
    for add_lane in lanes:
        add_lane(draft)
    for fifo in list(draft.design.fifos):
        from_host = fifo.producer.tile.row == SHIM_ROW
        if from_host and not fifo.consumers:
            draft.add_output(forward(draft, fifo))
        elif not fifo.consumers or (
            not from_host and draft.can_branch(fifo) and draft.chance(0.05)
        ):
            draft.add_output(fifo)
    words = -(-draft.design.element.bits // 32)
    if any(fifo.volume * words > MAX_VOLUME for fifo in draft.design.fifos):
        raise NoRoom


def grow_long(draft: Draft) -> None:
    """A short path for a great many objects, so that tasks run long and a check has to skip."""
    rng = draft.rng
    draft.objects = rng.choice([192, 256, 768, 1536])
    fifo = draft.add_input(BLOCK)
    for _ in range(rng.randint(1, 3)):
        is_linked = fifo.producer.tile.row == MEM_ROW
        if is_linked or draft.chance(0.6):
            fifo = attach_core(draft, MAP, [fifo]).outputs[0].fifo
        else:
            fifo = attach_link(draft, [fifo], [BLOCK], [BLOCK], repeat=1, depth=2).outputs[0].fifo
    draft.add_output(fifo)
    draft.design.is_bulk = draft.design.is_long = True


def grow_bulk(draft: Draft) -> None:
    """One link of large objects. Its transfers get split, and its ring may spill to a neighbour."""
    rng, design = draft.rng, draft.design
    spills = "1col" not in design.device and design.element.bits == 32 and draft.chance(0.1)
    size = 28_800 if spills else rng.choice([1152, 1536, 2560]) * design.per_word
    source = draft.add_input(size, 5 if spills else rng.randint(1, 3))
    parts = [size // 4, size // 4 * 3] if draft.chance(0.3) else [size]
    link = attach_link(draft, [source], parts, parts, repeat=1, depth=5 if spills else 2)
    for end in link.outputs:
        draft.add_output(end.fifo)
    design.is_bulk = True
