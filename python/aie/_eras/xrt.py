"""`aie.utils.xrt`, until January 2026, and the flags of that time's host programs."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from aie.utils.hostruntime.tensor_class import NpuTensor, Shape, as_shape, bytes_of
from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime
from aie.utils.hostruntime.xrtruntime.tensor import XRTTensor
from aie.utils.npukernel import DEFAULT_KERNEL, NPUKernel, PathLike
from aie.utils.test import create_npu_kernel
from aie.utils.trace.config import TraceConfig

#: Designs of that time trace into this argument, whatever others they have.
_TRACE_ARGUMENT = 4


class AIE_Application:
    """A loaded design with its buffers."""

    def __init__(self, kernel: NPUKernel, inputs: list[NpuTensor], output: NpuTensor) -> None:
        self.handle = default_runtime().load(kernel)
        self.inputs, self.output = inputs, output


def setup_aie(
    xclbin_path: PathLike,
    insts_path: PathLike,
    in_0_shape: Shape | None,
    in_0_dtype: DTypeLike,
    in_1_shape: Shape | None,
    in_1_dtype: DTypeLike,
    out_buf_shape: Shape,
    out_buf_dtype: DTypeLike,
    kernel_name: str = DEFAULT_KERNEL,
) -> AIE_Application:
    """Loads a design whose sequence takes the inputs that have a shape, and then the output."""
    inputs: list[NpuTensor] = [
        XRTTensor(as_shape(shape), dtype)
        for shape, dtype in ((in_0_shape, in_0_dtype), (in_1_shape, in_1_dtype))
        if shape is not None and dtype is not None
    ]
    kernel = NPUKernel(xclbin_path, insts_path, kernel_name=kernel_name)
    return AIE_Application(kernel, inputs, XRTTensor(as_shape(out_buf_shape), out_buf_dtype))


def execute(
    app: AIE_Application, input_one: ArrayLike | None = None, input_two: ArrayLike | None = None
) -> NDArray[Any]:
    """Launches with the bytes of these arrays, and returns a copy of the output."""
    given = [np.ascontiguousarray(each) for each in (input_one, input_two) if each is not None]
    if len(given) > len(app.inputs):
        raise ValueError(f"setup_aie was given the shapes of only {len(app.inputs)} inputs")
    for number, (array, tensor) in enumerate(zip(given, app.inputs, strict=False)):
        if array.nbytes > tensor.nbytes:
            raise ValueError(
                f"input {number} has {array.nbytes} bytes, but setup_aie was told {tensor.nbytes}"
            )
        bytes_of(tensor)[: array.nbytes] = array.reshape(-1).view(np.uint8)
    default_runtime().run(app.handle, [*app.inputs, app.output])
    return app.output.numpy().copy()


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
        kernel.trace_config = TraceConfig(opts.trace_size, opts.trace_file, ddr_id=_TRACE_ARGUMENT)
    expected = {len(tensors) - 1: ref}
    status = default_runtime().run_test(kernel, tensors, expected, opts.verify, opts.verbosity)
    print("FAIL!" if status else "PASS!")
    return status


def create_default_argparser() -> ArgumentParser:
    """The flags of a host program, until June 2026."""
    parser = ArgumentParser()
    add = parser.add_argument
    add("-x", "--xclbin", required=True, help="the design's xclbin")
    add("-i", "--instr", default="instr.bin", help="its instructions")
    add("-k", "--kernel", default=DEFAULT_KERNEL, help="the kernel's name in the xclbin")
    add("-v", "--verbosity", type=int, default=0, help="how much to print")
    add("--verify", type=_is_true, nargs="?", const=True, default=True, help="check the results")
    add("--iters", type=int, default=1, help="timed launches")
    add("--warmup", dest="warmup_iters", type=int, default=0, help="launches before those")
    add("-t", "--trace-sz", "--trace_sz", dest="trace_size", type=int, default=0, help="its bytes")
    add("--trace-file", "--trace_file", default="trace.txt", help="where the trace is saved")
    for short, name in (("-i1s", "in1"), ("-i2s", "in2"), ("-os", "out")):
        add(short, f"--{name}-size", f"--{name}_size", type=int, default=0, help=f"bytes of {name}")
    return parser


def parse_args(args: Sequence[str]) -> Namespace:
    return create_default_argparser().parse_args(args)


def _is_true(word: str) -> bool:
    return word.lower() not in ("0", "false", "no")
