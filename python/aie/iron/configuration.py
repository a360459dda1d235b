"""One configuration of a device: what its `aie.device` holds, and in which order."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aie.dialects import aie
from aie.dialects.aiex import ConfigureOp
from aie.helpers.dialects.func import FuncBase
from aie.ir import Block, DesignError, DesignTypeError, InsertionPoint, Location, enclosing

from ._arguments import listed
from ._holders import choose_variables, note_holders
from ._naming import NamedPart, Names
from ._scope import Part, Scope, gather, tracing_sequence
from .buffer import Buffer
from .dataflow import ObjectFifo, ObjectFifoLink
from .device import Device
from .kernel import Kernel
from .lock import Lock
from .resolvable import Resolvable
from .runtime import Runtime
from .scratchpad_parameter import ScratchpadParameter
from .worker import Worker

if TYPE_CHECKING:
    from ._tracing import Tracing


class DeviceConfiguration:
    """One of several designs that take turns on a device. `Program.compose` joins them.

    Args:
        name: The symbol of its `aie.device`.
        device: The device.
        workers: Its workers.
        runtimes: Its sequences, each with a name of its own.
    """

    def __init__(
        self,
        name: str,
        device: Device,
        *,
        workers: Sequence[Worker] | None = None,
        runtimes: Sequence[Runtime] | None = None,
    ) -> None:
        if not isinstance(device, Device):
            raise DesignTypeError(
                f"a program needs a device from aie.iron.device, such as NPU2(), not {device!r}"
            )
        self.name, self.device = name, device
        self.location = Location.caller()
        self.workers: list[Worker] = listed(workers, Worker, "workers")
        self.runtimes: list[Runtime] = listed(runtimes, Runtime, "runtimes")
        self._tracing: Tracing | None = None
        note_holders()
        for runtime in self.runtimes:
            runtime._configuration = self

    def __str__(self) -> str:
        return f"configuration `{self.name}`"

    @contextlib.contextmanager
    def configure(self) -> Iterator[None]:
        """In a sequence, loads this configuration. Within the block, `call` its sequences."""
        tracing_sequence("configure()")
        if enclosing("aiex.configure") is not None:
            raise DesignError(f"configure() of {self} is inside another; end that block first")
        with InsertionPoint(Block.create_at_start(ConfigureOp(self.name).regions[0])):
            yield

    def _all_workers(self) -> list[Worker]:
        started = [worker for runtime in self.runtimes for worker in runtime._workers]
        return list(dict.fromkeys(self.workers + started))

    def _emit(self, names: Names) -> None:
        for runtime in self.runtimes:
            runtime._configuration = self
            self._tracing = self._tracing or runtime._tracing
        scope = Scope(self.device, names)
        with self.location, scope.entered():
            aie.device(self.device.resolve(), sym_name=self.name)(_Contents(self, names).emit)


class _Contents:
    """The parts of a configuration. Their order decides the placement, so it is MLIR-AIE's."""

    def __init__(self, configuration: DeviceConfiguration, names: Names) -> None:
        self.configuration = configuration
        runtimes = configuration.runtimes
        self.workers = configuration._all_workers()
        self.arguments = [argument for w in self.workers for argument in gather(w.fn_args)]
        self.flows = [flow for runtime in runtimes for flow in runtime.flows]
        self.locks = [lock for runtime in runtimes for lock in runtime.locks]
        self.tile_dmas = [dma for runtime in runtimes for dma in runtime.tile_dmas]
        handles = [handle for worker in self.workers for handle in worker.fifos]
        handles += [handle for runtime in runtimes for handle in runtime._fifos]
        used = sorted({handle.fifo for handle in handles}, key=lambda fifo: fifo._serial)
        fifos = _with_linked(used)
        bds = [bd for dma in self.tile_dmas for bd in dma._bds()]
        others = self.arguments + self.locks + [bd.buffer for bd in bds]
        others += [use.lock for bd in bds for use in bd.acquires]
        others += [use.lock for bd in bds for use in bd.releases]
        parts = list(dict.fromkeys(p for p in fifos + self.workers + others if isinstance(p, Part)))
        note_holders()
        choose_variables(parts)
        names.start_device(part for part in parts if isinstance(part, NamedPart))
        self.fifos = sorted(used, key=lambda fifo: fifo.name)
        self._check_ends(fifos)

    def _check_ends(self, fifos: list[ObjectFifo]) -> None:
        ends = [(fifo, handle._owner()) for fifo in fifos for handle in fifo._ends()]
        cascades = [flow for worker in self.workers for flow in worker._outgoing_cascades]
        workers = set(self.workers)
        for part, end in [*ends, *((flow, flow._dst) for flow in cascades)]:
            if isinstance(end, Worker) and end not in workers:
                raise DesignError(
                    f"{end} is at an end of {part._cited()}, but is not among the program's workers",
                    end.location,
                )

    def emit(self) -> None:
        configuration = self.configuration
        self._emit_tiles()
        met: set[Part] = set()
        for fifo in self.fifos:
            _emit_with_links(fifo, met)
        for part in (*self.flows, *self.locks):
            part.resolve()
        for dma in self.tile_dmas:
            for bd in dma._bds():
                bd.buffer._home = bd.buffer.tile or dma.tile
                bd.buffer.resolve()
        for argument in {id(argument): argument for argument in self.arguments}.values():
            if isinstance(argument, (Buffer, Lock, Kernel, ScratchpadParameter, Resolvable)):
                argument.resolve()
            elif isinstance(argument, FuncBase):
                argument.emit()
        cascades = [flow for worker in self.workers for flow in worker._outgoing_cascades]
        for body in (*self.workers, *cascades, *self.tile_dmas):
            body.resolve()
        if configuration._tracing:
            configuration._tracing.declare(configuration.device, self.workers)
        for runtime in configuration.runtimes:
            runtime.resolve()

    def _emit_tiles(self) -> None:
        """An error in placing a tile names the part that asked for it."""
        for worker in self.workers:
            worker.tile.resolve(worker._place())
            for argument in gather(worker.fn_args):
                if isinstance(argument, Buffer) and argument.tile is not None:
                    argument.tile.resolve()
                elif isinstance(argument, Resolvable):
                    for tile in argument.tiles():
                        tile.resolve()
        for fifo in self.fifos:
            for tile in fifo._tiles():
                tile.resolve(tile.location.named(fifo._label()))
        tiles = [tile for flow in self.flows for tile in flow._tiles()]
        for tile in tiles + [part.tile for part in self.tile_dmas] + [p.tile for p in self.locks]:
            tile.resolve()


def _with_linked(fifos: list[ObjectFifo]) -> list[ObjectFifo]:
    """Adds the fifos that only links reach."""
    reached, known = list(fifos), set(fifos)
    for fifo in reached:
        for link in fifo._links():
            reached += [other for other in link.fifos() if other not in known]
            known.update(link.fifos())
    return reached


def _emit_with_links(part: ObjectFifo | ObjectFifoLink, met: set[Part]) -> None:
    """A fifo comes before its links, and a link after all of its fifos."""
    if part in met:
        return
    met.add(part)
    if isinstance(part, ObjectFifo):
        part.resolve()
        for link in part._links():
            _emit_with_links(link, met)
    else:
        for fifo in part.fifos():
            _emit_with_links(fifo, met)
        part.resolve()
