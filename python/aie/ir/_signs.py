"""Which indices cannot be negative."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aie.ir import _operation

if TYPE_CHECKING:
    from aie.ir._value import Value

#: Ops whose result is negative only if an operand is, short of an overflow.
_KEEP_SIGN = frozenset(
    f"arith.{name}"
    for name in "addi muli divsi divui floordivsi remsi remui andi ori xori shli shrsi shrui".split()
)


def is_never_negative(index: Value) -> bool:
    """False where the ops that made the index do not tell."""
    pending, seen = [index], set()
    while pending:
        value = pending.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        owner = value.owner
        if isinstance(owner, _operation.Block):
            if owner.owner.name != "scf.for" or value is not owner.arguments[0]:
                return False
            pending.append(owner.owner.operands[0])  # A loop counts up from there.
        elif owner.name in _KEEP_SIGN:
            pending += owner.operands
        elif owner.name != "arith.index_castui":
            if value.literal_value is None or value.literal_value < 0:
                return False
    return True
