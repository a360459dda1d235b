"""Finds Python variables that a traced loop or branch assigns, and that Python then goes on to read.

The block is traced once, so such a variable has the same content on every path of the device.
"""

from __future__ import annotations

import bisect
import dis
import functools
import heapq
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from aie.ir._location import Location
from aie.ir._value import Value, is_number

_READS = ("LOAD_FAST", "LOAD_NAME", "LOAD_DEREF", "LOAD_GLOBAL")
_WRITES = ("STORE_FAST", "STORE_NAME", "STORE_DEREF", "STORE_GLOBAL", "DELETE_FAST", "DELETE_NAME")
_NEVER_GO_ON = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_ABSOLUTE", "RETURN_", "RAISE_", "RERAISE")
_JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
#: A longer list is data, and would slow the tracing of each loop.
_MOST_ENTRIES = 64


class Variables:
    """What the variables of a frame hold as a block starts."""

    def __init__(self, frame: FrameType) -> None:
        self._before = dict(frame.f_locals)
        self._held = dict(_numbers_held_by(self._before))

    def changed(self, frame: FrameType) -> Iterator[tuple[str, object]]:
        """Each of them that holds something else now, with that."""
        for name, new in list(frame.f_locals.items()):
            old = self._before.get(name, new)
            is_plain = type(old) is type(new) and isinstance(new, (int, float, str))
            if old is not new and not (is_plain and old == new):
                yield name, new

    def changed_within(self) -> Iterator[tuple[str, str, object]]:
        """The same for the numbers in their lists, dictionaries and objects, each with its path."""
        for (name, path), new in _numbers_held_by(self._before):
            old = self._held.get((name, path), new)
            if old is not new and not (is_number(old) and is_number(new) and old == new):
                yield name, name + path, new


def _numbers_held_by(variables: dict[str, Any]) -> Iterator[tuple[tuple[str, str], object]]:
    for name, holder in variables.items():
        for step, entry in _entries_of(holder):
            for path, each in [(step, entry), *((step + x, y) for x, y in _entries_of(entry))]:
                if is_number(each) or (isinstance(each, Value) and not each.is_handle):
                    yield (name, path), each


def _entries_of(holder: object) -> list[tuple[str, object]]:
    """Those of a short list or dictionary, or the attributes of an object of the user's."""
    if isinstance(holder, (list, dict)):
        keyed = holder.items() if isinstance(holder, dict) else enumerate(holder)
        return [(f"[{x!r}]", y) for x, y in keyed] if len(holder) <= _MOST_ENTRIES else []
    if type(holder).__module__.partition(".")[0] in ("aie", "builtins"):
        return []
    return [(f".{x}", y) for x, y in getattr(holder, "__dict__", {}).items()]


def next_read(frame: FrameType, name: str) -> Location | None:
    """Where `frame` may read the variable before it assigns it. At a `for`, that is after the loop."""
    code = _code_of(frame.f_code)
    here = code.position_of(frame.f_lasti)
    step = code.steps[here]
    return code.find_read(name, code.position_of(step.argval) if _is_for(step) else here + 1)


def read_in_next_pass(frame: FrameType, name: str) -> Location | None:
    """The same, for the body of the `for` at which `frame` stands."""
    code = _code_of(frame.f_code)
    here = code.position_of(frame.f_lasti)
    return code.find_read(name, here + 1, stop=here) if _is_for(code.steps[here]) else None


def is_calling(frame: FrameType) -> bool:
    """Whether `frame` is in a call, and not in a statement such as `for`."""
    code = _code_of(frame.f_code)
    return code.steps[code.position_of(frame.f_lasti)].opname.startswith(("CALL", "PRECALL"))


class _Code:
    def __init__(self, code: CodeType) -> None:
        self._code = code
        self.steps = list(dis.get_instructions(code))
        self._offsets = [step.offset for step in self.steps]

    def position_of(self, offset: int) -> int:
        return bisect.bisect_right(self._offsets, offset) - 1

    def find_read(self, name: str, start: int, stop: int | None = None) -> Location | None:
        """The first access from `start` on, if it is a read.

        Of several paths, Python may never take the one that skips an assignment, so the earliest
        access on any of them decides.
        """
        pending, seen = [(0, start)], {stop, len(self.steps)}
        while pending:
            laps, position = heapq.heappop(pending)
            if position in seen:
                continue
            seen.add(position)
            step = self.steps[position]
            if access := _access_to(name, step):
                return self._location_of(step) if access == "LOAD" else None
            if step.opcode in _JUMPS:
                target = self.position_of(step.argval)
                heapq.heappush(pending, (laps + (target <= position), target))
            if not step.opname.startswith(_NEVER_GO_ON):
                heapq.heappush(pending, (laps, position + 1))
        return None

    def _location_of(self, step: dis.Instruction) -> Location:
        lines = (line for first, end, line in self._code.co_lines() if first <= step.offset < end)
        return Location(self._code.co_filename, next(lines) or self._code.co_firstlineno)


@functools.lru_cache(maxsize=256)
def _code_of(code: CodeType) -> _Code:
    return _Code(code)


def _is_for(step: dis.Instruction) -> bool:
    return step.opname == "FOR_ITER"


def _access_to(name: str, step: dis.Instruction) -> str | None:
    """LOAD, STORE or DELETE."""
    if step.opname == "LOAD_FAST_AND_CLEAR" or not step.opname.startswith(_READS + _WRITES):
        return None  # The former only puts a variable aside while a comprehension runs.
    # Python 3.13 fuses two accesses, as in STORE_FAST_LOAD_FAST.
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    verbs = [word for word in step.opname.split("_") if word in ("LOAD", "STORE", "DELETE")]
    return next((verb for verb, each in zip(verbs, names, strict=True) if each == name), None)
