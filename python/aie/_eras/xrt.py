"""`aie.utils.xrt`, until January 2026."""

from __future__ import annotations

import math
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from aie.utils.hostruntime.hostruntime import KernelResult
from aie.utils.hostruntime.tensor_class import NpuTensor, Shape, as_shape, bytes_of
from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime, read_instructions
from aie.utils.hostruntime.xrtruntime.tensor import XRTTensor
from aie.utils.npukernel import DEFAULT_KERNEL, NPUKernel, PathLike
from aie.utils.test import create_npu_kernel
from aie.utils.trace.config import TraceConfig, write_words

#: Buffers have the numbers of XRT's arguments, of which the instructions take the first three.
_FIRST_BUFFER = 3
#: Designs of that time trace into this one, whatever others they have.
_TRACE_BUFFER = 7


class AIE_Buffer:
    """One argument of an `AIE_Application`."""

    def __init__(self, dtype: DTypeLike, shape: Shape) -> None:
        self.tensor = XRTTensor(as_shape(shape), dtype)
        self.dtype, self.shape = self.tensor.dtype, self.tensor.shape

    def read(self) -> NDArray[Any]:
        """A copy of the content."""
        return self.tensor.numpy().copy()

    def write(self, v: ArrayLike, offset: int = 0) -> None:
        """Copies an array's bytes, to start at the byte `offset`."""
        content = np.ascontiguousarray(v).reshape(-1).view(np.uint8)
        if not 0 <= offset <= self.tensor.nbytes - content.size:
            raise ValueError(
                f"{content.size} bytes at {offset} do not fit a buffer of {self.tensor.nbytes}; "
                f"give an array of {self.dtype} with the shape {self.shape}"
            )
        bytes_of(self.tensor)[offset : offset + content.size] = content


class AIE_Application:
    """A loaded design. `buffers` holds the sequence's arguments, numbered from 3."""

    def __init__(
        self, xclbin_path: PathLike, insts_path: PathLike, kernel_name: str = DEFAULT_KERNEL
    ) -> None:
        self.buffers: dict[int, AIE_Buffer] = {}
        self._handle = default_runtime().load(NPUKernel(xclbin_path, insts_path, 0, kernel_name))
        self._unused = XRTTensor(1)

    def register_buffer(self, group_id: int, dtype: DTypeLike, shape: Shape) -> None:
        if group_id < _FIRST_BUFFER:
            raise ValueError(f"the first buffer has the number {_FIRST_BUFFER}, not {group_id}")
        self.buffers[group_id] = AIE_Buffer(dtype, shape)

    def run(self) -> KernelResult:
        """Launches, and waits."""
        tensors: list[NpuTensor] = [
            self.buffers[number].tensor if number in self.buffers else self._unused
            for number in range(_FIRST_BUFFER, max(self.buffers, default=0) + 1)
        ]
        return default_runtime().run(self._handle, tensors)


