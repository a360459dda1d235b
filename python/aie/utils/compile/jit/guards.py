"""Tells, in microseconds, whether a design's function would still give the same design.

Running the function takes a hundred times as long as a small launch. So a repeated call only
checks that everything which the function can reach is as it was: its globals and closures, those of
the functions that it calls, and the contents of the objects and arrays among them. A false alarm
costs one run of the function, since builds are keyed on the IR.
"""

from __future__ import annotations

import array
import collections
import dis
import enum
import functools
import io
import operator
import os
import sys
import types
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from pathlib import PurePath
from typing import Any

import numpy as np

from aie.utils.hostruntime.tensor_class import NpuTensor

_ABSENT = object()
#: Past this many objects, checking them would be no quicker than running the function.
_OBJECT_LIMIT = 5000
_DEPTH_LIMIT = 8
_DEFINITION = operator.attrgetter("__code__", "__defaults__", "__kwdefaults__")

_PLAIN = frozenset({type(None), bool, int, str, bytes, range, type})
_IMMUTABLE = (
    type(None), int, float, complex, str, bytes, range, np.generic, np.dtype, PurePath, enum.Enum,
    types.GenericAlias,
)  # fmt: skip
#: Their code is taken not to depend on state of its own.
_LIBRARIES = frozenset({"aie", "ml_dtypes", "numpy", "scipy", "tessera", "torch"})
_STANDARD_LIBRARY = os.path.dirname(os.__file__)
#: Objects of these modules' classes lead far, and have no bearing on a design.
_UNWATCHED = ("aie.ir.", "aie.utils.callabledesign.", "aie.utils.compile.", "logging.", "typing.")
#: The attributes through which builtin objects lead to others.
_PARTS: Mapping[type, tuple[str, ...]] = {
    types.MethodType: ("__func__", "__self__"),
    types.BuiltinMethodType: ("__self__",),
    types.CellType: ("cell_contents",),
    functools.partial: ("func", "args", "keywords"),
    property: ("fget",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}


def freeze(value: Any, depth: int = 0) -> Hashable:
    """A key that is equal for equal plain values, and otherwise only for the same object."""
    kind = type(value)
    if kind in _PLAIN:
        return kind, value
    if depth == _DEPTH_LIMIT:
        return id(value)
    depth += 1
    if kind is dict:
        return kind, freeze([*value.items()], depth)
    if kind is tuple or kind is list:
        return kind, *[freeze(item, depth) for item in value]
    if kind is types.GenericAlias:
        return value.__origin__, freeze(value.__args__, depth)
    if kind is types.FunctionType:
        cells = [_attribute(cell, "cell_contents") for cell in value.__closure__ or ()]
        state = [cells, value.__defaults__, value.__kwdefaults__, vars(value)]
        return id(value.__code__), id(value.__globals__), freeze(state, depth)
    if isinstance(value, float | np.generic):
        return kind, np.asarray(value).tobytes()
    return (kind, value) if isinstance(value, np.dtype | PurePath) else id(value)


def freeze_named(values: Mapping[str, Any]) -> Hashable:
    """As `freeze`, and quick for the usual keywords of a call."""
    key: tuple[Any, ...] = ()
    for name, value in values.items():
        key += name, (value,) if type(value) is int else freeze(value, 1)
    return key


class Guards:
    """The state of everything that the roots lead to."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self._is_complete = True
        #: Python expressions, and the objects that their variables stand for.
        self._checks: list[str] = []
        self._variables: dict[str, Any] = {"same": operator.is_, "content_of": _content_of}
        #: Also keeps the objects alive, for the keys that hold their ids.
        self._seen: dict[int, Any] = {}
        self._definitions: list[tuple[types.FunctionType, tuple[Any, ...]]] = []
        self._pending = list(roots)
        self._modules: list[types.ModuleType] = []
        self._names: set[str] = set()
        self._watched_names: set[tuple[int, str]] = set()
        self._explore()
        # One compiled expression is several times quicker than a loop over the checks.
        condition = " and ".join([str(self._is_complete), *self._checks])
        self._condition: Callable[[], bool] = eval(f"lambda: {condition}", self._variables)

    def hold(self) -> bool:
        try:
            return self._condition()
        except (KeyError, ValueError, RuntimeError):
            return False  # Something was deleted, or another thread is changing it.

    def definitions_hold(self) -> bool:
        """The rest, which is slow to read: no function has been given other code or defaults."""
        return all(all(map(operator.is_, _DEFINITION(x), y)) for x, y in self._definitions)

    def _require(self, expression: str, *objects: object) -> None:
        names = [f"v{len(self._variables) + number}" for number in range(len(objects))]
        self._variables.update(zip(names, objects, strict=True))
        self._checks.append(expression.format(*names))

    def _explore(self) -> None:
        while self._pending and self._is_complete:
            value = self._pending.pop()
            if id(value) not in self._seen and not isinstance(value, _IMMUTABLE):
                self._seen[id(value)] = value
                self._is_complete = len(self._seen) <= _OBJECT_LIMIT
                self._visit(value)
            if not self._pending:
                # Any code that was found may take any name that it has from any module.
                takes_any = not self._names.isdisjoint({"getattr", "vars", "__dict__"})
                for table in map(vars, self._modules):
                    self._watch_names(table, table if takes_any else self._names & table.keys())
                if not self._names.isdisjoint({"argv", "parse_args", "parse_known_args"}):
                    self._watch_names(vars(sys), ["argv"])

    def _visit(self, value: Any) -> None:
        if isinstance(value, types.ModuleType):
            if not _is_library(value.__name__):
                self._modules.append(value)
        elif isinstance(value, types.FunctionType):
            self._visit_function(value)
        elif isinstance(value, type):
            if not _is_library(value.__module__):
                self._watch_items(vars(value))
                self._pending += value.__bases__
        elif isinstance(value, NpuTensor | np.ndarray | bytearray | array.array | memoryview):
            self._require("content_of({}) == {}", value, _content_of(value))
            if isinstance(value, np.ndarray) and value.dtype.hasobject:
                self._pending += value.flat
        elif isinstance(value, io.IOBase) or f"{type(value).__module__}.".startswith(_UNWATCHED):
            self._pending.append(getattr(value, "__dict__", {}).get("__wrapped__"))
        elif hasattr(type(value), "__array__"):
            self._is_complete = False
        else:
            self._visit_object(value)

    def _visit_object(self, value: Any) -> None:
        if isinstance(value, dict | types.MappingProxyType):
            self._watch_items(value)
        elif isinstance(value, tuple | frozenset):
            self._pending += value
        elif isinstance(value, list | set | collections.deque):
            self._watch_members(value)
        kind = type(value)
        slots = [
            name
            for base in kind.__mro__
            if "__slots__" in vars(base)
            for name, member in vars(base).items()
            if isinstance(member, types.MemberDescriptorType)
        ]
        for name in (*_PARTS.get(kind, ()), *slots):
            part = _attribute(value, name)
            self._require("getattr({}, {}, {}) is {}", value, name, _ABSENT, part)
            self._pending.append(part)
        self._pending += [kind, vars(value) if kind.__dictoffset__ else None]

    def _visit_function(self, function: types.FunctionType) -> None:
        cells = function.__closure__ or ()
        if _is_library(function.__globals__.get("__name__", "")):
            # It may be a decorator's wrapper around one of the user's.
            self._pending += [_attribute(cell, "cell_contents") for cell in cells]
            return
        self._definitions.append((function, _DEFINITION(function)))
        self._pending += [*cells, *_DEFINITION(function)[1:], vars(function) or None]
        self._visit_code(function.__code__, function.__globals__)

    def _visit_code(self, code: types.CodeType, table: dict[str, Any]) -> None:
        self._names.update(code.co_names)
        for instruction in dis.get_instructions(code):
            name = instruction.argval
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                self._watch_names(table, table if name in ("globals", "eval", "exec") else [name])
            elif instruction.opname == "IMPORT_NAME":
                relative = f"{table.get('__package__')}.{name}".rstrip(".")
                self._pending += map(sys.modules.get, (name, name.partition(".")[0], relative))
        for constant in code.co_consts:
            if isinstance(constant, types.CodeType):
                self._visit_code(constant, table)

    def _watch_names(self, table: dict[str, Any], names: Iterable[str]) -> None:
        for name in list(names):
            if not name.startswith("__") and (id(table), name) not in self._watched_names:
                self._watched_names.add((id(table), name))
                if name in table:
                    self._require("{}[{}] is {}", table, name, table[name])
                else:
                    self._require("{} not in {}", name, table)
                self._pending.append(table.get(name))

    def _watch_items(self, table: Mapping[Any, Any]) -> None:
        self._watch_members(table.keys())
        self._watch_members(table.values())

    def _watch_members(self, collection: Collection[Any]) -> None:
        members = list(collection)
        self._require("len({}) == {}", collection, len(members))
        if members:
            self._require("all(map(same, {}, {}))", collection, members)
        self._pending += members


def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    if package not in sys.stdlib_module_names:
        return package in _LIBRARIES
    # A file of the user's may have the same name, as profile.py has.
    file = getattr(sys.modules.get(package), "__file__", None)
    return file is None or file.startswith(_STANDARD_LIBRARY)


def _attribute(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name, _ABSENT)
    except ValueError:  # An empty cell.
        return _ABSENT


def _content_of(value: Any) -> tuple[object, ...]:
    view = np.asarray(value)
    return view.shape, view.dtype, view.tobytes()
