"""Loops and branches that run on the device."""

from __future__ import annotations

import ast
import functools
import linecache
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from aie.dialects.scf import IfOp, YieldOp, for_, yield_
from aie.ir import Block, DesignError, DesignTypeError, InsertionPoint, Location, Value
from aie.ir._location import warn
from aie.ir._variables import Variables, next_read

__all__ = ["_for", "else_", "for_", "if_", "range_", "yield_"]

_for = range_ = for_


def if_(cond: Any, hasElse: bool = True, results: Any = ()) -> _Branch:
    """`with if_(cond) as op:` traces the block once, and runs it on the device where `cond` holds.

    With the types of `results`, each branch ends in `yield_([...])`, and `op.results` has them.
    """
    op = IfOp(cond, results, has_else=hasElse)
    if hasElse and not op.results:
        YieldOp(ip=InsertionPoint(op.else_block))
    return _Branch(op, op.then_block)


def else_(if_op: IfOp) -> _Branch:
    """`with else_(op):` traces the other branch of a `with if_(cond) as op:`."""
    if not isinstance(if_op, IfOp):
        raise DesignTypeError("`else_` takes the `op` of a `with if_(condition) as op:`")
    if (end := if_op.else_block.terminator) is not None:
        end.erase()
    return _Branch(if_op, if_op.else_block)


class _Branch:
    def __init__(self, op: IfOp, block: Block) -> None:
        self._op = op
        self._point = InsertionPoint(block)

    def __enter__(self) -> IfOp:
        statement = sys._getframe(1)
        filename = statement.f_code.co_filename
        if jump := _jumps_out_of_withs("".join(linecache.getlines(filename))).get(
            statement.f_lineno
        ):
            raise DesignError(
                f"`{type(jump).__name__.lower()}` would leave this branch while it is traced, and "
                "so would always be taken; put what it skips under `with else_(op):`",
                Location(filename, jump.lineno),
            )
        self._variables = Variables(statement)
        self._point.__enter__()
        return self._op

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> None:
        self._point.__exit__(kind)
        if kind is not None:
            return
        self._check_nothing_is_chosen(sys._getframe(1))
        if self._point.block.terminator is None:
            YieldOp(loc=self._op.location, ip=self._point)

    def _check_nothing_is_chosen(self, frame: FrameType) -> None:
        def message(name: str) -> str:
            return (
                f"the branch of line {self._op.location.line} assigns `{name}` while it is "
                "traced, so this would get that whatever the condition is; choose a value with "
                "`arith.select`, keep it in a buffer, or move its use into each branch"
            )

        def is_chosen(new: object) -> bool:
            # A use of what the branch computed has an error of its own.
            is_computed = isinstance(new, Value) and new.block is self._point.block
            return not is_computed and not isinstance(new, IfOp)

        for name, new in self._variables.changed(frame):
            if is_chosen(new) and (read := next_read(frame, name)):
                raise DesignError(message(name), read)
        for name, path, new in self._variables.changed_within():
            if is_chosen(new) and (read := next_read(frame, name)):
                warn(message(path), read)  # The read may be of another of its entries.

    def __bool__(self) -> bool:
        raise DesignTypeError("a branch is written `with if_(condition):`, not with Python's `if`")


@functools.lru_cache(maxsize=16)
def _jumps_out_of_withs(source: str) -> dict[int, ast.stmt]:
    """For each line of the head of a `with`, a statement that jumps out of its block.

    A context manager is not told that its block was left by a jump, so only the source shows it.
    """
    try:
        tree = ast.parse(source)
    except SyntaxError:  # The file has changed, or it is a notebook's cell with magics.
        return {}
    return {
        line: jump
        for node in ast.walk(tree)
        if isinstance(node, ast.With)
        for jump in _jumps(node, in_loop=False)
        for line in range(node.lineno, max(node.body[0].lineno, node.lineno + 1))
    }


def _jumps(node: ast.AST, in_loop: bool) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if (
            isinstance(child, ast.Return)
            or not in_loop
            and isinstance(child, (ast.Break, ast.Continue))
        ):
            yield child
        elif not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.expr)):
            yield from _jumps(child, in_loop or isinstance(child, (ast.For, ast.While)))
