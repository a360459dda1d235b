"""Locks, and barriers between the sequence and the workers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aie.dialects.aie import LockAction, lock, use_lock
from aie.dialects.aiex import set_lock_value
from aie.ir import Location
from aie.ir._location import warn

from ._naming import NamedPart
from ._scope import Part, Scope, current_scope, tracing_sequence, tracing_worker
from .device.tile import Tile, checked_tile

if TYPE_CHECKING:
    from .worker import Worker


class Lock(NamedPart):
    """A counting lock of a tile, for workers and for `TileDma`.

    Args:
        tile: Its tile.
        lock_id: Its number there. By default the compiler chooses.
        init: Its count at the start.
        name: The symbol. By default `lock_0`, `lock_1` and so on.
    """

    kind = "lock"
    stem = "lock_"

    def __init__(
        self, tile: Tile, lock_id: int | None = None, init: int = 0, name: str | None = None
    ) -> None:
        super().__init__(name)
        self.tile = checked_tile(tile, str(self))
        self.lock_id, self.init = lock_id, init

    def acquire(self, value: int = 1) -> None:
        """In a worker, waits until the count is at least `value`, and subtracts that."""
        use_lock(self, LockAction.AcquireGreaterEqual, value)

    def acquire_exact(self, value: int = 1) -> None:
        """In a worker, waits until the count equals `value`."""
        use_lock(self, LockAction.Acquire, value)

    def release(self, value: int = 1) -> None:
        """In a worker, adds `value` to the count."""
        use_lock(self, LockAction.Release, value)

    def set(self, value: int) -> None:
        """In the sequence, overwrites the count."""
        tracing_sequence("set()")
        set_lock_value(self, value)

    def _emit(self, scope: Scope) -> Any:
        name = scope.names.claim(self)
        return lock(self.tile, lock_id=self.lock_id, init=self.init, sym_name=name)


class _BarrierLock(Part):
    kind = "barrier"

    def __init__(self, barrier: WorkerRuntimeBarrier, worker: Worker) -> None:
        super().__init__()
        self.location = barrier.location
        self._barrier, self._worker = barrier, worker

    def _label(self) -> str | None:
        return self._barrier._label()

    def _emit(self, scope: Scope) -> Any:
        return lock(self._worker.tile, init=self._barrier.initial_value or None)


class WorkerRuntimeBarrier(Part):
    """Holds workers until the sequence lets them go, as after it has written their parameters.

    Each worker that has it gets a lock, whose count starts at `initial_value`.
    """

    kind = "barrier"

    def __init__(self, initial_value: int = 0) -> None:
        super().__init__()
        self.initial_value = initial_value
        self._locks: dict[Worker, _BarrierLock] = {}

    def wait_for_value(self, value: int) -> None:
        """In a worker, waits until its count equals `value`."""
        use_lock(self._lock_of(tracing_worker("wait_for_value()")), LockAction.Acquire, value)

    def release_with_value(self, value: int) -> None:
        """In a worker, adds `value` to its count."""
        use_lock(self._lock_of(tracing_worker("release_with_value()")), LockAction.Release, value)

    def set(self, value: int) -> None:
        """In the sequence, overwrites each worker's count."""
        tracing_sequence("set()")
        locks = [each for each in self._locks.values() if each._scope is current_scope()]
        if not locks:
            warn(f"no worker has {self._cited()}, so this sets nothing", Location.caller())
        for each in locks:
            set_lock_value(each, value)

    def _lock_of(self, worker: Worker) -> _BarrierLock:
        if worker not in self._locks:
            self._locks[worker] = _BarrierLock(self, worker)
        return self._locks[worker]
