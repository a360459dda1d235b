"""Ops as text, in MLIR's generic form."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from aie.ir._attributes import ArrayAttr, Attribute, FlatSymbolRefAttr, StringAttr, as_attribute
from aie.ir._text import identifier

if TYPE_CHECKING:
    from aie.ir._operation import Block, Operation, Region
    from aie.ir._value import Value


def generic_form(
    op: Operation, with_locations: bool, aliases: Mapping[str, str] | None = None
) -> str:
    """`aliases` gives symbols other spellings, where they are defined and where they are used."""
    printer = _Printer(with_locations, aliases or {})
    printer.operation(op, "")
    return "".join(printer.pieces)


class _Printer:
    def __init__(self, with_locations: bool, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases
        self.pieces: list[str] = []
        self._with_locations = with_locations
        self._numbers: dict[int, int] = {}

    def operation(self, op: Operation, indent: str) -> None:
        write = self.pieces.append
        results = f"{self._values(op.results)} = " if op.results else ""
        write(f'{indent}{results}"{op.name}"({self._values(op.operands)})')
        if op.successors:
            write(f"[{', '.join(map(self._label, op.successors))}]")
        for position, region in enumerate(op.regions):
            write(", " if position else " (")
            self._region(region, indent)
        if op.regions:
            write(")")
        if op.attributes:
            entries = [
                f"{identifier(name)} = {self._spelt(name, as_attribute(attribute)).text}"
                for name, attribute in op.attributes.items()
            ]
            write(f" {{{', '.join(entries)}}}")
        write(f" : ({_types(op.operands)}) -> ({_types(op.results)}){self._location(op)}\n")

    def _spelt(self, name: str, attribute: Attribute) -> Attribute:
        if not self._aliases:
            return attribute
        if isinstance(attribute, ArrayAttr):
            return ArrayAttr(self._spelt(name, entry) for entry in attribute)
        if isinstance(attribute, FlatSymbolRefAttr):
            return FlatSymbolRefAttr(self._aliases.get(attribute.value, attribute.value))
        if name == "sym_name" and isinstance(attribute, StringAttr):
            return StringAttr.get(self._aliases.get(attribute.value, attribute.value))
        return attribute

    def _region(self, region: Region, indent: str) -> None:
        self.pieces.append("{\n")
        for block in region.blocks:
            location = self._location(region.owner)
            arguments = [f"{self._values([a])}: {a.type}{location}" for a in block.arguments]
            self.pieces.append(f"{indent}{self._label(block)}({', '.join(arguments)}):\n")
            for op in block.operations:
                self.operation(op, indent + "  ")
        self.pieces.append(indent + "}")

    def _values(self, values: list[Value]) -> str:
        return ", ".join([f"%{self._number(value)}" for value in values])

    def _label(self, block: Block) -> str:
        return f"^bb{self._number(block)}"

    def _number(self, thing: object) -> int:
        return self._numbers.setdefault(id(thing), len(self._numbers))

    def _location(self, op: Operation) -> str:
        return f" {op.location.text}" if self._with_locations else ""


def _types(values: list[Value]) -> str:
    return ", ".join([value.type.text for value in values])
