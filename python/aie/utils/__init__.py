"""Builds designs and launches them: `jit`, tensors, the runtime, and helpers for host programs."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aie.utils.callabledesign import CallableDesign, jit
    from aie.utils.compile.jit import (
        CompilableDesign,
        CompileTime,
        DispatchTime,
        In,
        InOut,
        Out,
        compile_context,
        compileconfig,
        get_compile_arg,
    )
    from aie.utils.current_device import (
        ensure_current_device,
        get_current_device,
        set_current_device,
    )
    from aie.utils.hostruntime.factories import (
        arange,
        full,
        ones,
        rand,
        randint,
        set_tensor_class,
        tensor,
        zeros,
        zeros_like,
    )
    from aie.utils.hostruntime.hostruntime import HostRuntime, HostRuntimeError
    from aie.utils.hostruntime.tensor_class import CPUOnlyTensor, NpuTensor, Tensor
    from aie.utils.hostruntime.xrtruntime.hostruntime import cleanup_npu_runtime
    from aie.utils.npukernel import NPUKernel
    from aie.utils.trace.config import TraceConfig

__all__ = [
    "CPUOnlyTensor", "CallableDesign", "CompilableDesign", "CompileTime", "DispatchTime",
    "HostRuntime", "HostRuntimeError", "In", "InOut", "NPUKernel", "NpuTensor", "Out", "Tensor",
    "TraceConfig", "arange", "cleanup_npu_runtime", "compile_context", "compileconfig",
    "ensure_current_device", "full", "get_compile_arg", "get_current_device", "jit", "ones", "rand",
    "randint", "set_current_device", "set_tensor_class", "tensor", "zeros", "zeros_like",
]  # fmt: skip

#: Searched in turn, so that a Makefile which asks `config` for a path waits for none of them.
_HOMES = (
    "current_device",
    "trace.config",
    "hostruntime.tensor_class",
    "hostruntime.factories",
    "hostruntime.xrtruntime.hostruntime",
    "npukernel",
    "compile.jit",
    "callabledesign",
)


#: Tessera drives no HRX runtime.
has_hrx = False


def _has_xrt() -> bool:
    from aie.utils.hostruntime.xrtruntime.driver import has_driver

    return has_driver()


def _get_default_npu_runtime() -> HostRuntime:
    from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime

    return default_runtime()


def __getattr__(name: str) -> Any:
    if name == "DefaultNPURuntime":
        return _get_default_npu_runtime()
    if name == "has_xrt":
        return _has_xrt()
    if name in __all__ or name == "DEFAULT_TENSOR_CLASS":
        for home in _HOMES:
            names = vars(importlib.import_module(f"{__name__}.{home}"))
            if name in names:
                return names[name]
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
