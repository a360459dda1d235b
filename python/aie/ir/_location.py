"""Places in the user's program, and the errors that name them."""

from __future__ import annotations

import bisect
import dis
import functools
import linecache
import sys
import threading
import warnings
from types import CodeType, FrameType

from aie.ir._text import quoted

#: Packages whose frames stand between the user's line and the op that it makes.
_LIBRARY = frozenset({"aie", "contextlib", "numpy"})
_STORES = ("STORE_FAST", "STORE_NAME", "STORE_GLOBAL", "STORE_DEREF")


class _Entered(threading.local):
    def __init__(self) -> None:
        #: Each location of an open `with`, and the frame that holds the statement.
        self.stack: list[tuple[Location | None, FrameType | None]] = [(None, None)]


_entered = _Entered()


class Location:
    """A line of a file, and perhaps the variable that the line assigns.

    Inside `with location:` new ops take that location, except those made by user code that the
    block calls, which take their own lines.
    """

    __slots__ = ("filename", "line", "column", "name")

    def __init__(self, filename: str, line: int, column: int = 0, name: str | None = None) -> None:
        self.filename = filename
        self.line = line
        self.column = column
        self.name = name

    @staticmethod
    def unknown(context: object = None) -> Location:
        return Location("", 0)

    @staticmethod
    def file(filename: str, line: int, col: int, context: object = None) -> Location:
        return Location(filename, line, col)

    @staticmethod
    def caller(named: bool = False) -> Location:
        """The innermost line of the user's code. With `named`, also the variable that it sets."""
        entered, holder = _entered.stack[-1]
        frame: FrameType | None = sys._getframe(1)
        while frame is not None:
            if frame is holder and entered is not None:
                return entered
            if is_users(frame):
                name = _assigned_variable(frame) if named else None
                return Location(frame.f_code.co_filename, frame.f_lineno, 0, name)
            frame = frame.f_back
        return Location.unknown()

    def named(self, name: str | None) -> Location:
        return Location(self.filename, self.line, self.column, name)

    @property
    def start(self) -> int:
        """The column, or else where the line's text starts. The tools quote no line without one."""
        source = linecache.getline(self.filename, self.line)
        return self.column or len(source) - len(source.lstrip()) + 1

    @property
    def text(self) -> str:
        if not self.filename:
            return "loc(unknown)"
        place = f"{quoted(self.filename)}:{self.line}:{self.start}"
        return f"loc({quoted(self.name)}({place}))" if self.name else f"loc({place})"

    def __enter__(self) -> Location:
        # Programs enter an unknown location only because MLIR's bindings demand one.
        _entered.stack.append((self, sys._getframe(1)) if self.filename else _entered.stack[-1])
        return self

    def __exit__(self, *exception: object) -> None:
        _entered.stack.pop()

    def __str__(self) -> str:
        return f"{self.filename}:{self.line}" if self.filename else "<unknown>"

    def __repr__(self) -> str:
        return self.text


class _PlacedError(Exception):
    def __init__(self, message: str, loc: Location | None = None) -> None:
        super().__init__(message)
        self.location = loc or Location.caller()

    def about(self, subject: str) -> _PlacedError:
        """The same error, saying first what it is about."""
        return type(self)(f"{subject}: {self.args[0]}", self.location)

    def __str__(self) -> str:
        return f"{self.location}: {self.args[0]}"


class DesignError(_PlacedError, ValueError):
    """A mistake in a design, at a line of the user's program."""


class DesignTypeError(_PlacedError, TypeError):
    """Something of the wrong kind in a design, at a line of the user's program."""


class DesignIndexError(DesignError, IndexError):
    """An index that lies outside its array."""


def warn(message: str, location: Location) -> None:
    warnings.warn_explicit(message, UserWarning, location.filename, location.line)


def users_frame() -> FrameType | None:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and not is_users(frame):
        frame = frame.f_back
    return frame


def is_users(frame: FrameType) -> bool:
    is_dispatcher = frame.f_code.co_filename == "<__array_function__ internals>"  # Of numpy 1.
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package not in _LIBRARY and not is_dispatcher


def _assigned_variable(frame: FrameType) -> str | None:
    """The variable that takes the result of the call which `frame` is making."""
    offsets, variables = _stores(frame.f_code)
    following = bisect.bisect_right(offsets, frame.f_lasti)
    return variables[following] if following < len(variables) else None


@functools.lru_cache(maxsize=256)
def _stores(code: CodeType) -> tuple[list[int], list[str | None]]:
    """The offset of each instruction, and the variable that it stores, if any."""
    offsets: list[int] = []
    variables: list[str | None] = []
    for instruction in dis.get_instructions(code):
        if instruction.opname == "EXTENDED_ARG":
            continue
        variable = instruction.argval if instruction.opname.startswith(_STORES) else None
        offsets.append(instruction.offset)
        # Python 3.13 fuses a store with the instruction after it.
        variables.append(variable[0] if isinstance(variable, tuple) else variable)
    return offsets, variables
