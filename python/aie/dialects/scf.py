"""MLIR's `scf` dialect: loops and branches as ops. `aie.helpers.dialects.scf` has them as Python."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, NoReturn

from aie._eras.keywords import renamed
from aie.dialects._attribute_builders import as_list
from aie.dialects._ods import builder
from aie.ir import (
    Block,
    DesignError,
    DesignTypeError,
    InsertionPoint,
    Location,
    Operation,
    Value,
    as_type,
    as_value,
)
from aie.ir._arithmetic import as_integer_value, as_number
from aie.ir._location import warn
from aie.ir._types import I1, INDEX, as_integer
from aie.ir._value import is_number
from aie.ir._variables import Variables, is_calling, next_read, read_in_next_pass

__all__ = ["ConditionOp", "ForOp", "IfOp", "WhileOp", "YieldOp", "condition", "for_", "yield_"]


class ForOp(Operation):
    def __init__(
        self,
        lower_bound: Any,
        upper_bound: Any,
        step: Any,
        iter_args: Iterable[Any] | None = None,
        **where: Any,
    ) -> None:
        bounds = [as_integer_value(bound, INDEX) for bound in (lower_bound, upper_bound, step)]
        carried = [as_value(initial) for initial in iter_args or ()]
        types = [value.type for value in carried]
        super().__init__("scf.for", bounds + carried, types, regions=1, **where)
        self.body = self.regions[0].blocks.append(INDEX, *types)
        self.induction_variable, *self.inner_iter_args = self.body.arguments


class IfOp(Operation):
    @renamed(hasElse="has_else")
    def __init__(
        self, cond: Any, results_: Iterable[Any] = (), *, has_else: bool = False, **where: Any
    ) -> None:
        condition = as_number(bool(cond) if is_number(cond) else cond, I1)
        super().__init__("scf.if", [condition], map(as_type, results_), regions=2, **where)
        self.then_block = self.regions[0].blocks.append()
        if has_else:
            self.regions[1].blocks.append()

    @property
    def else_block(self) -> Block:
        blocks = self.regions[1].blocks
        return blocks[0] if blocks else blocks.append()


class WhileOp(Operation):
    """A loop of two regions, to each of which the caller appends a block.

    `before` gets `inits` and ends in a `ConditionOp`. `after` yields the values of the next pass.
    """

    def __init__(self, results_: Iterable[Any], inits: Iterable[Any], **where: Any) -> None:
        initial = [as_value(value) for value in inits]
        super().__init__("scf.while", initial, map(as_type, results_), regions=2, **where)
        self.before, self.after = self.regions


class ConditionOp(Operation):
    """Passes `args` to a `WhileOp`'s second region if `condition` holds, and else to its results."""

    IS_TERMINATOR = True

    def __init__(self, condition: Any, args: Iterable[Any], **where: Any) -> None:
        operands = [as_number(condition, I1), *map(as_value, args)]
        super().__init__("scf.condition", operands, **where)


condition = builder(ConditionOp)


class YieldOp(Operation):
    """Ends the body of a loop or a branch, with a value for each of its results."""

    def __init__(self, results_: Any = (), **where: Any) -> None:
        owner = (where.get("ip") or InsertionPoint.current).block.owner
        given = as_list(results_)
        if owner.name not in ("scf.for", "scf.if", "scf.while"):
            raise DesignError(
                "`yield_` ends the body of a `range_` or an `if_`, and this is in none"
            )
        carried = owner.operands if owner.name == "scf.while" else owner.results
        if len(given) != len(carried):
            raise DesignError(
                f"`yield_` is given {len(given)} values, and the '{owner.name}' of line "
                f"{owner.location.line} carries {len(carried)}"
            )
        values = list(map(_yielded, given, carried))
        super().__init__("scf.yield", values, **where)


def yield_(results_: Any = (), **where: Any) -> Operation:
    """Ends a loop's body, with the values of its `iter_args` for the next pass."""
    return YieldOp(results_, **where)


def for_(
    start: Any,
    stop: Any = None,
    step: Any = None,
    iter_args: Iterable[Any] | None = None,
    insert_yield: bool = True,
    *,
    loc: Location | None = None,
    ip: InsertionPoint | None = None,
) -> Iterator[Any]:
    """Like `range`, but the body is traced once and loops on the device. Bounds may be values.

    With `iter_args` it gives `(index, carried, results)`, the last two as tuples if there are
    several. The body then ends with `yield_([...])`, and the results hold after the loop. Any
    other body is ended for it, unless `insert_yield` is false.
    """
    if stop is None:
        start, stop = 0, start
    bounds, index_of = _counting_up(start, stop, 1 if step is None else step)
    initial = [] if iter_args is None else as_list(iter_args)
    return _Range(_trace_once(bounds, index_of, initial, insert_yield, loc, ip))


