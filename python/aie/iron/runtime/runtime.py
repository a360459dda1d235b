"""The runtime sequence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.dialects.aiex import ConfigureOp, RunOp, runtime_sequence
from aie.ir import DesignError, DesignTypeError, Location, Type, as_type, as_value, enclosing

from .._arguments import check_call, checked, is_array_type
from .._holders import note_holders
from .._scope import Part, Scope, gather
from ..dataflow.flow import Flow
from ..dataflow.handle import ObjectFifoHandle
from ..dataflow.tile_dma import TileDma
from ..lock import Lock
from ..task import SequenceTasks
from .data import RuntimeData
from .endpoint import give_to_host

if TYPE_CHECKING:
    from .._tracing import Tracing
    from ..configuration import DeviceConfiguration
    from ..worker import Worker


class Runtime(Part):
    """What the host does at each launch: a function that fills and drains fifos.

    The function is traced once, with something for each of `fn_args`:

    | Entry | The function gets |
    |---|---|
    | An array type | A new argument of the sequence, as `RuntimeData` |
    | A scalar type, or a `DispatchTime` parameter | A new argument, as a value |
    | An integer | A constant |
    | Anything else | The same object. Handles, also in lists, become the host's |

    Args:
        seq_fn: The function.
        fn_args: See above.
        strict_task_groups: Refuses a mix of tasks with and without a group.
        name: The sequence's symbol.
    """

    kind = "sequence"

    def __new__(cls, seq_fn: object = None, *arguments: Any, **keywords: Any) -> Runtime:
        if cls is Runtime and seq_fn is None:
            from aie._eras.sequence import RecordingRuntime

            return super().__new__(RecordingRuntime)
        return super().__new__(cls)

    def __init__(
        self,
        seq_fn: Callable[..., object] | None = None,
        fn_args: Sequence[Any] | None = None,
        *,
        strict_task_groups: bool = True,
        name: str = "sequence",
    ) -> None:
        super().__init__()
        self.name = name
        self.flows: list[Flow] = []
        self.locks: list[Lock] = []
        self.tile_dmas: list[TileDma] = []
        self._seq_fn = seq_fn
        self._is_strict = strict_task_groups
        self._entries = [_entry_for(entry) for entry in check_call(seq_fn, fn_args, "seq_fn")]
        note_holders()
        self._fifos = {
            give_to_host(entry)
            for entry in gather(self._entries)
            if isinstance(entry, ObjectFifoHandle)
        }
        self._workers: list[Worker] = []  # Those that the sequence brings to its program.
        self._tracing: Tracing | None = None
        self._configuration: DeviceConfiguration | None = None

    def add_flow(self, flow: Flow) -> None:
        """Adds a `Flow` or a `PacketFlow` to the design."""
        self.flows.append(checked(flow, Flow, "add_flow()"))

    def add_lock(self, lock: Lock) -> None:
        """Adds a `Lock` to the design. One that a worker or a descriptor uses is added anyway."""
        self.locks.append(checked(lock, Lock, "add_lock()"))

    def add_tile_dma(self, tile_dma: TileDma) -> None:
        """Adds a `TileDma` to the design."""
        self.tile_dmas.append(checked(tile_dma, TileDma, "add_tile_dma()"))

    def call(self, *args: Any) -> None:
        """Runs this sequence from another, within `configure()` of its `DeviceConfiguration`."""
        configure, home = enclosing("aiex.configure"), self._configuration
        if home is None:
            raise DesignError(f"{self._cited()} belongs to no DeviceConfiguration")
        if not isinstance(configure, ConfigureOp) or configure.symbol.value != home.name:
            raise DesignError(f"{self._cited()} can be called only within configure() of {home}")
        types = self._types()
        if len(args) != len(types):
            raise DesignTypeError(f"{self._cited()} takes {len(types)} arguments, not {len(args)}")
        RunOp(self.name, [as_value(value, type) for value, type in zip(args, types, strict=True)])

    def _label(self) -> str:
        return self.name

    def _place(self) -> Location:
        return self.location

    def _types(self) -> list[Type]:
        return [type for type in map(_argument_type, self._entries) if type is not None]

    def _emit(self, scope: Scope) -> Any:
        def body(*arguments: Any) -> None:
            self._start_trace()
            self._trace(self._bind(arguments))
            tasks.finish()

        tasks = scope.tasks = SequenceTasks(self._is_strict)
        try:
            return runtime_sequence(*self._types(), sym_name=self.name)(body)
        finally:
            scope.tasks = None

    def _start_trace(self) -> None:
        if self._configuration and self._configuration._tracing:
            self._configuration._tracing.start()

    def _trace(self, arguments: list[Any]) -> None:
        if self._seq_fn is not None:
            self._seq_fn(*arguments)

    def _bind(self, arguments: Sequence[Any]) -> list[Any]:
        """What the function gets, given the sequence's arguments."""
        remaining = enumerate(arguments)
        bound = []
        for entry in self._entries:
            if isinstance(entry, RuntimeData):
                _, entry._op = next(remaining)
            elif hasattr(entry, "scalar_type"):
                entry.position, entry = next(remaining)
            elif isinstance(entry, Type):
                _, entry = next(remaining)
            elif isinstance(entry, np.integer):
                entry = as_value(int(entry), as_type(type(entry)))
            elif isinstance(entry, int) and not isinstance(entry, bool):
                entry = as_value(entry, as_type(np.int32))
            bound.append(entry)
        return bound


def _entry_for(entry: Any) -> Any:
    """Array types become `RuntimeData`, and scalar types those of MLIR."""
    if is_array_type(entry):
        return RuntimeData(entry)
    if isinstance(entry, np.dtype) or (isinstance(entry, type) and issubclass(entry, np.generic)):
        return as_type(entry)
    return entry


def _argument_type(entry: Any) -> Type | None:
    if isinstance(entry, RuntimeData):
        return as_type(entry.arr_type)
    if hasattr(entry, "scalar_type"):
        return as_type(entry.scalar_type)
    return entry if isinstance(entry, Type) else None
