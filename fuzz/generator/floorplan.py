"""Finds tiles for the parts of a design, within the channels, descriptors and wires of a device."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from random import Random

from .graph import MEM_ROW, SHIM_ROW, Design, Tile

COLUMNS = {"npu1": 4, "npu2": 8, "npu1_1col": 1, "npu1_2col": 2, "npu2_1col": 1, "npu2_3col": 3}
ROWS = 6
SHIM_CHANNELS = 2
MEM_CHANNELS = 6
MEM_DESCRIPTORS = 24  # Those of the even or of the odd channels, so any choice of channels fits.
SOUTH_WIRES, NORTH_WIRES, SIDE_WIRES = 4, 6, 4

Hop = tuple[int, int, int, int]  # Column, row, and the step in each.


class NoRoom(Exception):
    """The part does not fit, so the design is drawn again."""


class Floorplan:
    def __init__(self, rng: Random, device: str) -> None:
        self.rng = rng
        self.tiles = [Tile(col, row) for col in range(COLUMNS[device]) for row in range(ROWS)]
        self.owned: set[Tile] = set()
        self.inputs: Counter[Tile] = Counter()
        self.outputs: Counter[Tile] = Counter()
        self.descriptors: Counter[Tile] = Counter()

    def pick(self, tiles: Iterable[Tile]) -> Tile:
        free = [tile for tile in tiles if tile not in self.owned]
        if not free:
            raise NoRoom
        # Sharing a tile is where parts get in each other's way.
        used = [tile for tile in free if self.inputs[tile] or self.outputs[tile]]
        return self.rng.choice(used if used and self.rng.random() < 0.5 else free)

    def shim(self, sends: bool) -> tuple[Tile, int]:
        """Returns a shim, and the number of a channel that is free there."""
        taken = self.outputs if sends else self.inputs
        tile = self.pick(t for t in self.tiles if t.row == SHIM_ROW and taken[t] < SHIM_CHANNELS)
        taken[tile] += 1
        return tile, taken[tile] - 1

    def mem(self, inputs: int, outputs: int, descriptors: int) -> Tile:
        tile = self.pick(
            tile
            for tile in self.tiles
            if tile.row == MEM_ROW
            and self.inputs[tile] + inputs <= MEM_CHANNELS
            and self.outputs[tile] + outputs <= MEM_CHANNELS
            and self.descriptors[tile] + descriptors <= MEM_DESCRIPTORS
        )
        self.inputs[tile] += inputs
        self.outputs[tile] += outputs
        self.descriptors[tile] += descriptors
        return tile

    def whole(self, tiles: Iterable[Tile]) -> Tile:
        """Returns a tile that nothing else will use."""
        tile = self.pick(tile for tile in tiles if not self.inputs[tile])
        self.owned.add(tile)
        return tile

    def core(self, beside: Tile | None = None) -> Tile:
        return self.whole(t for t in self.tiles if t.is_core and (not beside or t.touches(beside)))

    def down_cascade(self, source: Tile) -> Tile:
        places = [(source.col + 1, source.row), (source.col, source.row - 1)]
        return self.whole(t for t in self.tiles if t.is_core and (t.col, t.row) in places)


def wires_suffice(design: Design) -> bool:
    """Whether a simple routing exists, in which each stream changes column within one row."""
    load: Counter[Hop] = Counter()
    for fifo in design.fifos:
        wires: set[Hop] = set()
        for sender, consumer in product(fifo.senders, fifo.consumers):
            options = (route(sender.tile, consumer.tile, row) for row in [0, 2, 3, 4, 5])
            fitting = [path for path in options if all(load[w] < capacity(w) for w in path)]
            if not fitting:
                return False
            shortest = min(fitting, key=len)
            wires.update(shortest)
        load.update(wires)
    return True


def route(source: Tile, target: Tile, crossing_row: int) -> list[Hop]:
    """The crossing row is never that of the mem tiles, which have no wires sideways."""
    col, row = source.col, source.row
    hops = []
    for to_col, to_row in [
        (col, crossing_row),
        (target.col, crossing_row),
        (target.col, target.row),
    ]:
        while (col, row) != (to_col, to_row):
            east, north = (to_col > col) - (to_col < col), (to_row > row) - (to_row < row)
            hops.append((col, row, east, north))
            col, row = col + east, row + north
    return hops


def capacity(hop: Hop) -> int:
    return {1: NORTH_WIRES, -1: SOUTH_WIRES, 0: SIDE_WIRES}[hop[3]]
