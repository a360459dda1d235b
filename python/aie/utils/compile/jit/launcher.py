"""Launches a built design with the tensors and scalars of a call."""

from __future__ import annotations

import dataclasses
import functools
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aie.dialects._aie_enum_gen import AIEDevice
from aie.ir import Location
from aie.iron.device.device import device_of
from aie.utils.compile import design, dispatch
from aie.utils.compile.jit.compilabledesign import CompilableDesign, Generated
from aie.utils.compile.sequence import Argument, entry_point
from aie.utils.hostruntime.hostruntime import HostRuntimeError, KernelResult
from aie.utils.hostruntime.tensor_class import NpuTensor
from aie.utils.hostruntime.xrtruntime.hostruntime import KernelHandle, default_runtime
from aie.utils.hostruntime.xrtruntime.tensor import XRTTensor
from aie.utils.npukernel import NPUKernel
from aie.utils.trace.config import TraceConfig

#: For how many sets of scalars a design keeps the instructions.
_STREAMS_KEPT = 64


class Launcher:
    """Reads all that it needs from the build's folder at once."""

    def __init__(
        self,
        source: CompilableDesign,
        generated: Generated,
        folder: Path,
        trace: TraceConfig | None,
    ) -> None:
        self._source, self._title, self._trace = source, source.signature.title, trace
        self._runtime = default_runtime()
        self.physical_path = str(folder / design.PHYSICAL)
        physical = Path(self.physical_path).read_text("utf-8")
        entry = self._entry = entry_point(physical, source.aiecc_flags)
        self._runtime.check_device_consistency(device_of(AIEDevice[entry.device_type]))
        if trace is not None and not entry.is_traced:
            raise HostRuntimeError(
                f"{self._title} was given a TraceConfig, but has no host buffer argument for a "
                "trace; call enable_trace() on its Program"
            )
        self._positions = [n for n, each in enumerate(entry.arguments) if each.is_buffer]
        self._scalars = self._scalar_positions(generated)
        self._handle = self._load(folder)
        if self._scalars:
            self._text, self._library = generated.text, dispatch.SequenceLibrary(folder)
            self._handle_for = functools.lru_cache(_STREAMS_KEPT)(self._with_instructions_for)
        packets = folder / f"ctrlpkt_{entry.device}_{entry.name}.bin"
        self._packets = XRTTensor(np.fromfile(packets, np.uint8)) if packets.exists() else None
        self._unused = XRTTensor(1)
        self._is_plain = not (self._scalars or entry.is_traced or packets.exists())
        self._checked: object = NotImplemented

    def launch(
        self, tensors: Sequence[Any], scalars: Mapping[str, int]
    ) -> tuple[KernelHandle, KernelResult]:
        try:
            layouts = [tensor._layout for tensor in tensors]
        except AttributeError:
            layouts = None
        if layouts != self._checked:
            self._check(tensors)
            self._checked = layouts
        handle = self._handle
        if self._is_plain:
            return handle, self._runtime.run(handle, tensors)
        if self._scalars:
            handle = self._handle_for(*[scalars[name] for name in self._scalars.values()])
        return handle, self._run_with_trace(handle, self._in_position(tensors))

    def _load(self, folder: Path) -> KernelHandle:
        xclbin, insts, elf = (
            folder / design.OUTPUTS[x][-1] for x in ("xclbin", "insts", "full_elf")
        )
        if self._source.full_elf:
            kernel = NPUKernel(elf_path=elf, kernel_name=f"{self._entry.device}:{self._entry.name}")
        else:
            # The xclbin has one kernel, whatever a flag has named it.
            kernel = NPUKernel(xclbin, None if self._scalars else insts, kernel_name="")
        return dataclasses.replace(self._runtime.load(kernel), has_shown_warnings=True)

    def _scalar_positions(self, generated: Generated) -> dict[int, str]:
        """The parameter for each scalar of the sequence, in the sequence's order."""
        scalars = generated.invocation.scalars
        numbers = [n for n, each in enumerate(self._entry.arguments) if not each.is_buffer]
        if not scalars:
            return {}
        if len(numbers) == len(scalars) and all(each.position is None for each in scalars):
            # The placed API declares types, so only the order can pair them.
            return {number: each.name for number, each in zip(numbers, scalars, strict=True)}
        named = {each.position: each.name for each in scalars}
        if len(scalars) != len(numbers) or set(named) != set(numbers):
            raise HostRuntimeError(
                f"{self._title} must pass each DispatchTime value "
                f"({', '.join(each.name for each in scalars)}) to Runtime once, and no other "
                "scalar type"
            )
        return {number: named[number] for number in numbers}

    def _with_instructions_for(self, *values: int) -> KernelHandle:
        stream = self._library.instructions(values)
        if stream is None:
            given = ", ".join(
                f"{x}={y}" for x, y in zip(self._scalars.values(), values, strict=True)
            )
            reason = dispatch.explain_refusal(
                self._text, dict(zip(self._scalars, values, strict=True))
            )
            raise HostRuntimeError(f"{self._title} exceeds a limit with {given}\n{reason}".rstrip())
        return dataclasses.replace(self._handle, instructions=stream)

    def _in_position(self, tensors: Sequence[NpuTensor]) -> list[NpuTensor]:
        """Buffers keep their number among all of the sequence's arguments."""
        placed = dict(zip(self._positions, tensors, strict=False))
        if self._packets is not None:
            placed[len(self._entry.arguments)] = self._packets
        return [placed.get(number, self._unused) for number in range(max(placed, default=-1) + 1)]

    def _run_with_trace(self, handle: KernelHandle, tensors: list[NpuTensor]) -> KernelResult:
        """A design that traces needs the room even if nobody wants the trace."""
        runtime, config, region = self._runtime, self._trace, self._entry.trace
        if config is not None and (region is None or config.enable_ctrl_pkts):
            result = runtime.run(handle, runtime.prepare_args_for_trace(tensors, config))
            words = runtime.extract_trace_from_args(tensors, config)[0]
        elif region is not None:
            region.make_room(tensors)
            result = runtime.run(handle, tensors)
            words = region.take(tensors)
        else:
            return runtime.run(handle, tensors)
        if config is not None:
            config.write_trace(words)
            config.physical_mlir_path = self.physical_path
        return result

    def _check(self, tensors: Sequence[Any]) -> None:
        names, trace = self._source.signature.tensors, self._entry.trace
        arguments = {number: self._entry.arguments[number] for number in self._positions}
        own = [n for n in arguments if not (trace and n == trace.argument and trace.offset == 0)]
        needed = max((at + 1 for at, n in enumerate(own) if arguments[n].is_used), default=0)
        if not needed <= len(tensors) <= len(arguments):
            types = ", ".join(arguments[number].type for number in own)
            raise HostRuntimeError(
                f"{self._title} was called with {len(tensors)} tensors, but its sequence takes "
                f"({types}); give Runtime one type for each tensor"
            )
        for index, (number, tensor) in enumerate(zip(arguments, tensors, strict=False)):
            name = f"'{names[index]}'" if len(names) == len(tensors) else f"tensor {index}"
            if not isinstance(tensor, XRTTensor):
                raise TypeError(
                    f"{name} of {self._title} is a {type(tensor).__name__}, which a design cannot "
                    "reach; copy it with iron.tensor()"
                )
            if not (
                trace and number == trace.argument and tensor.nbytes >= trace.offset + trace.size
            ):
                self._check_elements(f"{name} of {self._title}", tensor, arguments[number])

    def _check_elements(self, subject: str, tensor: NpuTensor, argument: Argument) -> None:
        if argument.elements is None:
            return
        count, is_float, width = argument.elements
        has = f"{subject} has {tensor.numel()} elements of {tensor.dtype}"
        has += f", but the sequence takes {argument.type}"
        is_exact = self._source.signature.has_exact_sizes
        if tensor.nbytes < count * width or (is_exact and tensor.numel() != count):
            raise HostRuntimeError(f"{has}; change the tensor, or the values that size the design")
        if (tensor.dtype.kind not in "biu", tensor.dtype.itemsize) != (is_float, width):
            place = Location.caller()
            message = f"{has}, and reads its bytes as that; give the tensor the design's dtype"
            warnings.warn_explicit(message, UserWarning, place.filename, place.line)