def setup_aie(
    xclbin_path: PathLike,
    insts_path: PathLike,
    in_0_shape: Shape | None,
    in_0_dtype: DTypeLike,
    in_1_shape: Shape | None,
    in_1_dtype: DTypeLike,
    out_buf_shape: Shape,
    out_buf_dtype: DTypeLike,
    enable_trace: bool = False,
    kernel_name: str = DEFAULT_KERNEL,
    trace_size: int = 16384,
    *,
    trace_after_output: bool = False,
) -> AIE_Application:
    """Loads a design whose sequence takes the inputs that have a shape, and then the output.

    With `trace_after_output`, the output is bytes, for `extract_trace` to split.
    """
    app = AIE_Application(xclbin_path, insts_path, kernel_name)
    if enable_trace and trace_after_output:
        out_buf_shape = _size_in_bytes(out_buf_shape, out_buf_dtype) + trace_size
        out_buf_dtype = np.uint8
    for shape, dtype in (
        (in_0_shape, in_0_dtype),
        (in_1_shape, in_1_dtype),
        (out_buf_shape, out_buf_dtype),
    ):
        if shape and dtype is not None:
            app.register_buffer(_FIRST_BUFFER + len(app.buffers), dtype, shape)
    if enable_trace and not trace_after_output:
        app.register_buffer(_TRACE_BUFFER, np.uint32, trace_size // 4)
    return app


def execute(
    app: AIE_Application,
    input_one: ArrayLike | None = None,
    input_two: ArrayLike | None = None,
    enable_trace: bool = False,
    trace_after_output: bool = False,
) -> Any:
    """Launches with these inputs. Returns the output, and with it a trace that has its own buffer."""
    *inputs, output = (app.buffers[x] for x in sorted(app.buffers) if x != _TRACE_BUFFER)
    given = [each for each in (input_one, input_two) if each is not None]
    if len(given) > len(inputs):
        raise ValueError(f"setup_aie was given the shapes of only {len(inputs)} inputs")
    has_own_trace = enable_trace and not trace_after_output
    if has_own_trace and _TRACE_BUFFER not in app.buffers:
        raise ValueError("the trace has no buffer of its own; give setup_aie the same options")
    for array, buffer in zip(given, inputs, strict=False):
        buffer.write(array)
    app.run()
    return (output.read(), app.buffers[_TRACE_BUFFER].read()) if has_own_trace else output.read()


def extract_trace(
    out_buf: ArrayLike, out_buf_shape: Shape, out_buf_dtype: DTypeLike, trace_size: int
) -> tuple[NDArray[Any], NDArray[np.uint32]]:
    """Splits a buffer into the output and the words of the trace that follows it."""
    content = np.ascontiguousarray(out_buf).reshape(-1).view(np.uint8)
    size = _size_in_bytes(out_buf_shape, out_buf_dtype)
    if content.size != size + trace_size:
        raise ValueError(
            f"the buffer has {content.size} bytes, not {size} of output and {trace_size} of trace; "
            "give setup_aie trace_after_output=True"
        )
    return content[:size].view(out_buf_dtype).reshape(out_buf_shape), content[size:].view(np.uint32)


def write_out_trace(trace: ArrayLike, file_name: PathLike) -> None:
    write_words(file_name, trace)


def read_insts(file_path: PathLike) -> NDArray[np.uint32]:
    return np.frombuffer(read_instructions(Path(file_path)), np.uint32).copy()


def setup_and_run_aie(
    in1_dtype: DTypeLike,
    in2_dtype: DTypeLike,
    out_dtype: DTypeLike,
    in1_data: ArrayLike,
    in2_data: ArrayLike | None,
    out_data: ArrayLike,
    in1_volume: int,
    in2_volume: int | None,
    out_volume: int,
    ref: ArrayLike,
    opts: Namespace,
    trace_after_output: bool = False,
    enable_ctrl_pkts: bool = False,
) -> int:
    """Launches as the flags of `create_default_argparser` say. Returns 0 if the output is `ref`."""
    buffers = (
        (in1_data, in1_dtype, in1_volume),
        (in2_data, in2_dtype, in2_volume),
        (out_data, out_dtype, out_volume),
    )
    tensors = [
        XRTTensor(np.asarray(data, dtype).reshape(volume))
        for data, dtype, volume in buffers
        if data is not None and volume
    ]
    kernel = create_npu_kernel(opts).npu_kernel
    if kernel.trace_config is not None:
        kernel.trace_config = TraceConfig(
            opts.trace_size,
            opts.trace_file,
            enable_ctrl_pkts=enable_ctrl_pkts,
            ddr_id=-1 if trace_after_output else _TRACE_BUFFER - _FIRST_BUFFER,
        )
    expected = {len(tensors) - 1: ref}
    status = default_runtime().run_test(kernel, tensors, expected, opts.verify, opts.verbosity)
    print("FAIL!" if status else "PASS!")
    return status


def _size_in_bytes(shape: Shape, dtype: DTypeLike) -> int:
    return math.prod(as_shape(shape)) * np.dtype(dtype).itemsize
