"""Draws a whole valid design: its graph, what it leaves to the compiler, its sequence and flags."""

from random import Random

from .floorplan import COLUMNS, NoRoom, wires_suffice
from .graph import Design, Fifo
from .growth import Growth
from .liveness import is_live
from .sequence import plan_sequence

FLAG_CHANCES = {
    "--packet-sw-objFifos": 0.25,
    "--enforce-queue-depth": 0.25,
    "--compact-insts": 0.3,
    "--alloc-scheme=basic-sequential": 0.1,
}
MAX_FIFOS = 18  # With the ids of explicit flows, within 32 packet ids.


def generate(rng: Random) -> Design:
    design = draw_graph(rng)
    design.flags = [flag for flag, chance in FLAG_CHANCES.items() if rng.random() < chance]
    if design.unrolls:
        design.flags.append("--dynamic-objFifos=false")
    if rng.random() < 0.25:
        unplace(rng, design)
    for fifo in design.fifos:
        if rng.random() < 0.5:
            fifo.one_depth = single_depth(rng, design, fifo)
    plan_sequence(rng, design)
    # Initial values would let a core compute before the sequence has given it its weights.
    design.writes_weights = rng.random() < 0.2 and not any(fifo.initial for fifo in design.fifos)
    design.launches = rng.choice([1, 1, 2])
    design.sanitize = not design.unrolls and rng.random() < 0.4
    design.schedule_seed = rng.randrange(1000) if rng.random() < 0.5 else None
    return design


def draw_graph(rng: Random) -> Design:
    bits = rng.choice([32, 32, 32, 32, 16, 8])
    unrolls = bits == 32 and rng.random() < 0.15
    while True:
        design = Design(rng.choice([*COLUMNS, "npu1", "npu2"]), bits, unrolls=unrolls)
        try:
            Growth(rng, design).grow()
        except NoRoom:
            continue
        if len(design.fifos) <= MAX_FIFOS and wires_suffice(design) and is_live(design):
            return design


def unplace(rng: Random, design: Design) -> None:
    share = rng.choice([0.5, 1])
    for tile in design.tiles:
        if rng.random() < share:
            tile.hides_col, tile.hides_row = rng.choice([(True, True)] * 4 + [(False, True)])
    if rng.random() < 0.15:
        design.flags += ["--placer=sa_placer", f"--sa-seed={rng.randrange(100)}"]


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