class _Range:
    """Only `for` may take its one item. `enumerate` or `zip` would pair that with their first."""

    def __init__(self, passes: Iterator[Any]) -> None:
        self._passes = passes

    def __iter__(self) -> Iterator[Any]:
        return self.__reversed__() if is_calling(sys._getframe(1)) else self._passes

    def __next__(self) -> Any:
        return next(self._passes)

    def __reversed__(self) -> NoReturn:
        raise DesignTypeError(
            "`range_` is traced once, so functions such as `enumerate`, `zip`, `list` and `reversed` "
            "would see only one index; give it straight to `for`, or unroll with Python's `range`"
        )


def _trace_once(
    bounds: list[Any],
    index_of: Callable[[Any], Any],
    initial: list[Any],
    insert_yield: bool,
    loc: Location | None,
    ip: InsertionPoint | None,
) -> Iterator[Any]:
    loop = ForOp(bounds[0], bounds[1], bounds[2], initial, loc=loc, ip=ip)

    # Not a `with`: Python closes an abandoned generator at a time of its own, and ignores errors.
    point = InsertionPoint(loop.body).__enter__()
    index = index_of(loop.induction_variable)
    variables = Variables(sys._getframe(1))
    try:
        if initial:
            yield index, _carried(initial, loop.inner_iter_args), _carried(initial, loop.results)
        else:
            yield index
    except GeneratorExit:
        point.left_at = Location.caller()
        raise
    point.__exit__()
    if not all(map(is_number, bounds)) or bounds[0] + bounds[2] < bounds[1]:
        _check_nothing_is_carried(variables, sys._getframe(1), loop)
    if loop.body.terminator is None:
        if initial or not insert_yield:
            raise DesignError("the body of this loop must end with `yield_([...])`", loop.location)
        YieldOp(loc=loop.location, ip=point)


def _counting_up(start: Any, stop: Any, step: Any) -> tuple[list[Any], Callable[[Any], Any]]:
    """Bounds for `scf.for`, whose step must be positive, and how its index gives that of `range`."""
    known = step if is_number(step) else as_value(step).literal_value
    if known == 0:
        raise DesignError("the step of `range_` cannot be zero")
    if known is not None and known > 0:
        return [start, stop, step], lambda index: index
    first, end, stride = map(_as_index, (start, stop, step))
    if known is not None:
        return [-first, -end, -stride], lambda index: -index
    return [0, -((first - end) // stride), 1], lambda passes: first + passes * stride


def _as_index(bound: Any) -> Any:
    """In a type that can hold its negative."""
    return as_integer(bound, "a bound") if is_number(bound) else as_integer_value(bound, INDEX)


def _check_nothing_is_carried(variables: Variables, frame: FrameType, loop: ForOp) -> None:
    def message(name: str) -> str:
        return (
            f"the `range_` loop of line {loop.location.line} is traced once, so each pass finds "
            f"`{name}` as it was before the loop; carry it with `range_(..., iter_args=[...])`, "
            "keep it in a buffer, or unroll the loop with Python's `range`"
        )

    for name, new in variables.changed(frame):
        if (read := read_in_next_pass(frame, name)) is None:
            continue
        if not isinstance(new, Value) or new.is_handle:
            warn(message(name), read)  # It may only count what is traced, as for names.
        elif next_read(frame, name) is None:  # A use after the loop has an error of its own.
            raise DesignError(message(name), read)
    for _, path, new in variables.changed_within():
        if isinstance(new, Value):
            warn(message(path), new.location)  # Each pass may assign it before it reads it.


def _carried(initial: list[Any], values: list[Value]) -> Any:
    """The values, each in the guise of the thing that it started as."""
    things = [
        thing.carried_as(value) if hasattr(thing, "carried_as") else value
        for thing, value in zip(initial, values, strict=True)
    ]
    return things[0] if len(things) == 1 else tuple(things)


def _yielded(given: Any, result: Value) -> Value:
    value = as_value(given, result.type)
    if value.type != result.type:
        raise DesignTypeError(
            f"`yield_` is given {value.type} where {result.type} is carried; start with a value of "
            "that type, such as `np.float32(0)`, or convert this one with `.astype`"
        )
    return value
