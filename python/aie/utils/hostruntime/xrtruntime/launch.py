"""One launch of a loaded design."""

from __future__ import annotations

import functools
import operator
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter_ns
from typing import Any

from aie.utils.hostruntime.hostruntime import HostRuntimeError, KernelResult
from aie.utils.hostruntime.xrtruntime.driver import Driver

_BUFFER = operator.attrgetter("_buffer")


class UnreachableArgumentError(TypeError):
    """An argument is no tensor in XRT's memory, so nothing was launched."""


@dataclass
class _Run:
    """A `pyxrt.run` whose arguments are set."""

    run: Any
    buffers: list[Any]
    #: Each drops this object when its tensor dies, so that the memory is freed.
    references: list[weakref.ref[Any]]


class LoadedKernel:
    """Keeps its last run for another launch with the same tensors."""

    def __init__(self, driver: Driver, kernel: Any, leading: tuple[Any, ...]) -> None:
        """`leading` are the arguments that go before the tensors."""
        self._driver, self._kernel, self._leading = driver, kernel, leading
        self._completed = driver.xrt.ert_cmd_state.ERT_CMD_STATE_COMPLETED
        self._last: _Run | None = None

    def launch(self, tensors: Sequence[Any]) -> KernelResult:
        driver, ready = self._driver, self._last
        try:
            buffers = [*map(_BUFFER, tensors)]
        except AttributeError as error:
            raise UnreachableArgumentError(
                f"a design cannot reach a {type(error.obj).__name__}; copy it with iron.tensor()"
            ) from None
        try:
            if ready is None or ready.buffers != buffers:
                ready = self._set_arguments(tensors, buffers)
            if not driver.simulates:
                return self._launch_on_npu(ready)
            start = perf_counter_ns()
            # The exception will hold the report, so that need not be printed too.
            state = ready.run.execute()
            elapsed = perf_counter_ns() - start
        except (RuntimeError, ValueError, IndexError) as error:
            raise HostRuntimeError(f"the launch failed: {error}") from None
        if state is not self._completed:
            raise HostRuntimeError(f"the launch ended with {state.name}.\n{ready.run.report()}")
        return KernelResult(elapsed, True)

    def _launch_on_npu(self, ready: _Run) -> KernelResult:
        for buffer in ready.buffers:
            buffer.sync(self._driver.to_device)
        start = perf_counter_ns()
        ready.run.start()
        state = ready.run.wait()
        elapsed = perf_counter_ns() - start
        if state != self._completed:
            raise RuntimeError(f"it ended with {state}; with TESSERA_TARGET=sim, a report says why")
        for buffer in ready.buffers:
            buffer.sync(self._driver.from_device)
        return KernelResult(elapsed, False)

    def _set_arguments(self, tensors: Sequence[Any], buffers: list[Any]) -> _Run:
        run = self._driver.xrt.run(self._kernel)
        for index, argument in enumerate((*self._leading, *buffers)):
            run.set_arg(index, argument)
        forget = functools.partial(_forget, weakref.ref(self))
        ready = _Run(run, buffers, [weakref.ref(tensor, forget) for tensor in tensors])
        self._last = ready
        return ready


def _forget(owner: weakref.ref[LoadedKernel], _: object) -> None:
    """The reference is weak, since a cycle would keep an unloaded design's context on the NPU."""
    if (kernel := owner()) is not None:
        kernel._last = None
