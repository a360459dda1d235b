"""MLIR's `index` dialect: `arith`'s ops on indices, under other names."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aie.dialects import arith
from aie.ir import DesignError, Value
from aie.ir._arithmetic import INTEGER_PREDICATES, as_integer_value
from aie.ir._types import INDEX

IndexCmpPredicate = arith.CmpIPredicate


def constant(value: int, **where: Any) -> Value:
    return arith.constant(value, INDEX, **where)


def casts(output: Any, input: Any, **where: Any) -> Value:
    """An index as the integer type `output`, or a signed integer as an index."""
    return arith.index_cast(output, input, **where)


def castu(output: Any, input: Any, **where: Any) -> Value:
    """Like `casts`, but an integer counts as unsigned."""
    return arith.index_castui(output, input, **where)


def cmp(pred: int | str, lhs: Any, rhs: Any, **where: Any) -> Value:
    """Compares by a predicate, or by its name, such as `"slt"`."""
    if isinstance(pred, str):
        if pred not in INTEGER_PREDICATES:
            raise DesignError(f"{pred!r} is none of {', '.join(INTEGER_PREDICATES)}")
        pred = INTEGER_PREDICATES.index(pred)
    condition: Value = arith.cmpi(pred, *_indices(lhs, rhs), **where)
    return condition


def _indices(*operands: Any) -> list[Value]:
    return [as_integer_value(operand, INDEX) for operand in operands]


def _binary(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda lhs, rhs, **where: function(*_indices(lhs, rhs), **where)


add, sub, mul = map(_binary, (arith.addi, arith.subi, arith.muli))
divs, divu, rems, remu = map(_binary, (arith.divsi, arith.divui, arith.remsi, arith.remui))
ceildivs, ceildivu, floordivs = map(_binary, (arith.ceildivsi, arith.ceildivui, arith.floordivsi))
maxs, maxu, mins, minu = map(_binary, (arith.maxsi, arith.maxui, arith.minsi, arith.minui))
and_, or_, xor = map(_binary, (arith.andi, arith.ori, arith.xori))
shl, shrs, shru = map(_binary, (arith.shli, arith.shrsi, arith.shrui))
