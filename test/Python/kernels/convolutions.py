# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s %t
"""The convolutions, against numpy. Activations are [X][C] here, and weights [..][I][O]."""

from fractions import Fraction

import numpy as np
from rig import Out, integers, on_both_npus, random

from aie.iron import kernels

WIDTH, INPUTS, OUTPUTS = 19, 32, 16
SIZES = WIDTH, INPUTS, OUTPUTS
# Widths, a shift, and the largest weight. Small ones make many ties. Only words are aligned in the
# second.
TRIALS = ((16, 10, 128, 0), (19, 2, 1, 4), (7, 0, 1, 0), (2, 9, 128, 0))


def up(x):
    return np.floor(x + 0.5)


def away(x):
    return np.sign(x) * up(np.abs(x))


even = np.rint


def srs(sums, shift, rounding, dtype):
    return np.clip(rounding(sums / 2**shift), np.iinfo(dtype).min, np.iinfo(dtype).max).astype(int)


def pixels(dtype, *shape):
    return integers(dtype, *shape).astype(int)


def weights(most, *shape):
    return np.minimum(random.integers(-most, most + 1, shape), 127)


def row(x, width=None):
    """As [C/8][X][8], followed by what fills the array of a row of that width."""
    flat = x.reshape(len(x), -1, 8).transpose(1, 0, 2).ravel()
    return flat if width is None else np.resize(flat, width * x.shape[1])


