"""Plans the host's side: which elements each transfer moves, and the order of starts and waits."""

from collections import Counter
from dataclasses import replace
from math import prod
from random import Random

from .graph import Design, Free, HostPort, Pattern, Start, Step, Tile, Wait
from .patterns import host_pattern, shuffled

SHIM_DESCRIPTORS = 16
QUEUE_DEPTH = 4
LENGTH_BITS = 128  # A length with a parameter comes in multiples of this.
MAX_PARAMETER_PORTS = 2  # Three devices stay within the 32 parameters of a module.


def channel_of(port: HostPort) -> tuple[Tile, bool, int]:
    return port.end.tile, port.sends, port.end.channel


def arrival_of(design: Design, port: HostPort) -> list[int]:
    """The slots that the port's packets name."""
    return [
        s for link in design.links if link.inputs[0].fifo is port.end.fifo for s in link.arrival
    ]


def plan_sequence(rng: Random, design: Design, pools: bool) -> None:
    """With `pools`, a loop may be left for the launch to count, and so no task may pin its ids."""
    sharers = Counter(channel_of(port) for port in design.ports)
    ahead, room = plan_rounds(rng, design, sharers)
    choose_styles(rng, design, ahead, pools)
    # A poll for room in a queue must never wait for a transfer of the round that it is in.
    counts = {
        port: len(arrival_of(design, port))
        or rng.randint(1, min(room[port] // ahead, QUEUE_DEPTH // sharers[channel_of(port)], 3))
        for port in design.ports
    }
    # It may, if every other transfer of the round has been started.
    long = rng.choice(design.ports)
    if ahead == 1 and design.is_placed and not (design.is_bulk or arrival_of(design, long)):
        others = sum(n for port, n in counts.items() if port.end.tile is long.end.tile)
        if rng.random() < 0.15:
            counts[long] += rng.randint(0, SHIM_DESCRIPTORS - others)
            design.fills_queues = True
    inputs = rng.randint(1, min(2, sum(port.sends for port in design.ports)))
    design.arguments = [0] * (inputs + rng.randint(1, 2))
    for port in design.ports:
        port.argument = rng.randrange(
            *(0, inputs) if port.sends else (inputs, len(design.arguments))
        )
        cut_into_pieces(rng, design, port, counts[port])
    design.arguments = [length or design.per_word for length in design.arguments]
    if not (design.is_bulk or pools):
        add_parameters_and_views(rng, design)
    order_steps(rng, design, ahead, long if design.fills_queues and ahead == 1 else None)


def plan_rounds(
    rng: Random, design: Design, sharers: Counter[tuple[Tile, bool, int]]
) -> tuple[int, dict[HostPort, int]]:
    """Returns how many rounds are in flight, and how many transfers each port may have there."""
    design.rounds = rng.randint(1, 4)
    room = {port: QUEUE_DEPTH // sharers[channel_of(port)] for port in design.ports}
    if design.is_bulk:
        design.rounds = 1
        return 1, dict.fromkeys(design.ports, 1)
    # Through a merge, one round's objects could overtake those of the round before.
    if any(fifo.rivals for fifo in design.fifos) or any(link.slots for link in design.links):
        return 1, room
    # The placer may merge shims, and then a channel has no more than its share of descriptors.
    if not design.is_placed or rng.random() < 0.75:
        return min(rng.choice([1, 1, 2]), *room.values()), room
    neighbours = Counter(port.end.tile for port in design.ports)
    room = {port: SHIM_DESCRIPTORS // neighbours[port.end.tile] for port in design.ports}
    ahead = min(4, *room.values())
    design.rounds, design.fills_queues = ahead + rng.randint(0, 1), True
    return ahead, room


def choose_styles(rng: Random, design: Design, ahead: int, pools: bool) -> None:
    design.loops = ahead == 1 and rng.random() < (0.7 if pools else 0.25)
    if design.loops and rng.random() < 0.3:
        design.empty_loop = rng.randint(0, 3)
    if not design.is_bulk and rng.random() < 0.2:
        design.scalar_seed = rng.getrandbits(32)
    design.counts_at_launch = design.loops and pools and not design.is_bulk
    design.frees_all = pools  # Only a free returns an id to a pool.
    # A pool lacks every id that a transfer of any device names.
    style = 1 if pools and design.name != "main" else rng.choice([0, 0.5, 1])
    for port in design.ports:
        port.by_tasks = (
            rng.random() < style
            or (design.loops and not port.end.fifo.explicit)
            or design.element.bits > 32
            or bool(arrival_of(design, port))
        )
        port.by_chains = port.by_tasks and not design.loops and rng.random() < 0.2
        may_pin = design.is_placed and not (pools or design.is_bulk)
        port.pins_ids = port.by_tasks and may_pin and rng.random() < 0.15


def cut_into_pieces(rng: Random, design: Design, port: HostPort, count: int) -> None:
    fifo, per_word, slots = port.end.fifo, design.per_word, arrival_of(design, port)
    # A transfer may end inside an object, if the next one carries on.
    places = range(0, fifo.volume, fifo.size if count < 4 and rng.random() < 0.7 else per_word)[1:]
    cuts = sorted(rng.sample(places, min(count - 1, len(places))))
    if slots:
        cuts = list(range(0, fifo.volume, fifo.volume // count))[1:]
    base = offset = design.arguments[port.argument]
    for start, end in zip([0, *cuts], [*cuts, fifo.volume], strict=True):
        offset += rng.choice([0, 0, 1, 5]) * per_word
        if slots:  # Each run of a descriptor is a packet.
            dims = shuffled(rng, end - start, design.element, rng.randint(1, 3), gaps=True)
            piece = Pattern(offset, dims, slot=slots.pop(0))
        else:
            piece = host_pattern(rng, design, port, offset, end - start)
        port.pieces.append(piece)
        offset = piece.end
    # An input that is the same in each round lets its tasks be started again.
    port.pitch = 0 if port.sends and rng.random() < 0.25 else offset - base
    design.arguments[port.argument] = offset + port.pitch * (design.rounds - 1)


def add_parameters_and_views(rng: Random, design: Design) -> None:
    ports = rng.sample(design.ports, MAX_PARAMETER_PORTS) if rng.random() < 0.25 else []
    for port in design.ports:
        first = port.pieces[0]
        if port in ports:
            if rng.random() < 0.6:
                port.skip = rng.randrange(0, first.offset + 1, design.per_word)
            # A `dma_memcpy_nd` cannot have a length parameter beside a computed offset.
            if port.by_tasks or not design.loops:
                first.added = rng.choice(steps_to_add(design, first) or [0])
        elif not (design.loops or port.by_chains) and rng.random() < 0.1:
            for piece in port.pieces:
                piece.view = rng.choice(["subview", "reinterpret_cast"])


def steps_to_add(design: Design, piece: Pattern) -> list[int]:
    """The counts of its outermost steps that a length parameter could stand for."""
    (size, _), *inner = piece.dims
    if piece.repeat > 1 or len(inner) > 2:
        return []
    bits = prod(size for size, _ in inner) * design.element.bits
    if inner:
        return [] if bits % LENGTH_BITS else list(range(1, size - 1))
    return [n for n in range(1, size) if not (n * bits % LENGTH_BITS or size * bits % LENGTH_BITS)]


def order_steps(rng: Random, design: Design, ahead: int, last: HostPort | None) -> None:
    shims = dict.fromkeys(port.end.tile for port in design.ports)
    descriptors = {tile: rng.sample(range(SHIM_DESCRIPTORS), SHIM_DESCRIPTORS) for tile in shims}
    if design.frees_all:  # A pool is one run of ids, so numbered transfers keep to one end.
        descriptors = {tile: list(range(SHIM_DESCRIPTORS)) for tile in shims}
    slots = {
        port: [[descriptors[port.end.tile].pop() for _ in port.pieces] for _ in range(ahead)]
        for port in sorted(design.ports, key=lambda port: port.by_tasks)
    }
    in_flight: list[list[Start]] = []
    kept: dict[HostPort, list[Start]] = {}
    for number in range(1 if design.loops else design.rounds):
        queues = {
            p: starts_of(rng, design, p, number, slots[p][number % ahead]) for p in design.ports
        }
        for port, queue in queues.items():
            if port in kept:
                queue[:] = [replace(start, earlier=start) for start in kept[port]]
            elif (
                port.by_tasks
                and not (port.pitch or design.frees_all)
                and all(s.token for s in queue)
            ):
                kept[port] = list(queue)
        later = queues.pop(last) if last else []
        in_flight.append(interleaved(rng, list(queues.values())) + later)
        design.steps += in_flight[-1]
        if len(in_flight) == ahead:
            design.steps += endings(rng, design, in_flight.pop(0))
    for starts in in_flight:
        design.steps += endings(rng, design, starts)


def starts_of(
    rng: Random, design: Design, port: HostPort, number: int, descriptors: list[int]
) -> list[Start]:
    chains = [([piece], [id]) for piece, id in zip(port.pieces, descriptors, strict=True)]
    runs_once = all(piece.repeat == 1 and len(piece.dims) < 4 for piece in port.pieces)
    if port.by_tasks and runs_once and rng.random() < 0.4:
        chains = [(list(port.pieces), descriptors)]
    # A round's outputs show that its inputs have left, unless initial values stand in for some.
    must_end = not port.sends or design.is_preloaded
    # An object fifo gives its header to the transfers that have none.
    has_header = port.sends and (port.end.fifo.explicit or rng.random() < 0.5)
    return [
        Start(
            port,
            number,
            chain,
            ids,
            token=(must_end and chain is chains[-1][0])
            or not (port.sends or port.by_tasks)
            or rng.random() < 0.3,
            packet=port.end.packet if has_header else None,
        )
        for chain, ids in chains
    ]


def interleaved(rng: Random, queues: list[list[Start]]) -> list[Start]:
    turns = [queue for queue in queues for _ in queue]
    rng.shuffle(turns)
    return [queue.pop(0) for queue in turns]


def endings(rng: Random, design: Design, starts: list[Start]) -> list[Step]:
    waits: list[Step] = [Wait(start) for start in starts if start.token]
    rng.shuffle(waits)
    freed = [start for start in starts if design.frees_all or not start.token]
    return waits + [Free(start) for start in freed if start.port.by_tasks]
