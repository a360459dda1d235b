"""The program of one core."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from aie._eras.keywords import renamed
from aie.dialects.aie import AIETileType, core
from aie.ir import DesignError

from ._arguments import check_call, listed
from ._holders import note_holders, note_parameters
from ._scope import Part, Scope, gather
from .buffer import Buffer
from .controlflow import range_
from .dataflow.endpoint import ObjectFifoEndpoint
from .dataflow.handle import ObjectFifoHandle
from .device.tile import AnyComputeTile, Tile, checked_tile
from .lock import WorkerRuntimeBarrier

if TYPE_CHECKING:
    from .dataflow.cascadeflow import CascadeFlow

__all__ = ["Worker", "WorkerRuntimeBarrier"]

_Kind = TypeVar("_Kind")


class Worker(Part, ObjectFifoEndpoint):
    """A core that runs a function over and over.

    The function is called once, in Python, and what it does with its arguments becomes the core's
    program. So Python's `for` and `if` act while it is traced; `range_` and `if_` act on the core.

    Args:
        core_fn: The function, or `None` for a core that idles.
        fn_args: Its arguments. Handles, buffers, kernels, locks and barriers among them, also in
            lists, become the worker's. Other values pass through.
        tile: Where it runs.
        while_true: If false, the function runs only once after the device is loaded.
        stack_size: In bytes; 1,024 by default.
        allocation_scheme: Overrules the tile's.
        trace: Anything but `None` has `Program.enable_trace` trace this worker.
        trace_events: The events to trace here, in place of the program's `coretile_events`.
        dynamic_objfifo_lowering: Chooses objects at run time, where loops would be unrolled.
        data_size: The bytes to keep for the kernels' static data.
    """

    kind = "worker"

    @renamed(placement="tile")
    def __init__(
        self,
        core_fn: Callable[..., object] | None,
        fn_args: Sequence[Any] | None = None,
        tile: Tile | None = AnyComputeTile,
        while_true: bool = True,
        stack_size: int | None = None,
        allocation_scheme: str | None = None,
        trace: object = None,
        trace_events: Sequence[Any] | None = None,
        dynamic_objfifo_lowering: bool | None = None,
        data_size: int | None = None,
    ) -> None:
        Part.__init__(self)
        self.core_fn = core_fn
        self.fn_args = check_call(core_fn, fn_args, "core_fn")
        ObjectFifoEndpoint.__init__(self, _compute_tile(tile or AnyComputeTile))
        if allocation_scheme is not None:
            self.tile.allocation_scheme = allocation_scheme
        self.while_true = while_true
        self.stack_size, self.data_size = stack_size, data_size
        self.trace = trace
        self.trace_events = None if trace_events is None else listed(trace_events, object, "events")
        self.dynamic_objfifo_lowering = dynamic_objfifo_lowering
        self._outgoing_cascades: list[CascadeFlow] = []
        note_holders()
        if core_fn is not None:
            note_parameters(core_fn, self.fn_args)
        for handle in self.fifos:
            handle.endpoint = self
        for buffer in self.buffers:
            buffer._give_to(self)

    @staticmethod
    def grid(rows: int, cols: int, factory: Callable[[int, int], Worker]) -> list[list[Worker]]:
        """A list of rows, each a list of `factory(row, col)`."""
        return [[factory(row, col) for col in range(cols)] for row in range(rows)]

    @property
    def fifos(self) -> list[ObjectFifoHandle]:
        """The handles among its arguments."""
        return self._arguments(ObjectFifoHandle)

    @property
    def buffers(self) -> list[Buffer]:
        """The buffers among its arguments."""
        return self._arguments(Buffer)

    def _arguments(self, kind: type[_Kind]) -> list[_Kind]:
        return [argument for argument in gather(self.fn_args) if isinstance(argument, kind)]

    def _label(self) -> str | None:
        function = getattr(self.core_fn, "__name__", "")
        return super()._label() or (function if function.isidentifier() else None)

    def _emit(self, scope: Scope) -> Any:
        for barrier in self._arguments(WorkerRuntimeBarrier):
            barrier._lock_of(self).resolve()
        scope.worker = self
        try:
            return core(
                self.tile,
                stack_size=self.stack_size,
                dynamic_objfifo_lowering=self.dynamic_objfifo_lowering,
                data_size=self.data_size,
            )(self._trace_body)
        finally:
            scope.worker = None

    def _trace_body(self) -> None:
        for _ in range_(sys.maxsize if self.while_true else 1):
            if self.core_fn is not None:
                self.core_fn(*self.fn_args)


def _compute_tile(tile: Tile) -> Tile:
    """A typed tile is kept, so that buffers and locks can share it while it has no place."""
    if checked_tile(tile, "a Worker").tile_type is None:
        tile = tile.copy()
        tile.tile_type = AIETileType.CoreTile
    if tile.tile_type != AIETileType.CoreTile:
        raise DesignError(f"a Worker requires a compute tile, not {tile!r}")
    return tile
