"""Traces a core that pauses between two events, and holds the times of its events against two others.

One is the simulator's own timeline, which passes through no trace unit. The other is a capture that
is written here, since a trace unit and a decoder that share a mistake would agree.
"""

import json
from pathlib import Path
from random import Random

from .floorplan import COLUMNS, SHIM_CHANNELS
from .graph import Core, Design, Tile
from .spelling import name_of, region

EVENTS = ["INSTR_EVENT_0", "INSTR_EVENT_1"]  # By slot.
SEQUENCE_LINES = [
    "aie.trace.host_config {buffer_size = 8192 : i32}",
    "aie.trace.start_config @probe",
]
SYNC_CYCLES = 1 << 18
# Of a frame for one slot: its bytes, the bits of its delay, and its code.
SINGLE_FRAMES = [(1, 4, 0), (2, 10, 0x8000), (3, 18, 0xA00000)]
START, SYNC, FILLER = b"\xf0" + bytes(7), b"\xff", b"\xfe"
WORD_BYTES, PAYLOAD_WORDS = 4, 7

Events = list[tuple[int, int]]  # The cycle and the slot of each.


def choose_probe(rng: Random, design: Design) -> Core | None:
    cores = [core for core in design.cores if core.program.pauses and core.tile.is_placed]
    # Trace takes a channel and a descriptor of a shim, and starts only with the sequence.
    channels = SHIM_CHANNELS * COLUMNS[design.device] - sum(not p.sends for p in design.ports)
    has_room = channels > 0 and not (design.is_bulk or design.fills_queues or design.frees_all)
    return rng.choice(cores) if cores and has_room and not design.is_preloaded else None


def declaration(core: Core) -> list[str]:
    lines = [f'aie.trace.event<"{name}">' for name in EVENTS]
    lines += ["aie.trace.start broadcast = 15", "aie.trace.stop broadcast = 14"]
    return region(f"aie.trace @probe(%{name_of(core.tile)})", lines)


def events_in(timeline: Path, tile: Tile) -> Events:
    records = json.loads(timeline.read_text())
    records = records["traceEvents"] if isinstance(records, dict) else records
    units = {
        record["pid"]
        for record in records
        if record["name"] == "process_name"
        and f"({tile.col}, {tile.row})" in record["args"]["name"]
    }
    return sorted(
        (record["ts"], EVENTS.index(record["name"]))
        for record in records
        if record["ph"] == "B" and record["pid"] in units and record["name"] in EVENTS
    )


def from_first(events: Events) -> Events:
    """Each unit counts from its own start."""
    return [(cycle - events[0][0], slot) for cycle, slot in events]


def draw_events(rng: Random) -> Events:
    """Their gaps lie around the limit of each kind of frame."""
    events, cycle = [], 0
    for _ in range(rng.randint(1, 12)):
        limit = rng.choice([1 << 4, 1 << 10, SYNC_CYCLES, SYNC_CYCLES * rng.randint(2, 9)])
        cycle += rng.choice([limit, limit + 1, rng.randint(2, limit)])
        events.append((cycle, rng.randrange(len(EVENTS))))
    return events


def capture_of(events: Events, tile: Tile) -> str:
    """As a device writes it. A frame takes one cycle, besides its delay."""
    frames, now = [], 0
    for cycle, slot in events:
        syncs, delay = divmod(cycle - now - 1, SYNC_CYCLES)
        size, bits, code = next(each for each in SINGLE_FRAMES if delay < 1 << each[1])
        frames += [SYNC] * syncs + [(code | slot << bits | delay).to_bytes(size, "big")]
        now = cycle
    data = START
    for frame in frames:
        room = -len(data) % WORD_BYTES
        data += FILLER * (room if len(frame) > room else 0) + frame
    data += FILLER * (-len(data) % (WORD_BYTES * PAYLOAD_WORDS))
    header = tile.col << 21 | tile.row << 16 | 1
    header |= (header.bit_count() + 1) % 2 << 31
    lines = []
    for at in range(0, len(data), WORD_BYTES):
        lines += [f"{header:08x}"] * (at % (WORD_BYTES * PAYLOAD_WORDS) == 0)
        lines.append(data[at : at + WORD_BYTES].hex())
    return "\n".join(lines) + "\n"
