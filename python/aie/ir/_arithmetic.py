"""Python's operators as `arith` ops.

`arith` knows only signless integers, so an unsigned value is cast to one and back around each op.
The casts cost nothing once a core is lowered.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from aie.ir import _operation, _signs, _value
from aie.ir._attributes import Attribute, FloatAttr, IntegerAttr, integer_range
from aie.ir._location import DesignError, DesignTypeError
from aie.ir._types import F32, I1, I32, I64, INDEX, FloatType, IntegerType, Type, as_type, describe

if TYPE_CHECKING:
    from aie.ir._value import Value


class _Ops(NamedTuple):
    signed: str | None
    unsigned: str | None
    floating: str | None


_BINARY = {
    "+": _Ops("arith.addi", "arith.addi", "arith.addf"),
    "-": _Ops("arith.subi", "arith.subi", "arith.subf"),
    "*": _Ops("arith.muli", "arith.muli", "arith.mulf"),
    "/": _Ops("arith.divsi", "arith.divui", "arith.divf"),
    "//": _Ops("arith.floordivsi", "arith.divui", "arith.divf"),
    "%": _Ops("arith.remsi", "arith.remui", "arith.remf"),
    "**": _Ops(None, None, "math.powf"),
    "&": _Ops("arith.andi", "arith.andi", None),
    "|": _Ops("arith.ori", "arith.ori", None),
    "^": _Ops("arith.xori", "arith.xori", None),
    "<<": _Ops("arith.shli", "arith.shli", None),
    ">>": _Ops("arith.shrsi", "arith.shrui", None),
}

#: The predicates of `arith.cmpi` and `arith.cmpf`, in the order of their numbers.
INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


def constant(number: Any, type: Type | None = None) -> Value:
    type = type or natural_type(number)
    bits = emit("arith.constant", [], signless_type(type), value=literal(number, type))
    return recast(bits, type)


def literal(number: Any, type: Type) -> Attribute:
    """The attribute of a constant."""
    if isinstance(type, FloatType):
        return FloatAttr.get(type, number)
    if type != INDEX and not isinstance(type, IntegerType):
        raise DesignTypeError(f"a value of type {type} is needed, not the number {number}")
    if not isinstance(number, (int, np.integer)) and not float(number).is_integer():
        raise DesignTypeError(
            f"{number} is no {type}; round it, or convert the other side with `.astype(np.float32)`"
        )
    low, high = integer_range(signless_type(type))
    if not low <= int(number) <= high:
        raise _does_not_fit(number, type)
    return IntegerAttr.get(signless_type(type), int(number))


def binary(symbol: str, left: Any, right: Any) -> Value:
    if symbol == "**" and isinstance(right, int) and right > 0:
        return _power(left, right)
    ops = _BINARY[symbol]
    if symbol in ("/", "//", "%") and _value.is_number(right) and right == 0:
        raise DesignError("this divides by zero")
    if symbol == "/" and any(isinstance(side, (float, np.floating)) for side in (left, right)):
        left, right = map(_as_float, (left, right))  # Whoever writes `x / 2.0` wants the fraction.
    a, b = _of_one_type(left, right, by_magnitude=ops.signed != ops.unsigned)
    if a.type == I1 and symbol not in "&|^":
        a, b = convert(a, I32), convert(b, I32)  # As Python counts with booleans.
    type = a.type
    name = ops.floating if _is_float(type) else ops.unsigned if _is_unsigned(type) else ops.signed
    if name is None:
        raise DesignTypeError(f"`{symbol}` does not apply to {type}; convert it with `.astype`")
    if symbol in ("<<", ">>") and isinstance(type, IntegerType) and _value.is_number(right):
        if not 0 <= right < type.width:
            raise DesignError(f"{type} cannot be shifted by {right}; widen it with `.astype`")
    result = emit(name, [signless(a), signless(b)], signless_type(type))
    if symbol == "//" and _is_float(type):
        return emit("math.floor", [result], type)
    return recast(result, type)


def compare(relation: str, left: Any, right: Any) -> Value:
    is_order = relation not in ("eq", "ne")
    a, b = _of_one_type(left, right, by_magnitude=is_order, is_comparison=True)
    if _is_float(a.type):
        name, predicate = "arith.cmpf", FLOAT_PREDICATES.index(f"o{relation}")
    else:
        # Indices compare without a sign, as in MLIR-AIE, unless that could change the answer.
        are_counts = a.type == INDEX and all(map(_signs.is_never_negative, (a, b)))
        sign = "u" if are_counts or a.type == I1 or _is_unsigned(a.type) else "s"
        name, predicate = "arith.cmpi", INTEGER_PREDICATES.index(sign * is_order + relation)
    return emit(name, [signless(a), signless(b)], I1, predicate=IntegerAttr.get(I64, predicate))


def negate(value: Value) -> Value:
    if _is_float(value.type):
        return emit("arith.negf", [value], value.type)
    return binary("-", 0, value)


def absolute(value: Value) -> Value:
    if _is_float(value.type):
        return emit("math.absf", [value], value.type)
    if _is_unsigned(value.type) or value.type == I1:
        return value
    return emit("arith.maxsi", [value, negate(value)], value.type)


def convert(value: Value, to: Type) -> Value:
    """`value` as a number of another type. Integers wrap, and floats round towards zero."""
    source = value.type
    if source == to:
        return value
    _require_number(value)
    if to == I1:
        return compare("ne", value, 0)
    if not isinstance(to, (IntegerType, FloatType)) and to != INDEX:
        raise DesignTypeError(f"a value of type {to} is needed, not one of type {source}")
    floats = _is_float(source), _is_float(to)
    if INDEX in (source, to) and any(floats):
        return convert(convert(value, I32), to)
    zero_extends = _is_unsigned(source) or source == I1
    if INDEX in (source, to):
        name = "index_castui" if zero_extends else "index_cast"
    elif floats == (True, False):
        name = "fptoui" if _is_unsigned(to) else "fptosi"
    elif floats == (False, True):
        name = "uitofp" if zero_extends else "sitofp"
    elif _width(source) > _width(to):
        name = "truncf" if all(floats) else "trunci"
    elif _width(source) < _width(to):
        name = "extf" if all(floats) else "extui" if zero_extends else "extsi"
    else:
        return convert(convert(value, F32), to) if all(floats) else recast(value, to)
    return recast(emit(f"arith.{name}", [signless(value)], signless_type(to)), to)


def as_number(given: Any, type: Type) -> Value:
    """A number or a value, as a value of `type`."""
    return convert(_value.as_value(given, type), type)


def as_integer_value(given: Any, type: Type) -> Value:
    """Like `as_number`, where a float has no place."""
    value = _value.as_value(given, type)
    if _is_float(value.type):
        raise DesignTypeError(f"an integer is needed, not {value.type}; convert it with `.astype`")
    return convert(value, type)


def emit(name: str, operands: list[Value], type: Type, **attributes: Attribute) -> Value:
    return _operation.Operation(name, operands, [type], attributes).results[0]


def signless(value: Value) -> Value:
    return recast(value, signless_type(value.type))


def signless_type(type: Type) -> Type:
    return IntegerType(_width(type)) if _is_unsigned(type) else type


def recast(value: Value, type: Type) -> Value:
    """The same bits, as signless or as unsigned."""
    if value.type == type:
        return value
    cast, owner = "builtin.unrealized_conversion_cast", value.owner
    if isinstance(owner, _operation.Operation) and owner.name == cast:
        if owner.operands[0].type == type:
            return owner.operands[0]
    return emit(cast, [value], type)


def _of_one_type(
    left: Any, right: Any, by_magnitude: bool, is_comparison: bool = False
) -> tuple[Value, Value]:
    if _value.is_number(left):
        b, a = _with_number(_value.as_value(right), left, by_magnitude)
        return a, b
    if _value.is_number(right):
        return _with_number(_value.as_value(left), right, by_magnitude)
    a, b = _value.as_value(left), _value.as_value(right)
    _require_number(a)
    _require_number(b)
    type = _common_type(a.type, b.type)
    if is_comparison and b.type == INDEX and isinstance(type, IntegerType) and type.width < 32:
        type = I32  # A narrower type would cut the index short.
    return convert(a, type), convert(b, type)


def _with_number(value: Value, number: Any, by_magnitude: bool) -> tuple[Value, Value]:
    """A value, and a number as a constant of its type."""
    _require_number(value)
    if value.type == I1 and number not in (0, 1):
        value = convert(value, I32)
    type = value.type
    # Other ops see only bits, so for them 255 and -1 are the same byte.
    if by_magnitude and isinstance(type, IntegerType) and type != I1:
        low, high = integer_range(type)
        if not low <= number <= (high if type.is_unsigned else high // 2):
            raise _does_not_fit(number, type)
    return value, constant(number, type)


def _common_type(a: Type, b: Type) -> Type:
    """The type in which two values meet: numpy's, except that the left one wins beside an index."""
    if a == b:
        return a
    if _is_float(a) and _is_float(b):
        return F32 if _width(a) == _width(b) else max(a, b, key=_width)
    if _is_float(a) or _is_float(b):
        floating, integer = (a, b) if _is_float(a) else (b, a)
        # Half a word holds a byte exactly, but no wider integer.
        return (
            floating if integer != INDEX and _width(integer) <= 8 else _common_type(floating, F32)
        )
    if I1 in (a, b):
        return b if a == I1 else a
    if INDEX in (a, b):
        return a
    if _is_unsigned(a) == _is_unsigned(b):
        return max(a, b, key=_width)
    unsigned, signed = (a, b) if _is_unsigned(a) else (b, a)
    if _width(unsigned) == 64:
        raise DesignTypeError(f"no type holds both {a} and {b}; convert one with `.astype`")
    return IntegerType(max(_width(signed), 2 * _width(unsigned)))


