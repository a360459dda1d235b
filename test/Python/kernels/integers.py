# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s %t
"""The kernels on integers and images, against numpy. Lengths end within a vector, and at its end."""

import numpy as np
from rig import Out, integers, normal, on_both_npus, random

from aie.iron import kernels

SIZE, LENGTHS = 200, (200, 128, 3)
ELEMENTS = ("uint8", "int16", "int32")


def wide(x):
    return x.astype(np.int64)


def saturated(x, dtype):
    return np.clip(x, np.iinfo(dtype).min, np.iinfo(dtype).max)


def movement(rig):
    for dtype in ELEMENTS:
        x = integers(dtype, SIZE)
        for n in (*LENGTHS, 0):
            rig.call(kernels.passthrough(SIZE, dtype), x, Out(x[:n]), n)
    rig.call(kernels.zero((5, 21), np.int16), Out(np.zeros(105)))
    for dtype, side, rows, columns in (
        ("uint8", 4, 8, 44),
        ("int16", 8, 8, 64),
        ("int32", 8, 16, 24),
    ):
        x = integers(dtype, rows // side, side, columns // side, side)
        rig.call(kernels.transpose(columns, rows, side, dtype), x, Out(x.transpose(0, 3, 2, 1)))


def arithmetic(rig):
    for vectorized in (True, False):
        for n in LENGTHS:
            for dtype in ("int16", "int32"):
                x, factor = integers(dtype, SIZE), integers("int32", 1)
                kernel = kernels.scale(SIZE, dtype, vectorized)
                rig.call(kernel, x, Out(wide(x[:n]) * factor), factor, n)
            x, options = integers("int32", SIZE), {"tile_size": SIZE, "vectorized": vectorized}
            rig.call(kernels.reduce_add(**options), x, Out(wide(x[:n]).sum()), n)
            # A 0 in a vector's spare lanes would win against these.
            above, below = x >> 1 & 0x3FFFFFFF | 1, x | np.int32(-(2**31))
            rig.call(kernels.reduce_min(**options), above, Out(above[:n].min()), n)
            rig.call(kernels.reduce_max(**options), below, Out(below[:n].max()), n)
            x = -np.abs(normal(SIZE))
            rig.call(kernels.reduce_max(dtype="bfloat16", **options), x, Out(x[:n].max()), n)
    for a, b in ((-3, 2), (-3, -7)):
        rig.call(kernels.compute_max(), a, b, Out(max(a, b)))
        rig.call(kernels.compute_max("bfloat16"), [a, 9], [b, 9], Out(float(max(a, b))))


def colours(rig):
    width = 1000
    for n, most in ((width, 256), (992, 4), (3, 256)):
        # With few values, channels are often equal.
        pixels = random.integers(0, most, (width, 4)) * (255 // (most - 1))
        r, g, b, _ = pixels[:n].T
        gray = (9798 * r + 19235 * g + 3736 * b + 16384) >> 15
        rig.call(kernels.rgba2gray(width), pixels, Out(gray), n)
        rig.call(kernels.gray2rgba(width), pixels[:, 0], Out(np.c_[r, r, r, np.full(n, 255)]), n)
        top, spread = pixels[:n, :3].max(axis=1), np.ptp(pixels[:n, :3], axis=1)
        lean = np.select([r == top, g == top], [g - b, b - r], r - g)
        start = np.select([r == top, g == top], [0, 170], 340)
        hue = start + np.trunc(85 * lean / np.maximum(spread, 1)).astype(int)
        rig.call(kernels.rgba2hue(width), pixels, Out((hue + 1) >> 1), n)


def lines(rig):
    for dtype in ELEMENTS:
        a, b = integers(dtype, 2, SIZE)
        for n in LENGTHS:
            rig.call(kernels.bitwise_and(SIZE, dtype), a, b, Out((a & b)[:n]), n)
            rig.call(kernels.bitwise_or(SIZE, dtype), a, b, Out((a | b)[:n]), n)
            for alpha, beta, gamma in (
                (16384, 16384, 0),
                (5000, -1234, -100),
                (-32768, 32767, 127),
            ):
                blend = saturated((alpha * wide(a) + beta * wide(b) + gamma) >> 14, dtype)
                kernel = kernels.add_weighted(SIZE, dtype)
                rig.call(kernel, a, b, Out(blend[:n]), n, alpha, beta, gamma)
        for level, most in ((int(a[7]), 200), (-1, 300), (256, -5)):
            outcomes = [(most, 0), (0, most), (level, a), (a, 0), (0, a)]
            for mode, outcome in enumerate(outcomes):
                expected = saturated(np.where(wide(a) > level, *map(np.int64, outcome)), dtype)
                rig.call(kernels.threshold(SIZE, dtype), a, Out(expected), SIZE, level, most, mode)
    for n in (*LENGTHS, 1):
        rows, weights = integers("uint8", 3, SIZE), random.integers(-1500, 2800, (3, 3))
        padded = np.pad(wide(rows[:, :n]), ((0, 0), (1, 1)), mode="edge")
        sums = sum(padded[y, x : x + n] * (weights[y, x] >> 8) for y, x in np.ndindex(3, 3))
        rig.call(kernels.filter2d(SIZE), *rows, Out(saturated(sums >> 4, "uint8")), n, weights)


on_both_npus(movement, arithmetic, colours, lines)
