"""Straight code, and conversions between the types that it computes with."""

from collections.abc import Iterator

from .elements import I8, I32, INDEX, Element, integer


class Code:
    def __init__(self, numbers: Iterator[int]) -> None:
        self.numbers = numbers
        self.lines: list[str] = []

    def fresh(self) -> str:
        return f"%v{next(self.numbers)}"

    def value(self, op: str) -> str:
        result = self.fresh()
        self.lines.append(f"{result} = {op}")
        return result

    def cast(self, op: str, value: str, source: Element, target: Element) -> str:
        if source == target:
            return value
        return self.value(f"arith.{op} {value} : {source.name} to {target.name}")

    def convert(self, value: str, source: Element, target: Element) -> str:
        """Keeps the value of a signed integer, or as many low bits as the target has exactly."""
        if source.is_float:
            return self.cast("fptosi", value, source, target)
        if target.is_float:
            return self.cast("sitofp", self.convert(value, source, I8), I8, target)
        if INDEX in (source, target):
            return self.cast("index_cast", value, source, target)
        return self.cast("trunci" if target.bits < source.bits else "extsi", value, source, target)

    def bits_of(self, value: str, element: Element) -> str:
        return self.cast("bitcast", value, element, integer(element.bits))

    def from_bits(self, value: str, element: Element) -> str:
        return self.cast("bitcast", value, integer(element.bits), element)

    def folded(self, value: str, element: Element) -> str:
        """An i32 that depends on every bit, as in the model."""
        low = self.convert(value, element, I32)
        if element.exact_bits <= 32:
            return low
        type = element.name
        rest = self.value(f"arith.subi {value}, {self.convert(low, I32, element)} : {type}")
        shift = self.value(f"arith.constant 32 : {type}")
        high = self.convert(self.value(f"arith.shrsi {rest}, {shift} : {type}"), element, I32)
        return self.value(f"arith.addi {low}, {high} : i32")
