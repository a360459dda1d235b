"""Counts the pixels of each brightness above a level, on a core that is written in Python."""

import numpy as np

from aie import iron
from aie.iron import Buffer, DispatchTime, In, ObjectFifo, Out, Program, Runtime, Worker
from aie.iron.controlflow import if_, range_

WIDTH, HEIGHT, SHADES = 64, 48, 256
Image = np.ndarray[(HEIGHT, WIDTH), np.dtype[np.uint8]]
Row = np.ndarray[(WIDTH,), np.dtype[np.uint8]]
Counts = np.ndarray[(SHADES,), np.dtype[np.int32]]


@iron.jit
def histogram(image: In, counts: Out, *, level: DispatchTime[np.int32]):
    rows, totals = ObjectFifo(Row), ObjectFifo(Counts, depth=1)
    settings = Buffer(np.ndarray[(1,), np.dtype[np.int32]], use_write_rtp=True)

    def count(rows, totals, settings):
        total = totals.acquire(1)
        total[:] = 0
        for _ in range_(HEIGHT):
            row = rows.acquire(1)
            for x in range_(WIDTH):
                with if_(row[x] > settings[0]):
                    total[row[x]] += 1
            rows.release(1)
        totals.release(1)

    def sequence(image, counts, level, rows, totals):
        settings[0] = level  # Ahead of the data, so no row is judged by the last launch's level.
        rows.fill(image)
        totals.drain(counts, wait=True)

    counter = Worker(count, [rows.cons(), totals.prod(), settings])
    runtime = Runtime(sequence, [Image, Counts, level, rows.prod(), totals.cons()])
    return Program(iron.get_current_device(), runtime, [counter]).resolve_program()


def main() -> None:
    pixels = np.random.default_rng(0).integers(0, SHADES, (HEIGHT, WIDTH), np.uint8)
    counts = iron.zeros(SHADES, dtype=np.int32)
    for level in (100, 200):
        histogram(iron.tensor(pixels), counts, level=level)
        expected = np.bincount(pixels[pixels > level], minlength=SHADES)
        np.testing.assert_array_equal(counts.numpy(), expected)
        print(f"PASS: {expected.sum()} pixels are brighter than {level}")


if __name__ == "__main__":
    main()
