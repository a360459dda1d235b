"""What every runtime offers."""

from __future__ import annotations

import abc
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.utils.current_device import get_current_device
from aie.utils.hostruntime.tensor_class import NpuTensor
from aie.utils.trace import buffers

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from aie.iron.device import Device
    from aie.utils.npukernel import NPUKernel
    from aie.utils.trace.config import TraceConfig

_MISMATCHES_SHOWN = 10


class HostRuntimeError(RuntimeError):
    """A design could not be loaded or launched, or its launch did not complete."""


@dataclass(slots=True)
class KernelResult:
    """A launch that completed. One that did not raises `HostRuntimeError`."""

    #: Nanoseconds from the start of the launch to its end, as the host's clock saw them.
    npu_time: int
    #: Whether that was the simulator's time, which says nothing of an NPU's.
    is_simulated: bool

    def is_success(self) -> bool:
        return True


class HostRuntime(abc.ABC):
    """Loads designs and launches them."""

    @abc.abstractmethod
    def load(self, npu_kernel: NPUKernel) -> Any:
        """A handle for `run`."""

    @abc.abstractmethod
    def run(self, kernel_handle: Any, args: Sequence[NpuTensor]) -> KernelResult:
        """Launches the design with these tensors, and waits for it."""

    @abc.abstractmethod
    def device(self) -> Device:
        """The whole NPU."""

    def check_device_consistency(self, device: Device | None = None) -> None:
        """Refuses a device, by default the chosen one, whose designs this NPU cannot hold."""
        wanted, present = device or get_current_device(probe_runtime=False), self.device()
        if wanted is not None and (wanted.arch != present.arch or wanted.cols > present.cols):
            raise HostRuntimeError(
                f"a design for {wanted.name} is not loadable on runtime device {present.name}; "
                "write it for iron.get_current_device(), or on the simulator set "
                f"TESSERA_DEVICE={wanted.family}"
            )

    def load_and_run(
        self, npu_kernel: NPUKernel, args: Sequence[NpuTensor]
    ) -> tuple[Any, KernelResult]:
        """Also supplies the buffer for the kernel's `trace_config`, and saves the trace."""
        handle, config = self.load(npu_kernel), npu_kernel.trace_config
        if config is None:
            return handle, self.run(handle, args)
        traced = self.prepare_args_for_trace(list(args), config)
        result = self.run(handle, traced)
        config.write_trace(self.extract_trace_from_args(traced, config)[0])
        return handle, result

    def run_test(
        self,
        npu_kernel: NPUKernel,
        io_args: Sequence[NpuTensor],
        ref: Mapping[int, Any],
        verify: bool = True,
        verbosity: int = 0,
    ) -> int:
        """Launches, and returns 0 if each tensor that `ref` numbers is as it says, else 1."""
        _, result = self.load_and_run(npu_kernel, io_args)
        if verbosity:
            print(f"The launch took {result.npu_time / 1000:.1f} us.")
        if not verify:
            return 0
        wrong = [_differs(index, io_args[index], expected) for index, expected in ref.items()]
        return int(any(wrong))

    @classmethod
    def prepare_args_for_trace(
        cls, args: list[NpuTensor], trace_config: TraceConfig
    ) -> list[NpuTensor]:
        """Adds the trace's buffer to the list, or puts a longer tensor in place of the last."""
        buffers.add_trace_buffer(args, trace_config)
        return args

    @classmethod
    def extract_trace_from_args(
        cls, args: Sequence[NpuTensor], trace_config: TraceConfig
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint32] | None]:
        """The words of the trace, and the replies to its control packets if there are any."""
        return buffers.take_trace(args, trace_config)


def _differs(index: int, tensor: NpuTensor, reference: Any) -> bool:
    actual, expected = tensor.numpy().reshape(-1), np.asarray(reference).reshape(-1)
    if actual.size != expected.size:
        print(f"argument {index} has {actual.size} elements, not {expected.size}", file=sys.stderr)
        return True
    wrong = np.flatnonzero(actual != expected)
    for at in wrong[:_MISMATCHES_SHOWN]:
        print(f"argument {index}[{at}] is {actual[at]}, not {expected[at]}", file=sys.stderr)
    if wrong.size:
        print(f"{wrong.size} of {actual.size} elements differ", file=sys.stderr)
    return wrong.size > 0
