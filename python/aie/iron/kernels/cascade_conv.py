"""MobileNet's 1 x 1 convolutions over two cores, which each have half of the input channels.

`w` has `weight_count` weights, `[O/8][I/16][8 i][8 o]`: those of the core's half, for one of `parts` of the
outputs. A call makes that part's `group` of eight channels, from pixel `start`. The first core puts its
sums on the cascade. `block_index`, 13 or 14, is part of the symbol.
"""

from __future__ import annotations

from aie.iron.kernel import ExternalFunction

from ._arguments import Array, Scalar, array, exactly, up_to
from ._library import Argument, kernel
from ._rows import GROUP, Layer, shift

_CORES = 2


def bn_conv2dk1_partial_put_i8(
    input_width: int = 7, input_channels: int = 80, weight_count: int = 19200, block_index: int = 13
) -> ExternalFunction:
    """`(in, w, width, inputs, outputs, 2, part, start, group)`: puts the first half of an `int8` row."""
    layer = Layer("bn_conv2dk1_partial_put_i8", input_width, input_channels, GROUP)
    half = _Half(layer, weight_count, _half_of(layer))
    symbol = f"bn{layer.block(block_index)}_1_conv2dk1_i8_ui8_partial_width_put_new"
    return _named("PUT_I8", symbol, half.put("int8"))


def bn_conv2dk1_partial_get_relu_i8(
    input_width: int = 7,
    input_channels: int = 80,
    output_channels: int = 960,
    weight_count: int = 19200,
    block_index: int = 13,
) -> ExternalFunction:
    """`(in, w, out, width, inputs, outputs, shift, 2, parts, part, start, group)`.

    Adds the second half of the same row, and gives what `bn_conv2dk1_relu` does.
    """
    layer = Layer("bn_conv2dk1_partial_get_relu_i8", input_width, input_channels, output_channels)
    half = _Half(layer, weight_count, _half_of(layer))
    symbol = f"bn{layer.block(block_index)}_1_conv2dk1_i8_ui8_partial_width_get_new"
    return _named("GET_RELU", symbol, half.get("int8", [layer.output("uint8")], shift()))


def bn_conv2dk1_input_split_partial_put_ui8(
    input_width: int = 7,
    input_channels: int = 480,
    weight_count: int = 19200,
    block_index: int = 13,
) -> ExternalFunction:
    """`(in, w, width, inputs, outputs, 2, part, start, group)`: puts a half row of `uint8`.

    `input_channels` counts those of the half, and `inputs` those of both.
    """
    layer = Layer("bn_conv2dk1_input_split_partial_put_ui8", input_width, input_channels, GROUP)
    symbol = f"bn{layer.block(block_index)}_1_conv2dk1_ui8_ui8_input_split_partial_width_put_new"
    return _named("PUT_UI8", symbol, _Half(layer, weight_count, layer.inputs).put("uint8"))


def bn_conv2dk1_input_split_partial_skip_get(
    input_width: int = 7,
    input_channels: int = 480,
    output_channels: int = 80,
    weight_count: int = 19200,
    block_index: int = 13,
) -> ExternalFunction:
    """`(in, w, out, skip, width, inputs, outputs, shift, skip_shift, 2, parts, part, start, group)`.

    Adds the other half row, and gives what `bn_conv2dk1_skip` does with a skip of `int8`.
    """
    name = "bn_conv2dk1_input_split_partial_skip_get"
    layer = Layer(name, input_width, input_channels, output_channels)
    half, out = _Half(layer, weight_count, layer.inputs), layer.output("int8")
    block = layer.block(block_index)
    symbol = f"bn_{block}_2_conv2dk1_ui8_i8_i8_scalar_input_split_partial_width_get_new"
    return _named("GET_SKIP", symbol, half.get("uint8", [out, out], shift(), shift("skip_shift")))


class _Half:
    """The arguments of a core that has so many of a layer's input channels."""

    def __init__(self, layer: Layer, weight_count: int, channels: int) -> None:
        count = layer.check.size("weight_count", weight_count, channels * GROUP)
        self._layer, self._weights = layer, array("int8", count)
        self._sizes = up_to("width", layer.width), exactly("inputs", _CORES * channels)
        groups = count // (channels * GROUP)
        self._place = Scalar("start", range(layer.width)), Scalar("group", range(groups))

    def put(self, dtype: str) -> list[Argument]:
        scalars = *self._sizes, Scalar("outputs"), exactly("cores", _CORES), Scalar("part")
        return [self._layer.input(dtype), self._weights, *scalars, *self._place]

    def get(self, dtype: str, results: list[Array], *shifts: Scalar) -> list[Argument]:
        layer = self._layer
        scalars = *self._sizes, up_to("outputs", layer.outputs, GROUP), *shifts
        cuts = exactly("cores", _CORES), *layer.output_parts()
        return [layer.input(dtype), self._weights, *results, *scalars, *cuts, *self._place]


def _half_of(layer: Layer) -> int:
    return layer.channels("input_channels", layer.inputs, _CORES) // _CORES


def _named(macro: str, symbol: str, arguments: list[Argument]) -> ExternalFunction:
    return kernel(symbol, "bn_conv2dk1_cascade.cc", arguments, f"{macro}={symbol}")
