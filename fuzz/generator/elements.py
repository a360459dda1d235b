"""Element types. The model sees only their bits."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Element:
    name: str
    bits: int

    @property
    def is_float(self) -> bool:
        return "f" in self.name

    @property
    def per_word(self) -> int:
        """The fewest elements that are whole words."""
        return max(1, 32 // self.bits)

    @property
    def exact_bits(self) -> int:
        """Of the signed integers that it holds exactly. A core's `index` may have only 32."""
        return 8 if self.is_float else self.bits


def integer(bits: int) -> Element:
    return Element(f"i{bits}", bits)


I8, I16, I32, I64 = map(integer, (8, 16, 32, 64))
BF16, F16, F32, F64 = (
    Element("bf16", 16),
    Element("f16", 16),
    Element("f32", 32),
    Element("f64", 64),
)
INDEX = Element("index", 32)

MOVED = [I8, I16, I32, I64, BF16, F16, F32, F64]  # By a DMA.
COMPUTED = [I8, I16, I32, I64, BF16, F32]  # Of a core's objects.
STORED = [*MOVED, INDEX, *map(integer, (1, 2, 4, 7, 24, 48))]  # In a core's own buffers.


def signed(value: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half
