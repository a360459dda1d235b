"""Adds paths whose flows, locks and DMA programs are written out."""

from .cores import attach_core
from .draft import Draft
from .floorplan import MEM_CHANNELS, MEM_DESCRIPTORS
from .graph import MEM_ROW, End, Fifo, HostPort, Link, Tile
from .programs import BLOCK, SINGLE


def add_explicit_lane(draft: Draft) -> None:
    """Host to host through a few tiles. It may multicast, or share a shim channel by id."""
    rng = draft.rng
    size = rng.choice([BLOCK, BLOCK, 4, 40, 100])
    senders = [port.end for port in draft.design.ports if port.end.packet is not None]
    if senders and draft.chance(0.7):
        fifo = draft.fifo(senders[0].tile, 2, size, draft.objects)
        fifo.producer.channel = senders[0].channel
        fifo.producer.packet = draft.packet_id()
        draft.design.ports.append(HostPort(fifo.producer, sends=True))
    else:
        fifo = draft.add_input(size)
    lane = [make_explicit(draft, fifo)]
    for _ in range(rng.randint(1, 3)):
        source = rng.choice(lane) if draft.chance(0.3) else lane[-1]
        if size == BLOCK and SINGLE in draft.programs and draft.chance(0.5):
            lane.append(make_explicit(draft, attach_core(draft, SINGLE, [source]).outputs[0].fifo))
        else:
            link = add_relay(draft, source)
            lane.append(link.outputs[0].fifo)
            if source.objects % link.depth == 0 and draft.chance(0.4):
                drive_by_task(draft, rng.choice(link.inputs + link.outputs))


def add_exchange(draft: Draft) -> None:
    """The packets of several tiles merge, and each receiver gets them all."""
    rng = draft.rng
    size, objects = rng.choice([4, BLOCK, 80]), rng.randint(1, 2)
    inputs = [draft.add_input(size, objects) for _ in range(rng.randint(2, 3))]
    links = [add_relay(draft, make_explicit(draft, fifo)) for fifo in inputs]
    merged = links[0].outputs[0].fifo
    merged.objects, merged.is_unordered = objects * len(links), True
    has_one_id = draft.chance(0.3)
    for link in links:
        [end] = link.outputs
        if end.fifo is not merged:
            draft.design.fifos.remove(end.fifo)
            end.fifo = merged
            merged.rivals.append(end)
        if has_one_id and end is not merged.producer:
            end.packet = merged.producer.packet
        elif end.packet is None:
            end.packet = draft.packet_id()
    for _ in range(rng.randint(1, 3)):
        draft.add_output(add_relay(draft, merged).outputs[0].fifo if draft.chance(0.3) else merged)


def add_sorter(draft: Draft) -> None:
    """The host's packets name the parts of a buffer that they fill."""
    rng = draft.rng
    count = rng.randint(2, 3)
    source = draft.add_input(count * rng.choice([4, BLOCK, 40]), objects=1)
    source.producer.packet = draft.packet_id()
    link = add_relay(draft, make_explicit(draft, source), depth=1)
    link.inputs[0].dims = []
    link.slots = rng.sample(descriptors_of(link.inputs[0]), count)
    link.arrival = rng.sample(link.slots, count)
    draft.add_output(link.outputs[0].fifo)


def add_relay(draft: Draft, source: Fifo, depth: int = 0) -> Link:
    tile, depth = relay_tile(draft), depth or draft.rng.randint(1, 3)
    taken = draft.consume(source, tile, depth)
    passed = make_explicit(draft, draft.fifo(tile, depth, source.size, source.objects))
    passed.is_unordered = source.is_unordered
    for end in (taken, passed.producer):
        end.channel = draft.rng.randrange(2 if tile.is_core else MEM_CHANNELS)
        draft.maybe_reorder(end, source.size)
    draft.design.links.append(Link(tile, [taken], [passed.producer], [source.size], depth))
    return draft.design.links[-1]


def relay_tile(draft: Draft) -> Tile:
    on_mem = draft.chance(0.5) and draft.design.device in ("npu1", "npu2")
    return draft.floor.whole(
        tile for tile in draft.floor.tiles if (tile.row == MEM_ROW if on_mem else tile.is_core)
    )


def descriptors_of(end: End) -> range:
    """The first few that its channel may use, which are those that the compiler likes too."""
    first = 0 if end.tile.is_core else end.channel % 2 * MEM_DESCRIPTORS
    return range(first, first + 5)


def drive_by_task(draft: Draft, end: End) -> None:
    end.task_ids = draft.rng.sample(descriptors_of(end), end.depth)
    end.pins_ids = draft.chance(0.7)
    end.dims = end.dims if len(end.dims) < 4 else []  # A task's fourth dimension is its repeats.


def make_explicit(draft: Draft, fifo: Fifo) -> Fifo:
    fifo.explicit = True
    if fifo.producer.packet is None and draft.chance(0.75):
        fifo.producer.packet = draft.packet_id()
    return fifo
