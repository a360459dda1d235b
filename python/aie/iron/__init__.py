"""IRON: designs as workers, fifos and a runtime sequence, with `jit` to run them."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from .buffer import Buffer
from .configuration import DeviceConfiguration
from .dataflow import (
    Acquire,
    Bd,
    BdIteration,
    CascadeFlow,
    DmaChannel,
    Flow,
    ObjectFifo,
    ObjectFifoHandle,
    ObjectFifoLink,
    PacketDest,
    PacketFlow,
    PadDims,
    Release,
    StreamDims,
    TileDma,
)
from .dataflow.endpoint import ObjectFifoEndpoint
from .device import Tile
from .dtype import dtype_to_str, str_to_dtype
from .kernel import ExternalFunction, Kernel
from .lock import Lock, WorkerRuntimeBarrier
from .program import Program
from .resolvable import Resolvable
from .runtime import Runtime, RuntimeData, Task, TaskGroup
from .scratchpad_parameter import ScratchpadParameter, sync_parameters
from .worker import Worker

if TYPE_CHECKING:
    from aie.utils import (
        CallableDesign,
        CompilableDesign,
        CompileTime,
        DispatchTime,
        In,
        InOut,
        Out,
        TraceConfig,
        arange,
        compile_context,
        compileconfig,
        ensure_current_device,
        full,
        get_compile_arg,
        get_current_device,
        jit,
        ones,
        rand,
        randint,
        set_current_device,
        set_tensor_class,
        tensor,
        zeros,
        zeros_like,
    )

__all__ = [
    "Program",
    "Worker",
    "ObjectFifo",
    "ObjectFifoHandle",
    "ObjectFifoLink",
    "ObjectFifoEndpoint",
    "StreamDims",
    "PadDims",
    "Runtime",
    "RuntimeData",
    "Task",
    "TaskGroup",
    "Tile",
    "Buffer",
    "Kernel",
    "ExternalFunction",
    "WorkerRuntimeBarrier",
    "CascadeFlow",
    "ScratchpadParameter",
    "sync_parameters",
    "DeviceConfiguration",
    "Resolvable",
    "Flow",
    "PacketFlow",
    "PacketDest",
    "Lock",
    "TileDma",
    "DmaChannel",
    "Bd",
    "Acquire",
    "Release",
    "BdIteration",
    "ceildiv",
    "str_to_dtype",
    "dtype_to_str",
    "jit",
    "CallableDesign",
    "CompilableDesign",
    "compileconfig",
    "compile_context",
    "get_compile_arg",
    "In",
    "Out",
    "InOut",
    "CompileTime",
    "DispatchTime",
    "TraceConfig",
    "tensor",
    "zeros",
    "ones",
    "full",
    "rand",
    "randint",
    "arange",
    "zeros_like",
    "set_tensor_class",
    "get_current_device",
    "set_current_device",
    "ensure_current_device",
]


def ceildiv(a: int, b: int) -> int:
    """`a / b`, rounded up."""
    return -(-a // b)


def __getattr__(name: str) -> Any:
    """The names for running a design are those of `aie.utils`, which loads on first use."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(importlib.import_module("aie.utils"), name)
