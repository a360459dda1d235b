"""What `aie.utils.test` gave host programs until June 2026."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from aie.utils.hostruntime.xrtruntime.driver import driver
from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime
from aie.utils.npukernel import DEFAULT_KERNEL, NPUKernel


def init_xrt_load_kernel(opts: Namespace) -> tuple[Any, Any]:
    """The `pyxrt.device`, and the `pyxrt.kernel` that the flags name."""
    handle = default_runtime().load(NPUKernel(opts.xclbin, kernel_name=opts.kernel))
    xrt, device = driver().xrt, driver().device
    device.register_xclbin(handle.container)
    return device, xrt.kernel(xrt.hw_context(device, handle.container.get_uuid()), handle.name)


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
    parser.set_defaults(ddr_id=4)
    return parser


def parse_args(args: Sequence[str]) -> Namespace:
    return create_default_argparser().parse_args(args)


def _is_true(word: str) -> bool:
    return word.lower() not in ("0", "false", "no")
