"""MLIR's attributes. Each holds its spelling, and those of numbers and strings are such too."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import numpy as np

from aie.ir._location import DesignError, DesignTypeError
from aie.ir._text import identifier, quoted
from aie.ir._types import (
    DTYPE_NAMES,
    I64,
    BF16Type,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    Type,
    as_integer,
    as_type,
    describe,
)


class Attribute:
    """A constant that belongs to an op."""

    text: str

    @staticmethod
    def parse(text: str, context: object = None) -> Attribute:
        """An attribute as MLIR spells it. `aie-opt` reads the text when the module is verified."""
        attribute = Attribute()
        attribute.text = text
        return attribute

    def __repr__(self) -> str:
        return self.text


class IntegerAttr(int, Attribute):
    type: Type

    @staticmethod
    def get(type: Any, value: Any) -> IntegerAttr:
        attribute = IntegerAttr(as_integer(value, "the value"))
        attribute.type = as_type(type)
        low, high = integer_range(attribute.type)
        if not low <= attribute <= high:
            raise DesignError(f"{attribute} does not fit {attribute.type}")
        attribute.text = f"{attribute} : {attribute.type}"
        return attribute

    @property
    def value(self) -> int:
        return int(self)


class BoolAttr(int, Attribute):
    @staticmethod
    def get(value: object, context: object = None) -> BoolAttr:
        attribute = BoolAttr(bool(value))
        attribute.text = "true" if value else "false"
        return attribute

    @property
    def value(self) -> bool:
        return bool(self)


class FloatAttr(float, Attribute):
    type: Type

    @staticmethod
    def get(type: Any, value: Any) -> FloatAttr:
        attribute = FloatAttr(value)
        attribute.type = as_type(type)
        if not isinstance(attribute.type, FloatType):
            raise DesignTypeError(f"{attribute.type} is not a float type")
        # MLIR has no words for infinity and NaN, and takes their bits.
        if math.isfinite(attribute):
            digits = f"{attribute:.17e}"
        else:
            digits = "0x" + float_bits(np.array(float(value)), attribute.type).tobytes()[::-1].hex()
        attribute.text = f"{digits} : {attribute.type}"
        return attribute

    @property
    def value(self) -> float:
        return float(self)


class StringAttr(str, Attribute):
    @staticmethod
    def get(value: str, context: object = None) -> StringAttr:
        attribute = StringAttr(value)
        attribute.text = quoted(attribute.value)
        return attribute

    @property
    def value(self) -> str:
        return self[:]


class FlatSymbolRefAttr(Attribute):
    def __init__(self, value: str) -> None:
        self.value = value
        self.text = f"@{identifier(value)}"

    @staticmethod
    def get(value: str, context: object = None) -> FlatSymbolRefAttr:
        return FlatSymbolRefAttr(value)


class TypeAttr(Attribute):
    def __init__(self, value: Type) -> None:
        self.value = value
        self.text = value.text

    @staticmethod
    def get(value: Any, context: object = None) -> TypeAttr:
        return TypeAttr(as_type(value))


class UnitAttr(Attribute):
    text = "unit"

    @staticmethod
    def get(context: object = None) -> UnitAttr:
        return UnitAttr()


class ArrayAttr(Attribute):
    def __init__(self, attributes: Iterable[Any]) -> None:
        self.value = [as_attribute(attribute) for attribute in attributes]
        self.text = f"[{', '.join(attribute.text for attribute in self.value)}]"

    @staticmethod
    def get(attributes: Iterable[Any], context: object = None) -> ArrayAttr:
        return ArrayAttr(attributes)

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.value)


class _DenseArrayAttr(Attribute):
    element: ClassVar[str]

    def __init__(self, values: Iterable[Any]) -> None:
        self.value = [as_integer(value, "each entry") for value in values]
        entries = f": {', '.join(map(str, self.value))}" if self.value else ""
        self.text = f"array<{self.element}{entries}>"

    @classmethod
    def get(cls, values: Iterable[Any], context: object = None) -> Attribute:
        return cls(values)

    def __iter__(self) -> Iterator[int]:
        return iter(self.value)


class DenseI32ArrayAttr(_DenseArrayAttr):
    element = "i32"


class DenseI64ArrayAttr(_DenseArrayAttr):
    element = "i64"


class DenseElementsAttr(Attribute):
    """The contents of an array of `type`. Data of one element fills it."""

    def __init__(self, data: Any, type: ShapedType) -> None:
        array = np.asarray(data)
        if array.size not in (1, type.size):
            raise DesignError(
                f"the initial value has {array.size} elements, and the array has {type.size}"
            )
        self.type = type
        self.text = f'dense<"0x{_element_bits(array, type.element_type).tobytes().hex()}"> : {type}'

    @staticmethod
    def get(array: Any, type: Any = None, shape: Iterable[int] | None = None) -> DenseElementsAttr:
        data = np.asarray(array)
        given = as_type(data.dtype if type is None else type)
        if not isinstance(given, ShapedType):
            given = ShapedType("tensor", data.shape if shape is None else shape, given)
        return DenseElementsAttr(data, given)


def as_attribute(given: Any) -> Attribute:
    """The attribute that MLIR would read for a plain Python value."""
    if isinstance(given, Attribute):
        return given
    if isinstance(given, (bool, np.bool_)):
        return BoolAttr.get(given)
    if isinstance(given, (int, np.integer)):
        return IntegerAttr.get(I64, given)
    if isinstance(given, str):
        return StringAttr.get(given)
    if isinstance(given, Type):
        return TypeAttr(given)
    if isinstance(given, (list, tuple)):
        return ArrayAttr(given)
    raise DesignTypeError(f"{describe(given)} is not an attribute")


def integer_range(type: Type) -> tuple[int, int]:
    """The least and the greatest number that `type` takes. Signless bits may be written either way."""
    if isinstance(type, IndexType):
        return -(2**63), 2**63 - 1
    if not isinstance(type, IntegerType):
        raise DesignTypeError(f"{type} is not an integer type")
    return 0 if type.is_unsigned else -(1 << type.width - 1), (1 << type.width) - 1


def _element_bits(array: np.ndarray[Any, Any], type: Type) -> np.ndarray[Any, Any]:
    if array.dtype.kind not in "biuf" and array.dtype.name != "bfloat16":
        raise DesignTypeError(f"an initial value must hold numbers, not {array.dtype}")
    if isinstance(type, FloatType):
        return float_bits(array, type)
    if not isinstance(type, IntegerType) or type.width not in (8, 16, 32, 64):
        raise DesignTypeError(f"an array of {type} cannot have an initial value")
    stored = np.dtype(DTYPE_NAMES[type])
    if array.dtype.kind in "iu" and array.dtype.itemsize == stored.itemsize:
        return array
    low, high = integer_range(type)
    numbers = array if array.dtype.kind in "iu" else array.astype(np.float64)
    misfits = numbers[(numbers < low) | (numbers > high) | (numbers % 1 != 0)]
    if misfits.size:
        raise DesignError(f"the initial value holds {misfits.flat[0]}, which does not fit {type}")
    return numbers.astype(np.int64).astype(stored)


def float_bits(array: np.ndarray[Any, Any], type: FloatType) -> np.ndarray[Any, Any]:
    if not isinstance(type, BF16Type):
        return array.astype(DTYPE_NAMES[type])
    # numpy has no bfloat16 of its own, so programs without ml_dtypes hold its bits as uint16.
    if array.dtype.name in ("bfloat16", "uint16"):
        return array
    bits = array.astype(np.float32).reshape(-1).view(np.uint32)
    to_nearest_even = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return np.where(np.isnan(array).reshape(-1), 0x7FC0, to_nearest_even).astype(np.uint16)
