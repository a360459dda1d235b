"""For programs that test a built design."""

from __future__ import annotations

from argparse import Namespace

from aie.utils.npukernel import NPUKernel
from aie.utils.trace.config import TraceConfig


def create_npu_kernel(opts: Namespace) -> Namespace:
    """Sets `opts.npu_kernel` from the flags of `add_runtime_args`, and returns `opts`."""
    trace = None
    if int(opts.trace_size) > 0:
        trace = TraceConfig(
            int(opts.trace_size),
            opts.trace_file,
            enable_ctrl_pkts=getattr(opts, "enable_ctrl_pkts", False),
            ddr_id=getattr(opts, "ddr_id", None),
        )
    opts.npu_kernel = NPUKernel(
        opts.xclbin, opts.instr, kernel_name=opts.kernel, trace_config=trace
    )
    return opts
