"""Grows a fifo graph from its inputs, by giving consumers to fifos until all end at the host."""

from collections.abc import Callable

from .cores import add_core, add_diamond, add_feedback
from .draft import Draft
from .floorplan import NoRoom
from .graph import SHIM_ROW
from .lanes import add_explicit_lane
from .links import add_forward, add_join, add_split, attach_link, forward

MAX_VOLUME = 1000  # Below the sizes that make the compiler split a transfer over more descriptors.
MOVES: dict[Callable[[Draft], object], int] = {
    add_core: 8,
    add_forward: 2,
    add_split: 2,
    add_join: 3,
    add_diamond: 1,
    add_feedback: 1,
    Draft.add_input: 1,
}


def grow(draft: Draft, moves: int, lanes: int) -> None:
    if moves or not lanes:
        draft.add_input()
    for move in draft.rng.choices(list(MOVES), list(MOVES.values()), k=moves):
        move(draft)
    for _ in range(lanes):
        add_explicit_lane(draft)
    for fifo in list(draft.design.fifos):
        from_host = fifo.producer.tile.row == SHIM_ROW
        if from_host and not fifo.consumers:
            draft.add_output(forward(draft, fifo))
        elif not fifo.consumers or (
            not from_host and draft.can_branch(fifo) and draft.chance(0.05)
        ):
            draft.add_output(fifo)
    if any(fifo.volume > MAX_VOLUME for fifo in draft.design.fifos):
        raise NoRoom


def grow_bulk(draft: Draft) -> None:
    """One link of large objects. Its transfers get split, and its ring may spill to a neighbour."""
    rng, design = draft.rng, draft.design
    spills = "1col" not in design.device and design.bits == 32 and draft.chance(0.1)
    size = 28_800 if spills else rng.choice([1152, 1536, 2560]) * design.per_word
    source = draft.add_input(size, 5 if spills else rng.randint(1, 3))
    parts = [size // 4, size // 4 * 3] if draft.chance(0.3) else [size]
    link = attach_link(draft, [source], parts, parts, repeat=1, depth=5 if spills else 2)
    for end in link.outputs:
        draft.add_output(end.fifo)
    design.is_bulk = True
