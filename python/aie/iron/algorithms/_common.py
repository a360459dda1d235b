"""What the algorithms that return a module share."""

from __future__ import annotations

import importlib
from typing import Any

from aie.helpers.util import np_ndarray_type_get_dtype
from aie.ir import DesignError, Module

from .._arguments import array_of
from ..device import Device
from ..program import Program
from ..runtime import Runtime
from ..worker import Worker


def current_device() -> Device:
    device: Device | None = importlib.import_module("aie.utils").get_current_device()
    if device is None:
        raise DesignError("there is no current device; choose one with iron.set_current_device()")
    return device


def flat_type(length: int, like: Any) -> Any:
    """An array type of one dimension, with the elements of another."""
    return array_of([length], np_ndarray_type_get_dtype(like))


def resolve(runtime: Runtime, workers: list[Worker], name: str, trace_size: int) -> Module:
    for number, worker in enumerate(workers):
        worker.variable = name if len(workers) == 1 else f"{name}[{number}]"
    program = Program(current_device(), runtime, workers)
    program.enable_trace(trace_size, workers[:1])
    return program.resolve_program()
