"""A whole design, and the module that it becomes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie._eras.placers import takes_placer
from aie.dialects.aie import TraceMode
from aie.ir import DesignError, InsertionPoint, Module

from ._naming import Names, start_next_program
from .configuration import DeviceConfiguration
from .device import Device, Tile
from .kernel import collect_external_functions, use_plain_names
from .runtime import Runtime
from .worker import Worker


class Program:
    """A device, with the sequence and the workers that run on it.

    Args:
        device: The device, such as `NPU2()` or `iron.get_current_device()`.
        rt: The sequence, or a list of several with different names.
        workers: The workers, also in nested lists. They bring their fifos, buffers and kernels.
    """

    def __init__(
        self,
        device: Device,
        rt: Runtime | Sequence[Runtime],
        workers: Sequence[Worker] | None = None,
    ) -> None:
        runtimes = rt if isinstance(rt, Sequence) else [rt]
        self._configurations = [
            DeviceConfiguration("main", device, workers=workers, runtimes=runtimes)
        ]

    @classmethod
    def compose(
        cls, configurations: Sequence[DeviceConfiguration], *, entry: Runtime | Sequence[Runtime]
    ) -> Program:
        """A program of several configurations. A launch runs `entry`, or the first of a list."""
        entries = list(entry) if isinstance(entry, Sequence) else [entry]
        owners: dict[Runtime, DeviceConfiguration] = {}
        for configuration in configurations:
            for runtime in configuration.runtimes:
                if owners.setdefault(runtime, configuration) is not configuration:
                    raise DesignError(
                        f"{runtime._cited()} belongs to both {owners[runtime]} and {configuration}"
                    )
        if not entries or any(runtime not in owners for runtime in entries):
            raise DesignError("entry must be a Runtime of one of the configurations")
        first = owners[entries[0]]
        first.runtimes.sort(key=lambda runtime: runtime is not entries[0])
        program = cls.__new__(cls)
        program._configurations = sorted(configurations, key=lambda other: other is not first)
        return program

    def enable_trace(
        self,
        trace_size: int | None = None,
        workers: Sequence[Worker | Tile] | None = None,
        reuse_output_buffer: bool = False,
        coretile_events: Sequence[Any] | None = None,
        coremem_events: Sequence[Any] | None = None,
        memtile_events: Sequence[Any] | None = None,
        shimtile_events: Sequence[Any] | None = None,
        egress_shim_col: int = 0,
        core_trace_mode: TraceMode = TraceMode.EventTime,
    ) -> None:
        """Has the hardware trace events into a buffer of the host's.

        Args:
            trace_size: The buffer's size in bytes. With 0 or `None`, nothing is traced.
            workers: The workers to trace, and any other tiles. By default, the workers that have
                `trace` or `trace_events`, or else all.
            reuse_output_buffer: Puts the trace behind the last argument, not in one of its own.
            coretile_events: Up to eight events of each core, from `aie.utils.trace.events`.
            coremem_events: Those of its memory, which is traced if this is given, or if the worker
                is named twice.
            memtile_events: Those of the mem tiles in `workers`.
            shimtile_events: Those of the shim tiles in `workers`.
            egress_shim_col: The column where the trace leaves the array.
            core_trace_mode: What the cores record with each event.
        """
        from ._tracing import Tracing

        events = {
            "coretile_events": coretile_events,
            "coremem_events": coremem_events,
            "memtile_events": memtile_events,
            "shimtile_events": shimtile_events,
        }
        host = {"reuse_output_buffer": reuse_output_buffer, "egress_shim_col": egress_shim_col}
        self._configurations[0]._tracing = (
            Tracing(trace_size, workers, events, core_trace_mode, host) if trace_size else None
        )

    @takes_placer
    def resolve_program(self, device_name: str | None = None) -> Module:
        """Traces the workers and the sequence, and returns the verified module.

        Args:
            device_name: The symbol of the `aie.device`, in place of `main`.
        """
        if device_name is not None:
            self._configurations[0].name = device_name
        module, names = Module.create(), Names()
        try:
            with InsertionPoint(module.body), collect_external_functions() as functions:
                for configuration in self._configurations:
                    configuration._emit(names)
        finally:
            start_next_program()
        for device in module.body.operations:
            use_plain_names(device)
        module.external_functions = functions
        symbols = (op.attributes.get("sym_name") for op in module.operation.walk())
        module.operation.aliases = names.aliases({str(symbol) for symbol in symbols})
        module.operation.verify()
        return module

    def _repr_html_(self) -> str:
        """The design's page, for Jupyter."""
        return self.resolve_program()._repr_html_()
