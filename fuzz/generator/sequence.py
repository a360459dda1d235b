"""Plans the host's side: which elements each transfer moves, and the order of starts and waits."""

from collections import Counter
from dataclasses import replace
from random import Random

from .graph import Design, Free, HostPort, Pattern, Start, Step, Tile, Wait
from .patterns import host_pattern

SHIM_DESCRIPTORS = 16
QUEUE_DEPTH = 4


def channel_of(port: HostPort) -> tuple[Tile, bool, int]:
    return port.end.tile, port.sends, port.end.channel


def plan_sequence(rng: Random, design: Design) -> None:
    design.rounds = rng.randint(1, 4)
    sharers = Counter(channel_of(port) for port in design.ports)
    ahead = rng.choice([1, 1, 2])  # Rounds in flight.
    room = {port: QUEUE_DEPTH // sharers[channel_of(port)] for port in design.ports}
    # The placer may merge shims, and then a channel has no more than its share of descriptors.
    if "--enforce-queue-depth" in design.flags and all(tile.is_placed for tile in design.tiles):
        neighbours = Counter(port.end.tile for port in design.ports)
        room = {port: SHIM_DESCRIPTORS // neighbours[port.end.tile] for port in design.ports}
        ahead = min(4, *room.values())
        design.rounds = ahead + rng.randint(0, 1)
    if design.is_bulk:
        design.rounds, ahead, room = 1, 1, dict.fromkeys(design.ports, 1)
    design.loops = ahead == 1 and rng.random() < 0.3

    style = rng.choice([0, 0.5, 1])
    inputs = rng.randint(1, min(2, sum(port.sends for port in design.ports)))
    design.arguments = [0] * (inputs + rng.randint(1, 2))
    for port in design.ports:
        # A `dma_memcpy_nd` at a computed offset cannot name an object fifo.
        port.by_tasks = rng.random() < style or (design.loops and not port.end.fifo.explicit)
        port.argument = rng.randrange(
            *(0, inputs) if port.sends else (inputs, len(design.arguments))
        )
        # A poll for room in a queue must never wait for a transfer of the round that it is in.
        most = min(room[port] // ahead, QUEUE_DEPTH // sharers[channel_of(port)], 3)
        cut_into_pieces(rng, design, port, rng.randint(1, most))
    design.arguments = [length or design.per_word for length in design.arguments]

    descriptors = {tile: rng.sample(range(SHIM_DESCRIPTORS), 16) for tile, _, _ in sharers}
    slots = {
        port: [[descriptors[port.end.tile].pop() for _ in port.pieces] for _ in range(ahead)]
        for port in design.ports
    }
    in_flight: list[list[Start]] = []
    kept: dict[HostPort, list[Start]] = {}
    for number in range(1 if design.loops else design.rounds):
        queues = [starts_of(rng, design, p, number, slots[p][number % ahead]) for p in design.ports]
        for port, queue in zip(design.ports, queues, strict=True):
            if port in kept:
                queue[:] = [replace(start, earlier=start) for start in kept[port]]
            elif port.by_tasks and not port.pitch and all(start.token for start in queue):
                kept[port] = list(queue)
        in_flight.append(interleaved(rng, queues))
        design.steps += in_flight[-1]
        if len(in_flight) == ahead:
            design.steps += endings(rng, in_flight.pop(0))
    for starts in in_flight:
        design.steps += endings(rng, starts)


def cut_into_pieces(rng: Random, design: Design, port: HostPort, count: int) -> None:
    fifo, per_word = port.end.fifo, design.per_word
    # A transfer may end inside an object, if the next one carries on.
    places = range(0, fifo.volume, fifo.size if rng.random() < 0.7 else per_word)[1:]
    cuts = sorted(rng.sample(places, min(count - 1, len(places))))
    base = offset = design.arguments[port.argument]
    for start, end in zip([0, *cuts], [*cuts, fifo.volume], strict=True):
        offset += rng.choice([0, 0, 1, 5]) * per_word
        port.pieces.append(
            host_pattern(rng, offset, end - start, per_word, port.sends, design.is_bulk)
        )
        offset = port.pieces[-1].end
    # An input that is the same in each round lets its tasks be started again.
    port.pitch = 0 if port.sends and rng.random() < 0.25 else offset - base
    design.arguments[port.argument] = offset + port.pitch * (design.rounds - 1)


def starts_of(
    rng: Random, design: Design, port: HostPort, number: int, descriptors: list[int]
) -> list[Start]:
    chains: list[list[Pattern]] = [[piece] for piece in port.pieces]
    runs_once = all(piece.repeat == 1 and len(piece.dims) < 4 for piece in port.pieces)
    if port.by_tasks and runs_once and rng.random() < 0.4:
        chains = [list(port.pieces)]
    # A round's outputs show that its inputs have left, unless initial values stand in for some.
    must_end = not port.sends or any(fifo.initial for fifo in design.fifos)
    return [
        Start(
            port,
            number,
            chain,
            descriptor,
            token=(must_end and chain is chains[-1])
            or not (port.sends or port.by_tasks)
            or rng.random() < 0.3,
            packet=port.end.fifo.packet if port.sends else None,
        )
        for chain, descriptor in zip(chains, descriptors, strict=False)
    ]


def interleaved(rng: Random, queues: list[list[Start]]) -> list[Start]:
    turns = [queue for queue in queues for _ in queue]
    rng.shuffle(turns)
    return [queue.pop(0) for queue in turns]


def endings(rng: Random, starts: list[Start]) -> list[Step]:
    waits: list[Step] = [Wait(start) for start in starts if start.token]
    rng.shuffle(waits)
    return waits + [Free(start) for start in starts if start.port.by_tasks and not start.token]
