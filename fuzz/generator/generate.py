"""Draws one valid device: its graph, what it leaves to the compiler, and its sequence."""

from itertools import count
from random import Random

from .draft import PACKET_IDS, Draft
from .elements import COMPUTED, I32
from .floorplan import MEM_CHANNELS, NoRoom, wires_suffice
from .graph import MEM_ROW, SHIM_ROW, Design, Fifo
from .growth import Move, grow, grow_bulk, grow_long
from .lanes import add_exchange, add_explicit_lane, add_sorter
from .liveness import is_live
from .retyping import retype
from .sequence import plan_sequence

MAX_PASSES = 256
MAX_FIFOS = 18  # With the ids of explicit flows, within 32 packet ids.


def draw_graph(rng: Random, device: str, taps: bool = False, may_be_bulk: bool = False) -> Design:
    element = I32 if taps or rng.random() < 0.65 else rng.choice(COMPUTED)
    unrolls = element == I32 and rng.random() < 0.25
    is_bulk = may_be_bulk and element.bits <= 32 and rng.random() < 0.09
    grow_large = rng.choice([grow_bulk, grow_long])
    lanes: list[Move] = [add_explicit_lane] * rng.choice([0] * 6 + [1, 2])
    # A sorter comes last, so that no lane shares its channel.
    lanes += [add_exchange] * (rng.random() < 0.08) + [add_sorter] * (rng.random() < 0.04)
    moves = rng.randint(0 if lanes else 1, 12 if may_be_bulk else 5)
    # A graph shrinks only when it often fails to fit, so that small devices get crowded.
    for attempt in count():
        design = Design(device, element, unrolls=unrolls)
        draft = Draft(rng, design)
        try:
            if is_bulk:
                grow_large(draft)
            else:
                grow(draft, max(0, moves - attempt // 3), lanes if attempt < 50 else [], taps)
        except NoRoom:
            continue
        # Initial values would let a core compute before the sequence has given it its parameter.
        if design.is_preloaded and any(core.program.parameter for core in design.cores):
            continue
        if len(design.fifos) <= MAX_FIFOS and wires_suffice(design) and is_live(design):
            break
    return design


def finish(rng: Random, designs: list[Design]) -> None:
    """Draws all that does not change the graphs of a module."""
    pins = any(end.pins_ids for each in designs for fifo in each.fifos for end in fifo.ends)
    pools = not pins and rng.random() < 0.15
    for design in designs:
        choose_settings(rng, design)
        plan_sequence(rng, design, pools)
        limit_iterations(rng, design)
        # Initial values would let it lag behind the waits, and far behind the end of a launch.
        if design.is_preloaded:
            design.shorten_pauses()
        design.writes_weights = rng.random() < 0.2 and not design.is_preloaded


def choose_settings(rng: Random, design: Design) -> None:
    if rng.random() < 0.25:
        unplace(rng, design)
    pin_channels(rng, design)
    ask_for_packets(rng, design)
    if not design.is_bulk and rng.random() < 0.4:
        retype(rng, design)
    for fifo in design.fifos:
        if rng.random() < 0.5:
            fifo.one_depth = single_depth(rng, design, fifo)
        source, target = fifo.producer.tile, fifo.consumers[0].tile
        if fifo.shares and source.col == target.col and source.is_placed and target.is_placed:
            fifo.stored_at_consumer = rng.random() < 0.2


def ask_for_packets(rng: Random, design: Design) -> None:
    taken = [end.packet for fifo in design.fifos for end in fifo.senders]
    ids = [id for id in rng.sample(range(PACKET_IDS), PACKET_IDS) if id not in taken]
    share = rng.choice([0, 0, 0, 0.2, 0.7])
    for fifo in design.fifos:
        if fifo.has_rings and not (fifo.explicit or fifo.shares):
            fifo.asks_for_packets |= rng.random() < share
            if fifo.asks_for_packets and ids and rng.random() < 0.5:
                fifo.producer.packet = ids.pop()


def unplace(rng: Random, design: Design) -> None:
    share = rng.choice([0.5, 1])
    for tile in design.tiles:
        if rng.random() < share:
            tile.hides_col, tile.hides_row = rng.choice([(True, True)] * 4 + [(False, True)])


def pin_channels(rng: Random, design: Design) -> None:
    if design.is_bulk or rng.random() < 0.75:  # A ring that spills needs particular channels.
        return
    free = {
        (tile, sends): rng.sample(range(channels), channels)
        for tile in design.tiles
        for channels in [MEM_CHANNELS if tile.row == MEM_ROW else 2]
        for sends in (False, True)
    }
    for fifo in design.fifos:
        if fifo.has_rings and not (fifo.explicit or fifo.shares) and rng.random() < 0.6:
            fifo.pins_channels = True
            for end in fifo.ends:
                if end.tile.row != SHIM_ROW:
                    end.channel = free[end.tile, end.sends].pop()


def limit_iterations(rng: Random, design: Design) -> None:
    """Some links stop after just enough passes for two launches."""
    for link in design.links:
        fifos = [end.fifo for end in link.inputs + link.outputs]
        alone = all(
            len(fifo.consumers) == 1 and fifo.has_rings and not fifo.explicit for fifo in fifos
        )
        objects = 2 * design.rounds * sum(end.fifo.volume for end in link.inputs) // sum(link.parts)
        passes = -(-objects // link.depth)
        if link.tile.row == MEM_ROW and alone and passes <= MAX_PASSES and rng.random() < 0.15:
            for fifo in fifos:
                fifo.iterations = passes


def single_depth(rng: Random, design: Design, fifo: Fifo) -> int | None:
    """One declared depth that gives every end the ring that it has, if there is one."""
    held = {
        end: port.take
        for core in design.cores
        for end, port in zip(
            core.inputs + core.outputs, core.program.inputs + core.program.outputs, strict=True
        )
    }
    ends = [end for end in fifo.ends if end.tile.row > 0]

    def fits(depth: int) -> bool:
        if (fifo.shares or fifo.initial) and depth != fifo.producer.depth:
            return False
        return all(
            end.depth == (depth if end not in held or held[end] == depth == 1 else held[end] + 1)
            for end in ends
        )

    depths = [depth for depth in range(1, 5) if fits(depth)]
    return rng.choice(depths) if depths else None
