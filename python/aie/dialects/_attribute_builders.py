"""Plain Python values as the attributes that ODS names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

from aie.dialects._keyword import Keyword
from aie.ir import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DenseElementsAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DesignError,
    DesignTypeError,
    FlatSymbolRefAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    TypeAttr,
    UnitAttr,
    Value,
)
from aie.ir._text import quoted
from aie.ir._types import I32, I64, as_entries, as_integer, describe

Builder = Callable[[Any], "Attribute | None"]


def symbol_name(given: Any) -> str:
    """The name of a fifo, a buffer or a function, given as itself or by name."""
    if isinstance(given, str):
        return given
    if isinstance(given, FlatSymbolRefAttr):
        return given.value
    if isinstance(given, Value):
        return symbol_name(given.owner)
    if isinstance(given, Operation):
        name = given.attributes.get("sym_name")
        if isinstance(name, StringAttr):
            return name.value
        raise DesignError(f"the '{given.name}' of {given.location} needs a name to be used here")
    if getattr(given, "op", None) is None:
        raise DesignTypeError(f"a name, or a thing that has one, is needed, not {describe(given)}")
    return symbol_name(given.op)


def as_list(given: Any) -> list[Any]:
    """The entries of a list or the like, or else a list of `given` alone."""
    is_one = isinstance(given, (str, dict, Value)) or hasattr(given, "op")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)


def member_of(enum: type[Keyword], given: Any) -> Keyword:
    """A member, given as itself, by name or by number."""
    for member in enum:
        if given.lower() == member.name.lower() if isinstance(given, str) else given == member:
            if not isinstance(given, Enum) or given is member:
                return member
    names = ", ".join(member.name for member in enum)
    raise DesignError(f"{describe(given)} is no {enum.__name__}; that has {names}")


def enum_builder(enum: type[Keyword]) -> Builder:
    return lambda given: IntegerAttr.get(
        I32, given if isinstance(given, enum) else member_of(enum, given)
    )


def _integer(width: int, is_unsigned: bool = False) -> Builder:
    type = IntegerType(width, is_unsigned)
    return lambda given: IntegerAttr.get(type, given)


def _string(given: Any) -> Attribute:
    if not isinstance(given, str):
        raise DesignTypeError(f"a string is needed, not {describe(given)}")
    return StringAttr.get(given)


def _symbol(given: Any) -> Attribute:
    return FlatSymbolRefAttr(symbol_name(given))


def _array_of(element: Builder) -> Builder:
    return lambda given: ArrayAttr(map(element, as_list(given)))


def _fields(given: Any, *keys: str) -> str:
    """`<size = 4, stride = 1>` for `(4, 1)`."""
    numbers = as_list(given)
    if len(numbers) != len(keys):
        raise DesignError(f"a tuple ({', '.join(keys)}) is needed, not {describe(given)}")
    pairs = (f"{key} = {as_integer(n, key)}" for key, n in zip(keys, numbers, strict=True))
    return f"<{', '.join(pairs)}>"


def _record(mnemonic: str, *keys: str) -> Builder:
    return lambda given: Attribute.parse(f"#aie.{mnemonic}{_fields(given, *keys)}")


def _pairs(given: Any, *keys: str) -> str:
    entries = getattr(given, "transformation_dims", given)  # A tap stands for its own.
    pairs = [as_list(pair) for pair in as_entries(entries, "it")]
    if any(isinstance(number, int) and number < 0 for pair in pairs for number in pair):
        raise DesignError(f"{describe(given)} holds a negative number")
    return f"[{', '.join(_fields(pair, *keys) for pair in pairs)}]"


def _list_of_pairs(mnemonic: str, *keys: str) -> Builder:
    def build(given: Any) -> Attribute | None:
        text = _pairs(given, *keys)
        return None if text == "[]" else Attribute.parse(f"#aie<{mnemonic}{text}>")

    return build


def _dimensions_of_each(given: Any) -> Attribute | None:
    each = [_pairs(() if d is None else d, "size", "stride") for d in as_entries(given, "it")]
    if all(text == "[]" for text in each):
        return None
    return Attribute.parse(f"#aie<bd_dim_layout_array_array[{', '.join(each)}]>")


def _iteration(given: Any) -> Attribute | None:
    numbers = [given.size, given.stride, given.current] if hasattr(given, "current") else given
    keys = ("size", "stride", "current")
    return _record("bd_iteration", *keys[: max(len(numbers), 2)])(numbers)


def _event(given: Any) -> Attribute:
    name = given.name if isinstance(given, Enum) else given
    if not isinstance(name, str):
        raise DesignTypeError(f"an event or its name is needed, not {describe(given)}")
    return Attribute.parse(f"#aie.trace_event<{quoted(name)}>")


def _transport(given: Any) -> Attribute:
    return Attribute.parse(f"#aie.transport<{given}>")


def _any(given: Any) -> Attribute:
    """A fifo's depths, or the value of a trace register."""
    if isinstance(given, Enum):
        return _event(given)
    if isinstance(given, str):
        return StringAttr.get(given)
    return (
        ArrayAttr(map(_any, given)) if isinstance(given, Iterable) else IntegerAttr.get(I32, given)
    )


#: By the name of the attribute's record. A builder gives None where the op is to have no attribute.
BUILDERS: dict[str, Builder] = {
    **{f"I{width}Attr": _integer(width) for width in (8, 16, 32, 64)},
    **{f"UI{width}Attr": _integer(width, is_unsigned=True) for width in (8, 32, 64)},
    "APIntAttr": _integer(64),
    "AnyAttr": _any,
    "ArrayAttr": ArrayAttr,
    "BdDimLayoutArrayArrayAttr": _dimensions_of_each,
    "BdDimLayoutArrayAttr": _list_of_pairs("bd_dim_layout_array", "size", "stride"),
    "BdIterationAttr": _iteration,
    "BdPadLayoutArrayAttr": _list_of_pairs(
        "bd_pad_layout_array", "const_pad_before", "const_pad_after"
    ),
    "BoolAttr": BoolAttr.get,
    "DenseI32ArrayAttr": DenseI32ArrayAttr,
    "DenseI64ArrayAttr": DenseI64ArrayAttr,
    "ElementsAttr": DenseElementsAttr.get,
    "FlatSymbolRefArrayAttr": _array_of(_symbol),
    "FlatSymbolRefAttr": _symbol,
    "I64ArrayAttr": _array_of(lambda given: IntegerAttr.get(I64, given)),
    "PacketInfoAttr": _record("packet_info", "pkt_type", "pkt_id"),
    "StrArrayAttr": _array_of(_string),
    "StrAttr": _string,
    "SymbolNameAttr": _string,
    "TraceBufferAttr": _record("trace_buffer", "arg_index", "offset", "size", "dedicated"),
    "TraceEventAttr": _event,
    "TransportAttr": _transport,
    "TypeAttr": TypeAttr.get,
    "UnitAttr": lambda given: UnitAttr() if given else None,
}


class AttrBuilder:
    @staticmethod
    def get(kind: str) -> Builder:
        """The function that makes an attribute, such as a `PacketInfoAttr`, of plain values."""
        if kind not in BUILDERS:
            raise DesignError(f"there is no attribute '{kind}'; there are {', '.join(BUILDERS)}")
        return BUILDERS[kind]
