"""Draws a whole valid design: its graph, what it leaves to the compiler, its sequence and flags."""

from itertools import count
from random import Random

from .draft import Draft
from .floorplan import COLUMNS, MEM_CHANNELS, NoRoom, wires_suffice
from .graph import MEM_ROW, SHIM_ROW, Design, Fifo
from .growth import grow, grow_bulk
from .liveness import is_live
from .sequence import plan_sequence

FLAG_CHANCES = {
    "--packet-sw-objFifos": 0.25,
    "--enforce-queue-depth": 0.25,
    "--compact-insts": 0.3,
}
BANK_BITS = 8 << 16  # Of a mem tile. A larger object gets a warning from the default scheme.
MAX_PASSES = 256
MAX_FIFOS = 18  # With the ids of explicit flows, within 32 packet ids.


def generate(rng: Random) -> Design:
    design = draw_graph(rng)
    design.flags = [flag for flag, chance in FLAG_CHANCES.items() if rng.random() < chance]
    if rng.random() < 0.1 or any(fifo.size * design.bits > BANK_BITS for fifo in design.fifos):
        design.flags.append("--alloc-scheme=basic-sequential")
    if design.unrolls:
        design.flags.append("--dynamic-objFifos=false")
    if rng.random() < 0.25:
        unplace(rng, design)
    pin_channels(rng, design)
    for fifo in design.fifos:
        if rng.random() < 0.5:
            fifo.one_depth = single_depth(rng, design, fifo)
        source, target = fifo.producer.tile, fifo.consumers[0].tile
        if fifo.shares and source.col == target.col and source.is_placed and target.is_placed:
            fifo.stored_at_consumer = rng.random() < 0.2
    plan_sequence(rng, design)
    limit_iterations(rng, design)
    # Initial values would let a core compute before the sequence has given it its weights.
    design.writes_weights = rng.random() < 0.2 and not any(fifo.initial for fifo in design.fifos)
    # Without initial values, the result does not show whether a load resets the array.
    design.reloads = rng.random() < 0.1 and not any(fifo.initial for fifo in design.fifos)
    if design.reloads and rng.random() < 0.6:
        design.flags.append("--expand-load-pdis")
    design.traces = rng.random() < 0.05 and not design.is_bulk
    design.launches = rng.choice([1, 1, 2])
    design.sanitize = not design.unrolls and rng.random() < 0.4
    design.schedule_seed = rng.randrange(1000) if rng.random() < 0.5 else None
    return design


def draw_graph(rng: Random) -> Design:
    bits = rng.choice([32, 32, 32, 32, 16, 8])
    unrolls = bits == 32 and rng.random() < 0.15
    is_bulk = rng.random() < 0.05
    device = rng.choice([*COLUMNS, "npu1", "npu2"])
    lanes = rng.choice([0] * 6 + [1, 2])
    moves = rng.randint(0 if lanes else 1, 12)
    # A graph shrinks only when it often fails to fit, so that small devices get crowded.
    for attempt in count():
        design = Design(device, bits, unrolls=unrolls)
        try:
            if is_bulk:
                grow_bulk(Draft(rng, design))
            else:
                grow(Draft(rng, design), max(0, moves - attempt // 3), lanes)
        except NoRoom:
            continue
        if len(design.fifos) <= MAX_FIFOS and wires_suffice(design) and is_live(design):
            break
    return design


def unplace(rng: Random, design: Design) -> None:
    share = rng.choice([0.5, 1])
    for tile in design.tiles:
        if rng.random() < share:
            tile.hides_col, tile.hides_row = rng.choice([(True, True)] * 4 + [(False, True)])
    if rng.random() < 0.15:
        design.flags += ["--placer=sa_placer", f"--sa-seed={rng.randrange(100)}"]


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
        if not (fifo.explicit or fifo.shares) and rng.random() < 0.6:
            fifo.pins_channels = True
            for end in [fifo.producer, *fifo.consumers]:
                if end.tile.row != SHIM_ROW:
                    end.channel = free[end.tile, end is fifo.producer].pop()


def limit_iterations(rng: Random, design: Design) -> None:
    """Some links stop after just enough passes for the two launches that a check makes."""
    for link in design.links:
        fifos = [end.fifo for end in link.inputs + link.outputs]
        alone = all(len(fifo.consumers) == 1 and not fifo.explicit for fifo in fifos)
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
    ends = [end for end in [fifo.producer, *fifo.consumers] if end.tile.row > 0]

    def fits(depth: int) -> bool:
        if (fifo.shares or fifo.initial) and depth != fifo.producer.depth:
            return False
        return all(
            end.depth == (depth if end not in held or held[end] == depth == 1 else held[end] + 1)
            for end in ends
        )

    depths = [depth for depth in range(1, 5) if fits(depth)]
    return rng.choice(depths) if depths else None