def _as_float(given: Any) -> Any:
    if _value.is_number(given):
        return given
    value = _value.as_value(given)
    return value if _is_float(value.type) else convert(value, F32)


def _power(base: Value, exponent: int) -> Value:
    if exponent == 1:
        return base
    root = _power(base, exponent // 2)
    square = binary("*", root, root)
    return binary("*", square, base) if exponent % 2 else square


def natural_type(number: Any) -> Type:
    if not _value.is_number(number):
        raise DesignTypeError(f"a number is needed, not {describe(number)}")
    if isinstance(number, np.generic):
        return as_type(number.dtype)
    if isinstance(number, bool):
        return I1
    if isinstance(number, float):
        return F32
    return I32 if -(2**31) <= number < 2**31 else I64


def _does_not_fit(number: Any, type: Type) -> DesignError:
    return DesignError(f"{number} does not fit {type}; use a wider type, as with `.astype`")


def _require_number(value: Value) -> None:
    if value.shape:
        raise DesignTypeError(
            f"a number is needed, not a whole {value.type}; take an element, as in `array[i]`"
        )
    if value.is_handle or not (value.type == INDEX or hasattr(value.type, "width")):
        raise DesignTypeError(f"a number is needed, not what {value.location} makes")


def _is_float(type: Type) -> bool:
    return isinstance(type, FloatType)


def _is_unsigned(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_unsigned


def _width(type: Type) -> int:
    assert isinstance(type, (IntegerType, FloatType))
    return type.width
