"""Finds a name for a part whose own statement gives it none, as in a loop or a comprehension."""

from __future__ import annotations

import collections
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType
from typing import Any

from aie.ir._location import is_users

from ._scope import Part

_MAX_NESTING = 3
_MAX_SEARCHED = 4096  # Longer lists hold data, not parts.
_CONTAINERS = (list, tuple, dict)


def note_holders() -> None:
    """Tells parts where the callers keep them. Those may return before the program is resolved."""
    holders: dict[Part, str] = {}
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if is_users(frame):
            # An outer frame overrules a helper's parameter, and a list the variable of its loop.
            found = sorted(_parts_in(frame.f_locals), key=lambda entry: _is_element(entry[1]))
            holders.update(found)
        frame = frame.f_back
    for part, path in holders.items():
        if part.holder is None or (_is_element(path) and not _is_element(part.holder)):
            part.holder = path


def note_parameters(function: Callable[..., object], arguments: Sequence[Any]) -> None:
    """A part that no variable holds is known by the parameter that it is passed for."""
    bound = inspect.signature(function, follow_wrapped=False).bind(*arguments)
    passed = {name: getattr(value, "fifo", value) for name, value in bound.arguments.items()}
    for part, path in _parts_in(passed):
        if part._label() is None:
            part.holder = path


def choose_variables(parts: Iterable[Part]) -> None:
    """A part keeps the variable of its statement, unless that went on to hold others."""
    listed = [part for part in parts if part.holder is not None]
    uses = collections.Counter((part.kind, part.variable) for part in listed)
    for part in listed:
        is_shared = uses[part.kind, part.variable] > 1
        if part.variable is None or (is_shared and _is_element(part.holder or "")):
            part.variable = part.holder


def _is_element(path: str) -> bool:
    return path.endswith("]")


def _parts_in(variables: dict[str, Any]) -> Iterator[tuple[Part, str]]:
    attributes = getattr(variables["self"], "__dict__", {}) if "self" in variables else {}
    for name, value in [*variables.items(), *attributes.items()]:
        if isinstance(name, str) and not name.startswith(("_", ".")):
            yield from _search(name, value, _MAX_NESTING)


def _search(path: str, value: Any, nesting: int) -> Iterator[tuple[Part, str]]:
    # By `type`, since `isinstance` would run the code of a lazy proxy.
    if issubclass(type(value), Part):
        yield value, path
    elif nesting and type(value) in _CONTAINERS and len(value) <= _MAX_SEARCHED:
        for key, item in list(value.items()) if isinstance(value, dict) else enumerate(value):
            if type(item) in (int, float, str) and not isinstance(value, dict):
                return
            if isinstance(key, (int, str, tuple)):
                yield from _search(f"{path}[{key!r}]".replace(" ", ""), item, nesting - 1)
