"""Adds paths whose flows, locks and DMA programs are written out."""

from .cores import attach_core
from .draft import Draft
from .graph import MEM_ROW, Fifo, HostPort, Link
from .programs import BLOCK, SINGLE


def add_explicit_lane(draft: Draft) -> None:
    """Host to host through a few tiles. It may multicast, or share a shim channel by id."""
    rng = draft.rng
    size = rng.choice([BLOCK, BLOCK, 4, 40, 100])
    senders = [p.end for p in draft.design.ports if p.sends and p.end.fifo.packet is not None]
    if senders and draft.chance(0.7):
        fifo = draft.fifo(senders[0].tile, 2, size, draft.objects)
        fifo.producer.channel = senders[0].channel
        fifo.packet = draft.packet_ids.pop()
        draft.design.ports.append(HostPort(fifo.producer, sends=True))
    else:
        fifo = draft.add_input(size)
    lane = [make_explicit(draft, fifo)]
    for _ in range(rng.randint(1, 3)):
        source = rng.choice(lane) if draft.chance(0.3) else lane[-1]
        if size == BLOCK and SINGLE in draft.programs and draft.chance(0.5):
            lane.append(make_explicit(draft, attach_core(draft, SINGLE, [source]).outputs[0].fifo))
            continue
        on_mem = draft.chance(0.5) and draft.design.device.endswith(("npu1", "npu2"))
        row = MEM_ROW if on_mem else rng.randint(2, 5)
        tile = draft.floor.whole(tile for tile in draft.floor.tiles if tile.row == row)
        depth = rng.randint(1, 3)
        taken = draft.consume(source, tile, depth)
        lane.append(make_explicit(draft, draft.fifo(tile, depth, size, source.objects)))
        for end in (taken, lane[-1].producer):
            end.channel = rng.randrange(6 if on_mem else 2)
            draft.maybe_reorder(end, size)
        draft.design.links.append(Link(tile, [taken], [lane[-1].producer], [size], depth))


def make_explicit(draft: Draft, fifo: Fifo) -> Fifo:
    fifo.explicit = True
    if fifo.packet is None and draft.chance(0.75):
        fifo.packet = draft.packet_ids.pop()
    return fifo
