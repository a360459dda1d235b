"""Functions of a core, written in Python."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable
from typing import Any, overload

from aie.dialects._attribute_builders import as_list
from aie.dialects.func import FuncOp, ReturnOp, call, find_function, symbol_scope
from aie.ir import DesignTypeError, FunctionType, InsertionPoint, Location, TypeAttr, as_type
from aie.ir._arithmetic import as_number
from aie.ir._location import users_frame

__all__ = ["FuncBase", "call", "func"]

_Function = Callable[..., Any]


class FuncBase:
    """A Python function that becomes a `func.func`, once in each device that uses it.

    Its annotations are its types. One with an empty body is only declared, as a kernel is.
    """

    def __init__(
        self, function: _Function, name: str | None = None, sym_visibility: str | None = None
    ) -> None:
        self.function = function
        self.__name__ = name or function.__name__
        self._visibility = sym_visibility
        self._location = Location.caller()
        self._op: FuncOp | None = None

        # Annotations that are strings may name the variables of the function around this one.
        frame = users_frame()
        variables = None if frame is None else frame.f_locals
        signature = inspect.signature(function, locals=variables, eval_str=True)
        self._inputs = []
        for parameter in signature.parameters.values():
            if parameter.annotation is parameter.empty:
                raise DesignTypeError(
                    f"`{parameter.name}` of '{self.__name__}' needs a type, as in "
                    f"`{parameter.name}: np.int32`"
                )
            self._inputs.append(as_type(parameter.annotation))
        returned = signature.return_annotation
        is_declared = returned not in (signature.empty, None)
        results = returned if isinstance(returned, (tuple, list)) else [returned]
        self._results = [as_type(result) for result in results] if is_declared else []

    @property
    def op(self) -> FuncOp:
        return self.emit()

    def emit(self) -> FuncOp:
        """The `func.func` in the current device, which is made if it is not there yet."""
        scope = symbol_scope()
        if self._op is not None and self._op.parent is scope:
            return self._op
        point = InsertionPoint.current
        while point.block.owner is not scope:
            point = InsertionPoint(point.block.owner)
        only_declared = _is_empty(self.function)
        self._op = op = FuncOp(
            self.__name__ if only_declared else _unused_name(self.__name__),
            (self._inputs, self._results),
            visibility="private" if only_declared else self._visibility,
            loc=self._location,
            ip=point,
        )
        if not only_declared:
            self._trace(op)
        return op

    def _trace(self, op: FuncOp) -> None:
        with op.add_entry_block(), self._location:
            returned = self.function(*op.arguments)
            is_nothing = returned is None or getattr(returned, "results", None) == []
            values = [] if is_nothing else as_list(returned)
            if self._results:
                if len(values) != len(self._results):
                    raise DesignTypeError(
                        f"'{self.__name__}' is declared with {len(self._results)} results, "
                        f"and returns {len(values)}"
                    )
                values = list(map(as_number, values, self._results))
            results = [value.type for value in ReturnOp(values).operands]
        op.attributes["function_type"] = TypeAttr(FunctionType(self._inputs, results))

    def __call__(self, *arguments: Any) -> Any:
        return call(self.emit(), arguments)


@overload
def func(function: _Function, /) -> FuncBase: ...
@overload
def func(
    *, emit: bool = False, name: str | None = None, sym_visibility: str | None = None
) -> Callable[[_Function], FuncBase]: ...
def func(
    function: _Function | None = None,
    /,
    *,
    emit: bool = False,
    name: str | None = None,
    sym_visibility: str | None = None,
) -> Any:
    """Makes a `FuncBase`. It is traced when first used, or with `emit` at once."""

    def decorate(function: _Function) -> FuncBase:
        made = FuncBase(function, name, sym_visibility)
        if emit:
            made.emit()
        return made

    return decorate if function is None else decorate(function)


def _unused_name(wanted: str) -> str:
    name, count = wanted, 0
    while find_function(name) is not None:
        count += 1
        name = f"{wanted}_{count}"
    return name


def _is_empty(function: _Function) -> bool:
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return all(
        instruction.opname in idle
        and not (instruction.opname.endswith("CONST") and instruction.argval is not None)
        for instruction in dis.get_instructions(function)
    )
