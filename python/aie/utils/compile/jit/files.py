"""Notices when a file that a design was made from has changed."""

from __future__ import annotations

import contextlib
import functools
import operator
import os
import sys
import time
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from aie.utils.compile.cache import digest_of_file
from aie.utils.compile.dependencies import Inputs

_STAMP = operator.attrgetter("st_ctime_ns", "st_mtime_ns", "st_size", "st_ino")
_SECOND_NS = 1_000_000_000
#: How far a file's dates may lag behind the clock, if they have fractions of a second.
_TICK_NS = 20_000_000

_opened: ContextVar[set[str] | None] = ContextVar("opened", default=None)


class FileWatch:
    """Compares dates, and content only if those differ."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._paths: list[str] = []
        self._stamps: list[tuple[int, ...]] | None = None

    def holds(self) -> bool:
        try:
            return self._current_stamps() == self._stamps or self._holds_by_content()
        except OSError:
            self._paths, self._stamps = [], None
            return False

    def _current_stamps(self) -> list[tuple[int, ...]]:
        return list(map(_STAMP, map(os.stat, self._paths)))

    def _holds_by_content(self) -> bool:
        self._stamps = None
        self._paths = list({_nearest_existing(path) for path in self._inputs})
        now, stamps = time.time_ns(), self._current_stamps()
        if any(digest_of_file(path) != digest for path, digest in self._inputs.items()):
            return False
        # A file that was written just now could be written again and keep its dates.
        changed = [stamp[0] for stamp in stamps]
        if all(abs(now - x) > (_TICK_NS if x % _SECOND_NS else 2 * _SECOND_NS) for x in changed):
            self._stamps = stamps
        return True


@contextlib.contextmanager
def record_reads() -> Iterator[Inputs]:
    """Once the block has ended, holds the files that it opened for reading, but for modules."""
    _listen()
    opened: set[str] = set()
    inputs: Inputs = {}
    token = _opened.set(opened)
    try:
        yield inputs
    finally:
        _opened.reset(token)
    for path in sorted(opened):
        if not path.endswith((".py", ".pyc")) and not path.startswith(("/dev/", "/proc/", "/sys/")):
            inputs[path] = digest_of_file(path)


@functools.cache
def _listen() -> None:
    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            path, _, flags = arguments
            if not isinstance(path, int) and flags & os.O_ACCMODE == os.O_RDONLY:
                opened.add(os.fsdecode(path))

    sys.addaudithook(on_event)


def _nearest_existing(path: str) -> str:
    """A folder's dates change when a file appears in it."""
    while not os.path.exists(path) and path != ".":
        path = os.path.dirname(path) or "."
    return path
