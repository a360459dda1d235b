"""Notices a change to what a design was made from, outside the program's own objects."""

from __future__ import annotations

import contextlib
import operator
import os
import sys
import time
from collections.abc import Iterator

from aie.utils.compile.cache import digest_of_file
from aie.utils.compile.dependencies import Inputs
from aie.utils.compile.jit.changes import changes

_STAMP = operator.attrgetter("st_ctime_ns", "st_mtime_ns", "st_size", "st_ino")
_SECOND_NS = 1_000_000_000
#: How far a file's dates may lag behind the clock, if they have fractions of a second.
_TICK_NS = 20_000_000


class Surroundings:
    """These files, the environment and the current folder. It reads a file if its dates differ."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._process = dict(os.environ), os.getcwd()
        self._paths: list[str] = []
        self._stamps: list[tuple[int, ...]] | None = None

    def hold(self) -> bool:
        try:
            return self._process == (dict(os.environ), os.getcwd()) and (
                self._current_stamps() == self._stamps or self._contents_hold()
            )
        except OSError:
            return False

    def _current_stamps(self) -> list[tuple[int, ...]]:
        return list(map(_STAMP, map(os.stat, self._paths)))

    def _contents_hold(self) -> bool:
        self._stamps = None
        self._paths = list({_nearest_existing(path) for path in self._inputs})
        changes().watch(self._paths)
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
    inputs: Inputs = {}
    with changes().files_read() as paths:
        yield inputs
    modules = {getattr(x, "__dict__", {}).get("__file__") for x in list(sys.modules.values())}
    for path in sorted(paths - modules):
        if not path.endswith(".pyc") and not path.startswith(("/dev/", "/proc/", "/sys/")):
            inputs[path] = digest_of_file(path)


def _nearest_existing(path: str) -> str:
    """A folder's dates change when a file appears in it."""
    while not os.path.exists(path) and path != ".":
        path = os.path.dirname(path) or "."
    return path
