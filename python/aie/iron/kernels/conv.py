"""Convolutions of bytes, a row at a time.

A row is `[C/8][X][8]`, and weights are `int8` in `[O/8][I/8][ky][kx][8 i][8 o]`. Each sum is shifted
right by `shift`, rounded with ties up, and saturated, which for `uint8` is a ReLU.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import Checks, array, exactly, up_to
from ._library import Argument, kernel
from ._rows import GROUP, TAPS, Layer, shift, window


def conv2dk1(
    input_width: int = 32,
    input_channels: int = 64,
    output_channels: int = 64,
    act_dtype: Any = np.int8,
) -> ExternalFunction:
    """`(in, w, out, width, inputs, outputs, shift)`: 1 x 1, from `act_dtype` to `uint8`."""
    layer = Layer("conv2dk1", input_width, input_channels, output_channels)
    element, suffix, macro = layer.activation("act_dtype", act_dtype)
    arrays = layer.input(element), layer.weights(), layer.output("uint8")
    return kernel(f"conv2dk1_{suffix}", "conv2dk1.cc", [*arrays, *layer.sizes(), shift()], macro)


def conv2dk1_i8(
    input_width: int = 32, input_channels: int = 64, output_channels: int = 64
) -> ExternalFunction:
    """As `conv2dk1`, from `int8` to `int8`. Ties round away from zero."""
    layer = Layer("conv2dk1_i8", input_width, input_channels, output_channels)
    arrays = layer.input("int8"), layer.weights(), layer.output("int8")
    return kernel("conv2dk1_i8", "conv2dk1_i8.cc", [*arrays, *layer.sizes(), shift()])


def conv2dk3(
    input_width: int = 32,
    input_channels: int = 64,
    output_channels: int = 64,
    act_dtype: Any = np.int8,
    weight_output_channels: int | None = None,
) -> ExternalFunction:
    """`(above, row, below, w, out, width, inputs, outputs, 3, 3, edge, shift, first_channel)`.

    3 x 3 with a border of zeros, from `act_dtype` to `uint8`. `edge` is 0 for the first row, 2 for the
    last and else 1. `w` has `weight_output_channels`, and a call makes those from `first_channel`.
    """
    layer = Layer("conv2dk3", input_width, input_channels, output_channels)
    element, suffix, macro = layer.activation("act_dtype", act_dtype)
    held = layer.outputs
    if weight_output_channels is not None:
        held = layer.channels("weight_output_channels", weight_output_channels)
    if held < layer.outputs:
        raise layer.check.refuse(f"weight_output_channels must be at least {layer.outputs}")
    row = layer.input(element)
    arrays = row, row, row, array("int8", TAPS * layer.inputs * held), layer.output("uint8")
    arguments: list[Argument] = [*arrays, *layer.sizes(), *window(held - layer.outputs)]
    return kernel(f"conv2dk3_{suffix}", "conv2dk3.cc", arguments, macro)


def conv2dk1_skip(
    input_width: int = 32,
    input_channels: int = 64,
    output_channels: int = 64,
    act_dtype: Any = np.int8,
) -> ExternalFunction:
    """`(low, high, w, out, skip, width, inputs, outputs, shift, skip_shift)`: 1 x 1, plus a skip.

    `low` and `high` are `uint8`, with half of the channels each. The sum becomes an `int8`, and
    `skip`, of `act_dtype`, is added. That is shifted by `skip_shift` to `uint8`.
    """
    layer = Layer("conv2dk1_skip", input_width, input_channels, output_channels, parts=2)
    element, suffix, macro = layer.activation("act_dtype", act_dtype)
    half = layer.input("uint8")
    arrays = half, half, layer.weights(), layer.output("uint8"), layer.output(element)
    arguments = (*arrays, *layer.sizes(), shift(), shift("skip_shift"))
    return kernel(f"conv2dk1_skip_{suffix}", "conv2dk1_skip.cc", arguments, macro)


def conv2dk1_skip_init(
    input_width: int = 32,
    input_channels: int = 64,
    output_channels: int = 64,
    act_dtype: Any = np.int8,
    skip_input_channels: int | None = None,
) -> ExternalFunction:
    """`(low, high, w, out, skip, width, inputs, outputs, skip_inputs, shift, skip_shift, s)`.

    As `conv2dk1_skip`, but the skip has `skip_input_channels`, or as many as the input. It first passes
    a 1 x 1 convolution, whose weights follow the others, and is shifted by `s` to `int8`.
    """
    layer = Layer("conv2dk1_skip_init", input_width, input_channels, output_channels, parts=2)
    element, suffix, macro = layer.activation("act_dtype", act_dtype)
    skipped = layer.inputs
    if skip_input_channels is not None:
        skipped = layer.channels("skip_input_channels", skip_input_channels)
    half, weights = layer.input("uint8"), array("int8", (layer.inputs + skipped) * layer.outputs)
    arrays = half, half, weights, layer.output("uint8"), array(element, layer.width * skipped)
    shifts = shift(), shift("skip_shift"), shift("s")
    arguments = (*arrays, *layer.sizes(), up_to("skip_inputs", skipped, GROUP), *shifts)
    return kernel(f"conv2dk1_skip_init_{suffix}", "conv2dk1_skip_init.cc", arguments, macro)


def conv2dk14(
    input_width: int = 224,
    input_channels: int = 4,
    output_channels: int = 16,
    kernel_width: int = 14,
) -> ExternalFunction:
    """`(in, w, out, width, inputs, outputs, kernel_width, shift)`: squares that do not overlap.

    For P squares of K elements, `in` is `uint8` in `[P/8][K/8][8 p][8 k]`, `w` is `[O/8][K][8 o]`, and
    `out` is `int8` in `[O/8][P][8]`. Ties round away from zero.
    """
    check = Checks("conv2dk14")
    side, inputs = (
        check.size("kernel_width", kernel_width),
        check.size("input_channels", input_channels),
    )
    width = check.size("input_width", input_width, GROUP * side, f": squares go {GROUP} at a time")
    outputs = check.size("output_channels", output_channels, GROUP)
    elements = check.size("kernel_width**2 * input_channels", side * side * inputs, GROUP)
    squares = width // side
    arguments: list[Argument] = [
        array("uint8", squares * elements),
        array("int8", elements * outputs),
        array("int8", squares * outputs),
        up_to("width", width, GROUP * side),
        exactly("inputs", inputs),
        up_to("outputs", outputs, GROUP),
        exactly("kernel_width", side),
        shift(),
    ]
    return kernel("conv2dk14_i8", "conv2dk14.cc", arguments)
