"""What the convolutions share: the sizes of a row, and the scalars that repeat them in a call."""

from __future__ import annotations

from typing import Any

from ._arguments import Array, Checks, Scalar, array, exactly, up_to

GROUP = 8
"""The channels that lie together in a row."""

TAPS = 9

_SIGNS = {"int8": "i8", "uint8": "ui8"}


class Layer:
    """The checked sizes of a convolution of one row."""

    def __init__(self, name: str, width: int, inputs: int, outputs: int, parts: int = 1) -> None:
        self.check = Checks(name)
        self.width = self.check.size("input_width", width)
        self.inputs = self.channels("input_channels", inputs, parts)
        self.outputs = self.channels("output_channels", outputs)
        self._parts = parts

    def channels(self, keyword: str, count: int, parts: int = 1) -> int:
        """Checks channels that come in so many equal parts."""
        return self.check.size(keyword, count, parts * GROUP, f": rows hold groups of {GROUP}")

    def activation(self, keyword: str, dtype: Any) -> tuple[str, str, str]:
        """A type of byte, its name in a symbol, and the macro that chooses it."""
        element = self.check.dtype(keyword, dtype, *_SIGNS)
        return element, _SIGNS[element], f"{element.upper()}_ACT"

    def input(self, dtype: str) -> Array:
        """One part of the input."""
        return array(dtype, self.width * self.inputs // self._parts)

    def output(self, dtype: str, stride: int = 1) -> Array:
        if self.width < stride:
            raise self.check.refuse(f"input_width must be at least the stride, {stride}")
        return array(dtype, self.width // stride * self.outputs)

    def weights(self) -> Array:
        """Those of a 1 x 1 convolution."""
        return array("int8", self.inputs * self.outputs)

    def sizes(self) -> tuple[Scalar, Scalar, Scalar]:
        return (
            up_to("width", self.width),
            up_to("inputs", self.inputs, self._parts * GROUP),
            up_to("outputs", self.outputs, GROUP),
        )

    def output_parts(self) -> tuple[Scalar, Scalar]:
        """Into how many parts the outputs' weights are cut, and which of them a call has."""
        groups = self.outputs // GROUP
        return up_to("parts", groups), Scalar("part", range(groups))

    def block(self, block_index: int) -> int:
        """One of the two blocks of MobileNet whose number is in a symbol."""
        return self.check.choice("block_index", block_index, 13, 14)


def shift(name: str = "shift") -> Scalar:
    return Scalar(name, range(32))


def window(spare_channels: int = 0) -> tuple[Scalar, ...]:
    """The last arguments of a 3 x 3 convolution, whose weights hold so many more outputs."""
    return (
        exactly("kernel_width", 3),
        exactly("kernel_height", 3),
        Scalar("edge", range(3)),
        shift(),
        Scalar("first_channel", range(0, spare_channels + 1, GROUP)),
    )
