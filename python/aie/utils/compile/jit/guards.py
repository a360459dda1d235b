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
import itertools
import operator
import sys
import types
from collections.abc import Collection, Hashable, Iterable, Mapping
from pathlib import PurePath
from typing import Any

import numpy as np

from aie.utils.hostruntime.tensor_class import NpuTensor

_ABSENT = object()
#: Past this many objects, checking them would be no quicker than running the function.
_OBJECT_LIMIT = 5000
_DEPTH_LIMIT = 8

_PLAIN = frozenset({type(None), bool, int, str, bytes, range, type})
_IMMUTABLE = (
    type(None), int, float, complex, str, bytes, range, np.generic, np.dtype, PurePath, enum.Enum,
    types.GenericAlias,
)  # fmt: skip
#: Their code is taken not to depend on state of its own.
_LIBRARIES = {*sys.stdlib_module_names, "aie", "ml_dtypes", "numpy", "scipy", "tessera", "torch"}
#: Objects of these modules' classes lead far, and have no bearing on a design.
_UNWATCHED = ("aie.ir.", "aie.utils.callabledesign.", "aie.utils.compile.", "logging.", "typing.")
#: The attributes through which builtin objects lead to others.
_PARTS: Mapping[type, tuple[str, ...]] = {
    types.FunctionType: ("__code__", "__defaults__", "__kwdefaults__"),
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
        kinds = (*map(type, value), *map(type, value.values()))
        if _PLAIN.issuperset(kinds):
            return kinds, *value.items()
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


class Guards:
    """The state of everything that the roots lead to."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self._is_complete = True
        # Parallel lists, so that each check is one loop in C.
        self._tables: list[dict[str, Any]] = []
        self._keys: list[str] = []
        self._owners: list[Any] = []
        self._attributes: list[str] = []
        self._collections: list[Collection[Any]] = []
        self._arrays: list[Any] = []

        #: Also keeps the objects alive, for the keys that hold their ids.
        self._seen: dict[int, Any] = {}
        self._pending = list(roots)
        self._modules: list[types.ModuleType] = []
        self._names: set[str] = set()
        self._watched_names: set[tuple[int, str]] = set()
        self._explore()
        self._lengths = list(map(len, self._collections))
        self._objects = list(self._current_objects())
        self._contents = list(map(_content_of, self._arrays))

    def hold(self) -> bool:
        try:
            return (
                self._is_complete
                and list(map(len, self._collections)) == self._lengths
                and all(map(operator.is_, self._current_objects(), self._objects))
                and (not self._arrays or list(map(_content_of, self._arrays)) == self._contents)
            )
        except (ValueError, RuntimeError):  # A cell was emptied, or another thread is writing.
            return False

    def _current_objects(self) -> Iterable[Any]:
        absent = itertools.repeat(_ABSENT)
        return itertools.chain(
            map(dict.get, self._tables, self._keys, absent),
            map(getattr, self._owners, self._attributes, absent),
            *self._collections,
        )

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

    def _visit(self, value: Any) -> None:
        if isinstance(value, types.ModuleType):
            if not _is_library(value.__name__):
                self._modules.append(value)
        elif isinstance(value, type):
            if not _is_library(value.__module__):
                self._watch_items(vars(value))
                self._pending += value.__bases__
        elif isinstance(value, NpuTensor | np.ndarray | bytearray | array.array | memoryview):
            self._arrays.append(value)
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
            self._collections.append(value)
            self._pending += value
        elif isinstance(value, types.FunctionType):
            self._pending += value.__closure__ or ()
            if not _is_library(value.__globals__.get("__name__", "")):
                self._visit_code(value.__code__, value.__globals__)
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
            self._is_complete &= part is not _ABSENT or kind is not types.CellType
            if self._is_complete:
                self._owners.append(value)
                self._attributes.append(name)
                self._pending.append(part)
        attributes = vars(value) if kind.__dictoffset__ else None
        if attributes or kind is not types.FunctionType:
            self._pending += [attributes, kind]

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
                self._tables.append(table)
                self._keys.append(name)
                self._pending.append(table.get(name))

    def _watch_items(self, table: Mapping[Any, Any]) -> None:
        self._collections += [table.keys(), table.values()]
        self._pending += [*table.keys(), *table.values()]


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _attribute(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name, _ABSENT)
    except ValueError:  # An empty cell.
        return _ABSENT


def _content_of(value: Any) -> tuple[object, ...]:
    view = np.asarray(value)
    return view.shape, view.dtype, view.tobytes()
