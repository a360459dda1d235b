"""MLIR's `arith` dialect. A class makes an op, and its function gives the op's result.

Where a value is due a number will do, and takes the other operand's type.
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any

from aie._eras.keywords import renamed
from aie.dialects._ods import builder
from aie.ir import (
    Attribute,
    DenseElementsAttr,
    InsertionPoint,
    IntegerAttr,
    Location,
    Operation,
    Type,
    Value,
    _arithmetic,
    as_type,
    as_value,
)
from aie.ir._arithmetic import signless, signless_type
from aie.ir._types import I1, I64, INDEX
from aie.ir._value import is_number

CmpIPredicate = enum.IntEnum("CmpIPredicate", _arithmetic.INTEGER_PREDICATES, start=0)  # type: ignore[misc]
CmpFPredicate = enum.IntEnum(  # type: ignore[misc]
    "CmpFPredicate",
    ["AlwaysFalse", *map(str.upper, _arithmetic.FLOAT_PREDICATES[1:-1]), "AlwaysTrue"],
    start=0,
)


class ConstantOp(Operation):
    def __init__(self, result: Any, value: Any, **where: Any) -> None:
        type = as_type(value.type if result is None else result)
        self.value: Attribute = (
            value if isinstance(value, DenseElementsAttr) else _arithmetic.literal(value, type)
        )
        super().__init__(
            "arith.constant", [], [signless_type(type)], {"value": self.value}, **where
        )

    @staticmethod
    def create_index(value: int, **where: Any) -> ConstantOp:
        return ConstantOp(INDEX, value, **where)


@renamed(result="type")
def constant(value: Any, type: Any = None, index: bool | None = None, **where: Any) -> Value:
    """A constant: an index if `index`, or of `type`, or else `i32` or `f32` as the number is.

    The type may also come first, as it does in MLIR.
    """
    if isinstance(value, Type):
        value, type = type, value
    if index or type is None:
        type = INDEX if index else getattr(value, "type", None) or _arithmetic.natural_type(value)
    return _arithmetic.recast(ConstantOp(type, value, **where).result, as_type(type))


@renamed(in_="value", out="to")
def index_cast(value: Any, to: Any = None, *, loc: Location | None = None, ip: Any = None) -> Value:
    """An index as the integer type `to`, or an integer as an index. The type may also come first."""
    if isinstance(value, Type):
        value, to = to, value
    with ip or InsertionPoint.current, loc or Location.unknown():
        return _arithmetic.as_integer_value(value, INDEX if to is None else as_type(to))


class SelectOp(Operation):
    def __init__(self, condition: Any, true_value: Any, false_value: Any, **where: Any) -> None:
        chosen = _pair(true_value, false_value)
        operands = [_arithmetic.as_number(condition, I1), *chosen]
        super().__init__("arith.select", operands, [chosen[0].type], **where)


class _Comparison(Operation):
    NAME: str

    def __init__(self, predicate: int, lhs: Any, rhs: Any, **where: Any) -> None:
        operands = [signless(value) for value in _pair(lhs, rhs)]
        attributes: dict[str, Attribute] = {"predicate": IntegerAttr.get(I64, predicate)}
        super().__init__(self.NAME, operands, [I1], attributes, **where)


class CmpIOp(_Comparison):
    NAME = "arith.cmpi"


class CmpFOp(_Comparison):
    NAME = "arith.cmpf"


select, cmpi, cmpf = builder(SelectOp), builder(CmpIOp), builder(CmpFOp)


def _pair(lhs: Any, rhs: Any) -> list[Value]:
    if is_number(lhs):
        right = as_value(rhs)
        return [as_value(lhs, right.type), right]
    left = as_value(lhs)
    return [left, as_value(rhs, left.type)]


_Made = tuple[Callable[..., Operation], Callable[..., Value]]


def _binary(name: str) -> _Made:
    class BinaryOp(Operation):
        def __init__(self, lhs: Any, rhs: Any, **where: Any) -> None:
            left, right = _pair(lhs, rhs)
            self.type = left.type
            operands = [signless(left), signless(right)]
            super().__init__(f"arith.{name}", operands, [operands[0].type], **where)

    def function(lhs: Any, rhs: Any, **where: Any) -> Value:
        op = BinaryOp(lhs, rhs, **where)
        return _arithmetic.recast(op.result, op.type)

    return BinaryOp, function


def _cast(name: str) -> _Made:
    class CastOp(Operation):
        def __init__(self, out: Any, in_: Any, **where: Any) -> None:
            type = signless_type(as_type(out))
            super().__init__(f"arith.{name}", [signless(as_value(in_))], [type], **where)

    def function(out: Any, in_: Any, **where: Any) -> Value:
        return _arithmetic.recast(CastOp(out, in_, **where).result, as_type(out))

    return CastOp, function


class NegFOp(Operation):
    def __init__(self, operand: Any, **where: Any) -> None:
        value = as_value(operand)
        super().__init__("arith.negf", [value], [value.type], **where)


negf = builder(NegFOp)

AddFOp, addf = _binary("addf")
AddIOp, addi = _binary("addi")
AndIOp, andi = _binary("andi")
CeilDivSIOp, ceildivsi = _binary("ceildivsi")
CeilDivUIOp, ceildivui = _binary("ceildivui")
DivFOp, divf = _binary("divf")
DivSIOp, divsi = _binary("divsi")
DivUIOp, divui = _binary("divui")
FloorDivSIOp, floordivsi = _binary("floordivsi")
MaximumFOp, maximumf = _binary("maximumf")
MaxNumFOp, maxnumf = _binary("maxnumf")
MaxSIOp, maxsi = _binary("maxsi")
MaxUIOp, maxui = _binary("maxui")
MinimumFOp, minimumf = _binary("minimumf")
MinNumFOp, minnumf = _binary("minnumf")
MinSIOp, minsi = _binary("minsi")
MinUIOp, minui = _binary("minui")
MulFOp, mulf = _binary("mulf")
MulIOp, muli = _binary("muli")
OrIOp, ori = _binary("ori")
RemFOp, remf = _binary("remf")
RemSIOp, remsi = _binary("remsi")
RemUIOp, remui = _binary("remui")
ShLIOp, shli = _binary("shli")
ShRSIOp, shrsi = _binary("shrsi")
ShRUIOp, shrui = _binary("shrui")
SubFOp, subf = _binary("subf")
SubIOp, subi = _binary("subi")
XOrIOp, xori = _binary("xori")

BitcastOp, bitcast = _cast("bitcast")
ExtFOp, extf = _cast("extf")
ExtSIOp, extsi = _cast("extsi")
ExtUIOp, extui = _cast("extui")
FPToSIOp, fptosi = _cast("fptosi")
FPToUIOp, fptoui = _cast("fptoui")
IndexCastOp = _cast("index_cast")[0]
IndexCastUIOp, index_castui = _cast("index_castui")
SIToFPOp, sitofp = _cast("sitofp")
TruncFOp, truncf = _cast("truncf")
TruncIOp, trunci = _cast("trunci")
UIToFPOp, uitofp = _cast("uitofp")
