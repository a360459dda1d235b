"""Listens for changes that are too slow to look for at each call.

A count rises whenever a watched file, the environment, the current folder or the definition of a
function may have changed. Looking at those takes as long as a small launch.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import select
import sys
import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any

_PROCESS_EVENTS = frozenset({"os.chdir", "os.putenv", "os.unsetenv", "object.__setattr__"})
#: inotify's IN_MODIFY, IN_ATTRIB and IN_CLOSE_WRITE, and its events for names that come and go.
_CONTENT_EVENTS, _NAME_EVENTS = 0x00E, 0xFC0
#: inotify misses what another machine writes, so the count also rises this often.
_PERIOD_SECONDS = 0.01

_read: ContextVar[set[str] | None] = ContextVar("read", default=None)


class Changes:
    def __init__(self) -> None:
        self._count = 0
        self._libc = ctypes.CDLL(None)
        self._period, self._deadline = _PERIOD_SECONDS, 0.0
        self._queue = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        # Unlike `poll`, it may be asked by several threads at once.
        self._poller = select.epoll()
        if self._queue >= 0:
            self._poller.register(self._queue, select.EPOLLIN)
        sys.addaudithook(self._on_event)
        os.register_at_fork(after_in_child=self._leave_events_to_parent)

    def count(self) -> int:
        if self._poller.poll(0, 1) or time.monotonic() >= self._deadline:
            # Before the events go, so that another thread sees one or the other.
            self._count += 1
            with contextlib.suppress(OSError):
                os.read(self._queue, 1 << 16)
            self._count += 1
            self._deadline = time.monotonic() + self._period
        return self._count

    def watch(self, paths: Iterable[str]) -> None:
        """Files and folders that exist. Any folder on the way to one may be replaced too."""
        for path in paths:
            ways = {Path(path).absolute(), Path(path).resolve()}
            for each in ways.union(*(way.parents for way in ways)):
                events = _NAME_EVENTS if each.is_dir() else _NAME_EVENTS | _CONTENT_EVENTS
                if self._libc.inotify_add_watch(self._queue, os.fsencode(each), events) < 0:
                    self._period = self._deadline = 0

    @contextlib.contextmanager
    def files_read(self) -> Iterator[set[str]]:
        """Gathers the paths that the block opens for reading."""
        paths: set[str] = set()
        token = _read.set(paths)
        try:
            yield paths
        finally:
            _read.reset(token)

    def _leave_events_to_parent(self) -> None:
        self._queue = -1
        self._period = self._deadline = 0

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _PROCESS_EVENTS:
            self._count += 1
        elif event == "open" and (paths := _read.get()) is not None:
            path, _, flags = arguments
            if not isinstance(path, int) and flags & os.O_ACCMODE == os.O_RDONLY:
                paths.add(os.fsdecode(path))


@functools.cache
def changes() -> Changes:
    """That of the process."""
    return Changes()
