"""`with rt.sequence(...)`, until July 2026: calls are recorded, and made when the program resolves."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from aie._eras.early_waits import Transfer, await_writers
from aie._eras.keywords import renamed
from aie.dialects.aie import TraceMode
from aie.helpers.taplib import TensorAccessPattern
from aie.ir import DesignError, DesignTypeError, Location
from aie.ir._location import warn
from aie.iron._arguments import array_of, listed
from aie.iron._scope import gather
from aie.iron.buffer import Buffer
from aie.iron.dataflow import ObjectFifoHandle
from aie.iron.device import Tile
from aie.iron.lock import WorkerRuntimeBarrier
from aie.iron.runtime import Runtime, RuntimeData, TaskGroup, sync_parameters
from aie.iron.runtime.endpoint import give_to_host
from aie.iron.worker import Worker

_USUAL_TRACE_ARGUMENT = 4


class RecordingRuntime(Runtime):
    """What `Runtime()` gives when it has no function."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._calls: list[tuple[Location, Callable[[], object]]] = []
        self._moved: list[object] = []
        self._started: list[Transfer] = []
        self._inline_buffers: list[Buffer] = []
        self._asks_strictness = "strict_task_groups" in keywords

    @contextlib.contextmanager
    def sequence(self, *input_types: Any) -> Iterator[Any]:
        if self._entries:
            raise DesignError("a Runtime has one sequence; make another Runtime for this one")
        self._entries = [RuntimeData(type) for type in input_types]
        yield self._entries[0] if len(self._entries) == 1 else tuple(self._entries)

    def start(self, *workers: Worker) -> None:
        self._workers += listed(workers, Worker, "start()")

    @renamed(placement="tile")
    def fill(
        self,
        in_fifo: ObjectFifoHandle,
        source: RuntimeData,
        tap: Any = None,
        task_group: TaskGroup | None = None,
        wait: bool = False,
        tile: Tile | None = None,
        packet: tuple[int, int] | None = None,
        offset_parameter: Any = None,
    ) -> None:
        end = self._host_end("fill", in_fifo, source, tap, tile)

        def start() -> None:
            transfer = Transfer(end, source, tap)
            if offset_parameter is None and isinstance(tap, TensorAccessPattern | None):
                await_writers(transfer, self._started)
            end.fill(source, tap, wait, packet, offset_parameter, task_group)
            self._started.append(transfer)

        self._record(start)

    @renamed(placement="tile")
    def drain(
        self,
        out_fifo: ObjectFifoHandle,
        dest: RuntimeData,
        tap: Any = None,
        task_group: TaskGroup | None = None,
        wait: bool = False,
        tile: Tile | None = None,
        packet: tuple[int, int] | None = None,
        offset_parameter: Any = None,
    ) -> None:
        end = self._host_end("drain", out_fifo, dest, tap, tile)

        def start() -> None:
            task = end.drain(dest, tap, wait, packet, offset_parameter, task_group)
            was_awaited = wait and task_group is None and offset_parameter is None
            self._started.append(Transfer(end, dest, tap, task if was_awaited else None))

        self._record(start)

    def task_group(self) -> TaskGroup:
        return TaskGroup()

    def finish_task_group(self, task_group: TaskGroup) -> None:
        self._record(task_group.finish)

    def set_barrier(self, barrier: WorkerRuntimeBarrier, value: int) -> None:
        self._record(lambda: barrier.set(value))

    def sync_parameters(self) -> None:
        self._record(sync_parameters)

    def inline_ops(self, inline_func: Callable[..., object], inline_args: Sequence[Any]) -> None:
        arguments = list(inline_args)
        for argument in gather(arguments):
            if isinstance(argument, ObjectFifoHandle) and argument.endpoint is None:
                self._fifos.add(give_to_host(argument))
            elif isinstance(argument, Buffer):
                self._inline_buffers.append(argument)
        self._record(lambda: inline_func(*arguments))

    def enable_trace(self, trace_size: int | None = None, *arguments: Any, **keywords: Any) -> None:
        # Until March 2026 the offset stood second, where the workers stand later.
        if arguments and (isinstance(arguments[0], int) or _are_workers(arguments[1:2])):
            keywords["trace_offset"], arguments = arguments[0], arguments[1:]
        self._enable_trace(trace_size, *arguments, **keywords)

    def _enable_trace(
        self,
        trace_size: int | None,
        workers: Sequence[Worker] | None = None,
        ddr_id: int | None = None,
        coretile_events: Sequence[Any] | None = None,
        coremem_events: Sequence[Any] | None = None,
        memtile_events: Sequence[Any] | None = None,
        shimtile_events: Sequence[Any] | None = None,
        egress_shim_col: int = 0,
        *,
        trace_offset: int | None = None,
        reuse_output_buffer: bool = False,
        core_trace_mode: TraceMode = TraceMode.EventTime,
    ) -> None:
        from aie.iron._tracing import Tracing

        events = {
            "coretile_events": coretile_events,
            "coremem_events": coremem_events,
            "memtile_events": memtile_events,
            "shimtile_events": shimtile_events,
        }
        host = {"reuse_output_buffer": reuse_output_buffer, "egress_shim_col": egress_shim_col}
        self._trace_argument = -1 if reuse_output_buffer else ddr_id
        self._trace_offset = trace_offset
        self._tracing = (
            Tracing(trace_size, workers, events, core_trace_mode, host) if trace_size else None
        )

    def _host_end(
        self, method: str, handle: ObjectFifoHandle, data: object, tap: Any, tile: Tile | None
    ) -> ObjectFifoHandle:
        if not isinstance(handle, ObjectFifoHandle):
            side = "prod" if method == "fill" else "cons"
            raise DesignTypeError(f"{method}() takes a handle first, from fifo.{side}()")
        handle._check_side(method, is_producer=method == "fill")
        end = give_to_host(handle, tile)
        self._fifos.add(end)
        self._moved.append(data)
        if isinstance(data, RuntimeData) and isinstance(tap, TensorAccessPattern):
            _widen(data, tap)
        return end

    def _allow_what_placers_did(self, workers: list[Worker]) -> None:
        """Programs that pass a placer may be older than two of today's rules."""
        self._is_strict &= self._asks_strictness
        for buffer in self._inline_buffers:
            if buffer.tile is None and workers:
                buffer._home = workers[0].tile

    def _record(self, call: Callable[[], object]) -> None:
        self._calls.append((Location.caller(), call))

    def _start_trace(self) -> None:
        if self._tracing is not None:
            from aie._eras.trace import trace_argument

            # Hosts of that time pass the trace fifth, unless the design has data there.
            argument = self._trace_argument
            if argument is None:
                fifth = self._entries[_USUAL_TRACE_ARGUMENT : _USUAL_TRACE_ARGUMENT + 1]
                is_free = not any(entry in self._moved for entry in fifth)
                argument = _USUAL_TRACE_ARGUMENT if is_free else len(self._entries)
            with self._tracing.location:
                self._tracing.host["ddr_id"] = trace_argument(argument, self._trace_offset)
        super()._start_trace()

    def _trace(self, arguments: list[Any]) -> None:
        self._started = []
        for location, call in self._calls:
            with location:
                call()


def _widen(data: RuntimeData, tap: TensorAccessPattern) -> None:
    """Nothing checked an argument's type then, so the pattern's tensor is what the host passes."""
    declared, described = math.prod(data.shape), math.prod(tap.tensor_dims)
    last = tap.offset + sum((size - 1) * stride for size, stride in tap.transformation_dims)
    if declared <= last < described:
        warn(
            f"this moves part of a tensor of {described} elements, and the argument is declared "
            f"with {declared}; the host must pass {described}",
            Location.caller(),
        )
        data.arr_type = array_of(tap.tensor_dims, data.dtype)


def _are_workers(arguments: Sequence[Any]) -> bool:
    return any(isinstance(argument, Worker) for argument in gather(arguments))