def stored(w):
    """As [O/8][I/8][taps][8][8]."""
    inputs, outputs = w.shape[-2:]
    return w.reshape(-1, inputs // 8, 8, outputs // 8, 8).transpose(3, 1, 0, 2, 4).ravel()


def taps(rows, edge, stride):
    """What each of the nine taps meets."""
    padded = np.pad(
        rows * np.array([edge != 0, 1, edge != 2])[:, None, None], [(0, 0), (1, 1), (0, 0)]
    )
    count = rows.shape[1] // stride
    return np.array([padded[y, x::stride][:count] for y, x in np.ndindex(3, 3)])


def pointwise(rig):
    for width, shift, most, skew in TRIALS:
        w, sizes = weights(most, INPUTS, OUTPUTS), (width, INPUTS, OUTPUTS)
        for kernel, source, rounding, result in (
            (kernels.conv2dk1(*SIZES), "int8", up, "uint8"),
            (kernels.conv2dk1(*SIZES, np.uint8), "uint8", up, "uint8"),
            (kernels.conv2dk1_i8(*SIZES), "int8", away, "int8"),
            (kernels.bn_conv2dk1_relu(*SIZES), "int8", even, "uint8"),
            (kernels.bn_conv2dk1_i8(*SIZES), "uint8", even, "int8"),
        ):
            x = pixels(source, width, INPUTS)
            out = Out(row(srs(x @ w, shift, rounding, result)))
            rig.call(kernel, row(x, WIDTH), stored(w), out, *sizes, shift, skew=skew)


def skips(rig):
    for width, shift, most, skew in TRIALS:
        x, w = pixels("uint8", width, INPUTS), weights(most, INPUTS, OUTPUTS)
        halves = [row(half, WIDTH) for half in np.hsplit(x, 2)]
        sizes, shifts = (width, INPUTS, OUTPUTS), (shift, shift % 3)

        def plus(skip, rounding, dtype, sums=x @ w, shifts=shifts):
            narrowed = srs(sums, shifts[0], rounding, "int8")
            return Out(row(srs(narrowed + skip, shifts[1], rounding, dtype)))

        for dtype in ("int8", "uint8"):
            skip = pixels(dtype, width, OUTPUTS)
            arrays = *halves, stored(w), plus(skip, up, "uint8"), row(skip, WIDTH)
            rig.call(kernels.conv2dk1_skip(*SIZES, dtype), *arrays, *sizes, *shifts, skew=skew)
            arrays = row(x, WIDTH), stored(w), plus(skip, even, "int8"), row(skip, WIDTH)
            rig.call(kernels.bn_conv2dk1_skip(*SIZES, dtype), *arrays, *sizes, *shifts, skew=skew)
            skip, more = pixels(dtype, width, 24), weights(most, 24, OUTPUTS)
            out = plus(srs(skip @ more, shift + 1, up, "int8"), up, "uint8")
            arrays = *halves, np.r_[stored(w), stored(more)], out, row(skip, WIDTH)
            kernel = kernels.conv2dk1_skip_init(*SIZES, dtype, 24)
            rig.call(kernel, *arrays, *sizes, 24, *shifts, shift + 1, skew=skew)


def windows(rig):
    for (width, shift, most, skew), edge in zip(TRIALS * 3, (0, 1, 2) * 4, strict=True):
        for kernel, source, rounding, stride, spare in (
            (kernels.conv2dk3(*SIZES), "int8", up, 1, 0),
            (kernels.conv2dk3(*SIZES, np.uint8, OUTPUTS + 8), "uint8", up, 1, 8),
            (kernels.bn_conv2dk3(*SIZES), "int8", even, 2, 0),
        ):
            x, w = pixels(source, 3, width, INPUTS), weights(most, 9, INPUTS, OUTPUTS + spare)
            sums = (taps(x, edge, stride) @ w[:, :, spare:]).sum(axis=0)
            arrays = (
                *(row(y, WIDTH) for y in x),
                stored(w),
                Out(row(srs(sums, shift, rounding, "uint8"))),
            )
            rig.call(kernel, *arrays, width, INPUTS, OUTPUTS, 3, 3, edge, shift, spare, skew=skew)
        x, w = pixels("uint8", 3, width, INPUTS), weights(most, 9, INPUTS)
        for kernel, stride, parts in (
            (kernels.bn_conv2dk3_dw(WIDTH, INPUTS, INPUTS), 1, 1),
            (kernels.bn_conv2dk3_dw(WIDTH, INPUTS, INPUTS, stride=2), 2, 1),
            (kernels.bn_conv2dk3_dw_out_split(WIDTH, INPUTS), 1, 2),
        ):
            result = srs((taps(x, edge, stride) * w[:, None]).sum(axis=0), shift, even, "uint8")
            outs = [Out(row(part)) for part in np.hsplit(result, parts)]
            arrays = *(row(y, WIDTH) for y in x), row(w), *outs
            rig.call(kernel, *arrays, width, 1, INPUTS, 3, 3, edge, shift, 0, skew=skew)


def short_rows(rig):
    """Arrays of less than a block, of just one, and of a pixel more."""
    for width, inputs in ((2, 8), (3, 16), (8, 8), (9, 8), (17, 8)):
        x, w = pixels("int8", 3, width, inputs), weights(128, 9, inputs, 8)
        rows, sizes = [np.resize(row(y), WIDTH * INPUTS) for y in x], (width, inputs, 8, 3, 3, 1)
        for kernel, stride, rounding in ((kernels.conv2dk3, 1, up), (kernels.bn_conv2dk3, 2, even)):
            out = Out(row(srs((taps(x, 1, stride) @ w).sum(axis=0), 9, rounding, "uint8")))
            filled = np.resize(stored(w), 9 * INPUTS * OUTPUTS)
            rig.call(kernel(*SIZES), *rows, filled, out, *sizes, 9, 0)


def squares(rig):
    for side, shift, most in ((2, 2, 1), (6, 12, 128)):
        size = side * side * 4
        x, w = pixels("uint8", 16, size), weights(most, size, OUTPUTS)
        blocks = x.reshape(2, 8, -1, 8).transpose(0, 2, 1, 3)
        out, sizes = Out(row(srs(x @ w, shift, away, "int8"))), (16 * side, 4, OUTPUTS, side)
        rig.call(kernels.conv2dk14(*sizes), blocks, stored(w), out, *sizes, shift)


def cascades(rig):
    """The second of two parts of 32 outputs, and there the second group."""
    width, count = 11, INPUTS // 2 * 16
    for start, shift, most in ((0, 2, 1), (3, 9, 128)):
        w, skip = weights(most, INPUTS, 16), pixels("int8", width, 32)
        low, high = (stored(half) for half in np.vsplit(w, 2))
        sizes, place = (width, INPUTS, 32), (1, start, 1)

        def only_that_group(result, dtype, start=start):
            before = pixels(dtype, width, 32)
            after = before.copy()
            after[start:, 24:] = result[start:]
            return Out(row(after), row(before))

        x = pixels("int8", width, INPUTS)
        out = only_that_group(srs(x @ w[:, 8:], shift, even, "uint8"), "uint8")
        put = kernels.bn_conv2dk1_partial_put_i8(width, INPUTS, count)
        get = kernels.bn_conv2dk1_partial_get_relu_i8(*sizes, count)
        rig.call(put, row(x), low, *sizes, 2, *place)
        rig.call(get, row(x), high, out, *sizes, shift, 2, 2, *place, core=1)

        x = pixels("uint8", width, INPUTS)
        sums = srs(x @ w[:, 8:], shift, even, "int8") + skip[:, 24:]
        out, halves = only_that_group(srs(sums, 1, even, "int8"), "int8"), np.hsplit(x, 2)
        put = kernels.bn_conv2dk1_input_split_partial_put_ui8(width, INPUTS // 2, count, 14)
        get = kernels.bn_conv2dk1_input_split_partial_skip_get(width, INPUTS // 2, 32, count, 14)
        rig.call(put, row(halves[0]), low, *sizes, 2, *place)
        rig.call(get, row(halves[1]), high, out, row(skip), *sizes, shift, 1, 2, 2, *place, core=1)


def mean(total, count):
    exact = Fraction(int(total), count)
    return round(int(exact) + 0.5 if int(exact * 10) % 10 == 5 else exact)


def head(rig):
    for width in (7, 10):
        x, w = pixels("int8", width, width, INPUTS), weights(128, INPUTS, 64)
        kernel = kernels.bn_conv2dk1_relu_xy_pool_padded(10, INPUTS, 80, INPUTS * 32)
        totals, state = (
            srs(x @ w, 7, even, "uint8").sum(axis=1).cumsum(axis=0),
            pixels("uint16", 80),
        )
        for y, part in np.ndindex(width, 2):
            before, channels = state.copy(), slice(32 * part, 32 * part + 32)
            state[channels] = totals[y, channels]
            if y == width - 1:
                state[channels] = [mean(total, width * width) for total in totals[y, channels]]
                state[64:] *= part == 0
            arrays = row(x[y], 10), stored(w[:, channels]), Out(state.copy(), before)
            rig.call(kernel, *arrays, width, INPUTS, 64, 80, 7, y, 2, part)
    for inputs, top, shift in ((40, 256, 9), (64, 65536, 17)):
        x, w = random.integers(0, top, 64), weights(128, 64, 32)
        out = Out(srs(x[:inputs] @ w[:inputs], shift, even, "uint8"))
        rig.call(kernels.bn_fc_relu_ui16_pad(64, 32), x, stored(w), out, 1, inputs, 64, 32, shift)


on_both_npus(pointwise, skips, windows, short_rows, squares, cascades, head)
