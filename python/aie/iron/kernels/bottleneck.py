"""MobileNet's convolutions. They are laid out as those of `conv`, but ties round to even."""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.iron.kernel import ExternalFunction

from ._arguments import Scalar, array, exactly, up_to
from ._library import Argument, kernel
from ._rows import GROUP, TAPS, Layer, shift, window

# The sum of a channel's bytes over a larger image would not fit 16 bits.
_WIDEST_POOL = 16


def bn_conv2dk1_relu(
    input_width: int = 32, input_channels: int = 64, output_channels: int = 64
) -> ExternalFunction:
    """As `conv2dk1`, from `int8` to `uint8`."""
    layer = Layer("bn_conv2dk1_relu", input_width, input_channels, output_channels)
    arrays = layer.input("int8"), layer.weights(), layer.output("uint8")
    return kernel("conv2dk1_relu_i8_ui8", "bn_conv2dk1_relu.cc", [*arrays, *layer.sizes(), shift()])


def bn_conv2dk1_i8(
    input_width: int = 32, input_channels: int = 64, output_channels: int = 64
) -> ExternalFunction:
    """As `conv2dk1`, from `uint8` to `int8`."""
    layer = Layer("bn_conv2dk1_i8", input_width, input_channels, output_channels)
    arrays = layer.input("uint8"), layer.weights(), layer.output("int8")
    return kernel("conv2dk1_ui8_i8", "bn_conv2dk1_i8.cc", [*arrays, *layer.sizes(), shift()])


def bn_conv2dk1_skip(
    input_width: int = 32,
    input_channels: int = 64,
    output_channels: int = 64,
    skip_dtype: Any = np.uint8,
) -> ExternalFunction:
    """`(in, w, out, skip, width, inputs, outputs, shift, skip_shift)`.

    `bn_conv2dk1_i8` plus `skip`, shifted by `skip_shift` to `int8`.
    """
    layer = Layer("bn_conv2dk1_skip", input_width, input_channels, output_channels)
    element, suffix, macro = layer.activation("skip_dtype", skip_dtype)
    arrays = layer.input("uint8"), layer.weights(), layer.output("int8"), layer.output(element)
    arguments = (*arrays, *layer.sizes(), shift(), shift("skip_shift"))
    symbol = f"conv2dk1_skip_ui8_{suffix}_i8"
    return kernel(symbol, "bn_conv2dk1_skip.cc", arguments, macro, f"KERNEL_NAME={symbol}")


def bn_conv2dk3(
    input_width: int = 32, input_channels: int = 64, output_channels: int = 64
) -> ExternalFunction:
    """As `conv2dk3` of `int8`, with stride 2."""
    layer = Layer("bn_conv2dk3", input_width, input_channels, output_channels)
    row, weights = layer.input("int8"), array("int8", TAPS * layer.inputs * layer.outputs)
    arrays = row, row, row, weights, layer.output("uint8", 2)
    return kernel("conv2dk3_stride2_i8", "bn_conv2dk3.cc", [*arrays, *layer.sizes(), *window()])


def bn_conv2dk3_dw(
    input_width: int = 32, input_channels: int = 64, output_channels: int = 64, stride: int = 1
) -> ExternalFunction:
    """`(above, row, below, w, out, width, 1, channels, 3, 3, edge, shift, 0)`: depthwise, of `uint8`.

    `w` is `[C/8][3][3][8]`, and `stride` is 1 or 2.
    """
    layer = Layer("bn_conv2dk3_dw", input_width, input_channels, output_channels)
    step = layer.check.choice("stride", stride, 1, 2)
    layer.check.choice("output_channels", output_channels, layer.inputs)
    symbol = f"conv2dk3_dw_stride{step}_relu_ui8_ui8"
    arguments = _depthwise(layer, layer.output("uint8", step))
    return kernel(symbol, "bn_conv2dk3_dw.cc", arguments, f"STRIDE={step}", f"KERNEL_NAME={symbol}")


def bn_conv2dk3_dw_out_split(
    input_width: int = 7,
    input_channels: int = 960,
    output_split_channels: int | None = None,
    block_index: int = 13,
) -> ExternalFunction:
    """As `bn_conv2dk3_dw`, with two outputs that each get half of the channels."""
    layer = Layer("bn_conv2dk3_dw_out_split", input_width, input_channels, input_channels)
    half = layer.channels("input_channels", input_channels, parts=2) // 2
    if output_split_channels is not None:
        layer.check.choice("output_split_channels", output_split_channels, half)
    symbol = f"bn{layer.block(block_index)}_conv2dk3_ui8_out_split"
    out = array("uint8", layer.width * half)
    arguments = _depthwise(layer, out, out)
    return kernel(symbol, "bn_conv2dk3_dw_out_split.cc", arguments, f"KERNEL_NAME={symbol}")


def bn_conv2dk1_relu_xy_pool_padded(
    input_width: int = 7,
    input_channels: int = 80,
    output_channels: int = 1280,
    weight_chunk_count: int | None = None,
) -> ExternalFunction:
    """`(in, w, out, width, inputs, outputs, padded, shift, y, parts, part)`.

    `bn_conv2dk1_relu`, and each channel's mean over a square image as `uint16`. A call adds row `y` to
    `out`, for one of `parts` of the channels, whose `weight_chunk_count` weights it is given. The last
    row leaves the means, then zeros up to `padded`. A mean whose first decimal is 5 rounds to even.
    """
    layer = Layer("bn_conv2dk1_relu_xy_pool_padded", input_width, input_channels, output_channels)
    if layer.width > _WIDEST_POOL:
        raise layer.check.refuse(f"input_width must be at most {_WIDEST_POOL}, not {layer.width}")
    arrays = layer.input("int8"), _chunk(layer, weight_chunk_count), array("uint16", layer.outputs)
    scalars = up_to("padded", layer.outputs), shift(), Scalar("y", range(layer.width))
    arguments = (*arrays, *layer.sizes(), *scalars, *layer.output_parts())
    return kernel(
        "conv2dk1_xy_pool_fused_relu_large_padded_i8_ui8", "bn_conv2dk1_pool.cc", arguments
    )


def bn_fc_relu_ui16_pad(
    input_channels: int = 1280, output_channels: int = 8, weight_chunk_count: int | None = None
) -> ExternalFunction:
    """`(in, w, out, 1, inputs, padded, outputs, shift)`: a fully connected layer of `uint16`.

    `w` is `[O/8][padded][8]`, of which the first `inputs` rows count. Results saturate as `uint8`.
    """
    layer = Layer("bn_fc_relu_ui16_pad", 1, input_channels, output_channels)
    width, inputs, outputs = layer.sizes()
    arrays = layer.input("uint16"), _chunk(layer, weight_chunk_count), layer.output("uint16")
    arguments = (*arrays, width, inputs, Scalar("padded"), outputs, shift())
    return kernel("post_L2_conv2dk1_relu_i16_ui16_pad", "bn_fc.cc", arguments)


def _depthwise(layer: Layer, *outputs: Argument) -> list[Argument]:
    row, weights = layer.input("uint8"), array("int8", TAPS * layer.inputs)
    channels = up_to("channels", layer.inputs, GROUP * len(outputs))
    sizes = up_to("width", layer.width), exactly("inputs", 1), channels
    return [row, row, row, weights, *outputs, *sizes, *window()]


def _chunk(layer: Layer, count: int | None) -> Argument:
    if count is None:
        return layer.weights()
    return array("int8", layer.check.size("weight_chunk_count", count, GROUP * GROUP))
