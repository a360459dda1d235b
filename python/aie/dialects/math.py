"""MLIR's `math` dialect: functions of one float."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aie.ir import Operation, Value, as_value


def _unary(name: str) -> Callable[..., Value]:
    def function(operand: Any, **where: Any) -> Value:
        value = as_value(operand)
        return Operation(f"math.{name}", [value], [value.type], **where).result

    return function


absf, ceil, floor, roundeven = map(_unary, ("absf", "ceil", "floor", "roundeven"))
sqrt, rsqrt, exp, exp2, log, log2 = map(_unary, ("sqrt", "rsqrt", "exp", "exp2", "log", "log2"))
sin, cos, tanh, erf = map(_unary, ("sin", "cos", "tanh", "erf"))
