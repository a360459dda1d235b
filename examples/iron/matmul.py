"""Multiplies two matrices on four cores, and compares the product with numpy's.

With --print it prints the design instead, for `tessera view matmul.py -- --print` and the like.
"""

import sys

import numpy as np

from aie import iron
from aie.helpers.taplib import TensorTiler2D
from aie.iron import In, ObjectFifo, Out, Program, Runtime, Worker, kernels
from aie.iron.controlflow import range_

CORES = 4
TILE = 32  # A core multiplies squares of this side.
SIZE = CORES * TILE


def matrix(rows: int, columns: int, dtype: type) -> type:
    return np.ndarray[(rows, columns), np.dtype[dtype]]


def in_blocks(rows: int, columns: int) -> list[tuple[int, int]]:
    """The sizes and strides that visit a square block by block, as the kernel holds it."""
    return [(TILE // rows, rows * TILE), (TILE // columns, columns), (rows, TILE), (columns, 1)]


@iron.jit
def matmul(a: In, b: In, c: Out):
    multiply = kernels.mm(TILE, TILE, TILE, np.int16, np.int32)
    r, s, t = multiply.mac_dims
    factor, product = matrix(TILE, TILE, np.int16), matrix(TILE, TILE, np.int32)
    offsets = [core * TILE * TILE for core in range(CORES)]

    # A mem tile gives each core its rows of A and all of B, and gathers their rows of C.
    a_in = ObjectFifo(matrix(SIZE, TILE, np.int16))
    a_rows = a_in.cons().split(
        offsets, obj_types=[factor] * CORES, dims_to_stream=[in_blocks(r, s)] * CORES
    )
    b_in = ObjectFifo(factor)
    b_all = b_in.cons().forward(dims_to_stream=in_blocks(s, t))
    c_out = ObjectFifo(matrix(SIZE, TILE, np.int32))
    c_rows = c_out.prod().join(
        offsets, obj_types=[product] * CORES, dims_from_stream=[in_blocks(r, t)] * CORES
    )

    def work(left, right, result):
        total = result.acquire(1)
        multiply.zero(total)
        for _ in range_(SIZE // TILE):
            multiply(left.acquire(1), right.acquire(1), total)
            left.release(1)
            right.release(1)
        result.release(1)

    def sequence(a, b, c, left, right, result):
        whole, across = (SIZE, SIZE), SIZE // TILE
        tiles = TensorTiler2D.group_tiler
        left.fill(a, tiles(whole, (SIZE, TILE), (1, across), pattern_repeat=across)[0])
        right.fill(b, tiles(whole, (TILE, TILE), (across, across), tile_group_col_major=True)[0])
        result.drain(c, tiles(whole, (SIZE, TILE), (1, across))[0], wait=True)

    workers = [
        Worker(work, [a_rows[core].cons(), b_all.cons(), c_rows[core].prod()])
        for core in range(CORES)
    ]
    arrays = [matrix(SIZE, SIZE, dtype) for dtype in (np.int16, np.int16, np.int32)]
    runtime = Runtime(sequence, [*arrays, a_in.prod(), b_in.prod(), c_out.cons()])
    return Program(iron.get_current_device(), runtime, workers).resolve_program()


def main() -> None:
    a, b = np.random.default_rng(0).integers(-100, 100, (2, SIZE, SIZE), np.int16)
    c = iron.zeros((SIZE, SIZE), dtype=np.int32)
    matmul(iron.tensor(a), iron.tensor(b), c)
    np.testing.assert_array_equal(c.numpy(), a.astype(np.int32) @ b)
    print(f"PASS: all {c.numel()} elements of the product are right")


if __name__ == "__main__":
    print(matmul.as_mlir()) if "--print" in sys.argv else main()
