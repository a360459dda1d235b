"""Until November 2025 a drain with `wait=True` and no group was awaited at once.

Waiting so early can deadlock, so it is kept only where a program counts on it: before a fill that
reads what the drain writes, if the drain does not need that fill.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from aie.helpers.taplib import TensorAccessPattern
from aie.iron import Buffer, Lock, ObjectFifo, ObjectFifoHandle, ObjectFifoLink, RuntimeData, Worker
from aie.iron._scope import gather
from aie.iron.resolvable import Resolvable
from aie.iron.task import Task


@dataclass
class Transfer:
    end: ObjectFifoHandle
    data: RuntimeData
    tap: TensorAccessPattern | None
    #: Set for a drain that an older release would have awaited at once.
    pending: Task | None = None

    @property
    def elements(self) -> int:
        return math.prod(self.data.shape) if self.tap is None else self.tap.numel

    def overlaps(self, other: Transfer) -> bool:
        if self.data is not other.data or self.tap is None or other.tap is None:
            return self.data is other.data
        return bool(np.isin(self.tap._visits(), other.tap._visits()).any())


def await_writers(fill: Transfer, earlier: list[Transfer]) -> None:
    for position, drain in enumerate(earlier):
        if drain.pending and drain.data is fill.data:
            so_far = earlier[: position + 1]
            if _ends_without(fill, drain, so_far) and drain.overlaps(fill):
                # A channel's tokens come in order.
                for each in so_far:
                    if each.pending and each.end is drain.end:
                        each.pending.await_()
                        each.pending = None


def _ends_without(fill: Transfer, drain: Transfer, so_far: list[Transfer]) -> bool:
    """False for work in place whose drain is merely written before its fill."""
    if not _may_feed(fill.end.fifo, drain.end.fifo):
        return any(x.end.is_producer and _may_feed(x.end.fifo, drain.end.fifo) for x in so_far)
    sent, received = (sum(x.elements for x in so_far if x.end is y.end) for y in (fill, drain))
    return sent >= received


def _may_feed(source: ObjectFifo, target: ObjectFifo) -> bool:
    reached = [source]
    for fifo in reached:
        for following in _next_fifos(fifo):
            if following is None or following is target:
                return True
            if following not in reached:
                reached.append(following)
    return False


def _next_fifos(fifo: ObjectFifo) -> Iterator[ObjectFifo | None]:
    """None stands for any fifo, where a worker has other ways to pass data on."""
    for user in (handle.endpoint for handle in fifo._consumers):
        if isinstance(user, ObjectFifoLink):
            yield from (handle.fifo for handle in user.dsts)
        elif isinstance(user, Worker):
            yield from (handle.fifo for handle in user.fifos if handle.is_producer)
            if user._outgoing_cascades or any(map(_may_be_shared, gather(user.fn_args))):
                yield None


def _may_be_shared(argument: object) -> bool:
    if isinstance(argument, Buffer):
        return argument._tile is not None
    return isinstance(argument, (Lock, Resolvable))
