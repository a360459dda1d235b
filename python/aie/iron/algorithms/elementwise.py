"""Designs that apply a function to each element, a tile of elements at a time."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from aie._eras.algorithms import takes_tensors
from aie.helpers.util import np_ndarray_type_get_shape
from aie.ir import DesignError, MemRefType, Module, as_type

from .._arguments import array_type, count, is_array_type
from ..controlflow import range_
from ..dataflow import ObjectFifo, ObjectFifoHandle
from ..kernel import Kernel
from ..runtime import Runtime, RuntimeData, TaskGroup
from ..worker import Worker
from ._common import current_device, flat_type, resolve

_SHIM_CHANNELS = 2


@takes_tensors(2)
def transform(
    func: Callable[..., Any], tensor_ty: Any, *params: Any, tile_size: int = 16, trace_size: int = 0
) -> Module:
    """A design that computes `output = func(input)` on one core of the current device.

    Args:
        func: A Python function of an element and `params`; or a kernel, which is called with a tile
            of the input, one of the output, `params` and the tile's length.
        tensor_ty: The type of the input and of the output.
        params: Numbers, or array types. Each of those is a further argument, after the output.
        tile_size: How many elements the core takes at a time.
        trace_size: The bytes of trace to record of the first core.
    """
    work = _Work(func, tensor_ty, params, tile_size)
    return work.design("transform", ["in0"], trace_size)


@takes_tensors(3)
def transform_binary(
    func: Callable[..., Any], tensor_ty: Any, tile_size: int = 16, trace_size: int = 0
) -> Module:
    """As `transform`, for `output = func(first, second)`."""
    work = _Work(func, tensor_ty, (), tile_size)
    return work.design("transform_binary", ["in0", "in1"], trace_size)


@takes_tensors(2)
def transform_parallel(
    func: Callable[..., Any],
    tensor_ty: Any,
    *params: Any,
    tile_size: int = 16,
    trace_size: int = 0,
    num_channels: int = 1,
    pass_size_to_kernel: bool = True,
) -> Module:
    """As `transform`, on `num_channels` cores of each column. Each takes one contiguous share.

    Without `pass_size_to_kernel`, a kernel is not given the tile's length.
    """
    work = _Work(func, tensor_ty, params, tile_size, pass_size_to_kernel)
    return work.design("transform_parallel", ["in0"], trace_size, _lanes(num_channels))


@takes_tensors(3)
def transform_parallel_binary(
    func: Callable[..., Any],
    tensor_ty: Any,
    tile_size: int = 16,
    trace_size: int = 0,
    num_channels: int = 1,
    pass_size_to_kernel: bool = True,
) -> Module:
    """As `transform_parallel`, for `output = func(first, second)`."""
    work = _Work(func, tensor_ty, (), tile_size, pass_size_to_kernel)
    lanes = _lanes(num_channels)
    return work.design("transform_parallel_binary", ["in0", "in1"], trace_size, lanes)


@takes_tensors(1)
def for_each(func: Callable[..., Any], tensor_ty: Any, *params: Any, tile_size: int = 16) -> Module:
    """As `transform`, in place: the one tensor is both the input and the output."""
    work = _Work(func, tensor_ty, params, tile_size, is_in_place=True)
    return work.design("for_each", ["in"], trace_size=0)


def _lanes(num_channels: int) -> list[str]:
    """The suffix of each core's fifos."""
    count(num_channels, "num_channels", _SHIM_CHANNELS)
    channels = [f"_{channel}" for channel in range(num_channels)] if num_channels > 1 else [""]
    return [f"_{col}{channel}" for col in range(current_device().cols) for channel in channels]


@dataclass
class _Work:
    func: Callable[..., Any]
    tensor_ty: Any
    params: Sequence[Any]
    tile_size: int
    passes_size: bool = True
    is_in_place: bool = False

    def design(
        self, name: str, inputs: list[str], trace_size: int, lanes: list[str] | None = None
    ) -> Module:
        """With `lanes`, a core for each. Without, one core, whose fifos have no suffix."""
        suffixes = lanes or [""]
        share = self._share(len(suffixes), len(inputs) + 1)
        tile_ty = flat_type(self.tile_size, self.tensor_ty)
        ins = [[ObjectFifo(tile_ty, name=stem + lane) for stem in inputs] for lane in suffixes]
        outs = [ObjectFifo(tile_ty, name="out" + lane) for lane in suffixes]
        array_types = [param for param in self.params if is_array_type(param)]
        arrays = [ObjectFifo(type, name=f"param{n}") for n, type in enumerate(array_types)]
        workers = [
            Worker(
                self._compute,
                [[f.cons() for f in own], out.prod(), [f.cons() for f in arrays], share, self.func],
            )
            for own, out in zip(ins, outs, strict=True)
        ]
        tensors = [self.tensor_ty] * (1 if self.is_in_place else len(inputs) + 1)

        def sequence(
            sources: list[list[ObjectFifoHandle]],
            constants: list[ObjectFifoHandle],
            sinks: list[ObjectFifoHandle],
            *data: RuntimeData,
        ) -> None:
            fills = TaskGroup()
            drains = TaskGroup() if lanes else fills
            for lane, handles in enumerate(sources):
                for handle, tensor in zip(handles, data[: len(inputs)], strict=True):
                    handle.fill(tensor, offset=lane * share, transfer_len=share, group=fills)
            for handle, tensor in zip(constants, data[len(tensors) :], strict=True):
                handle.fill(tensor, group=fills)
            if lanes:
                fills.finish()
            output = data[len(tensors) - 1]
            for lane, sink in enumerate(sinks):
                sink.drain(output, wait=True, offset=lane * share, transfer_len=share, group=drains)
            drains.finish()

        ends = [
            [[fifo.prod() for fifo in own] for own in ins],
            [fifo.prod() for fifo in arrays],
            [fifo.cons() for fifo in outs],
        ]
        runtime = Runtime(sequence, [*ends, *tensors, *array_types])
        return resolve(runtime, workers, name, trace_size)

    def _share(self, cores: int, tiles_per_call: int) -> int:
        """How many elements each core takes."""
        total = math.prod(np_ndarray_type_get_shape(array_type(self.tensor_ty, "tensor_ty")))
        if total % (count(self.tile_size, "tile_size") * cores):
            sharing = f" times the {cores} cores" if cores > 1 else ""
            raise DesignError(
                f"the tensor's {total} elements must be a multiple of tile size {self.tile_size}"
                + sharing
            )
        types = self.func.arg_types()[:tiles_per_call] if isinstance(self.func, Kernel) else []
        for position, type in enumerate(map(as_type, types)):
            if isinstance(type, MemRefType) and math.prod(type.shape) != self.tile_size:
                raise DesignError(
                    f"tile_size {self.tile_size} does not match the {math.prod(type.shape)} "
                    f"elements of the kernel's argument {position}"
                )
        return total // cores

    def _compute(
        self,
        sources: list[ObjectFifoHandle],
        sink: ObjectFifoHandle,
        constants: list[ObjectFifoHandle],
        share: int,
        func: Callable[..., Any],
    ) -> None:
        held = iter([handle.acquire(1) for handle in constants])
        params = [next(held) if is_array_type(param) else param for param in self.params]
        for _ in range_(share // self.tile_size):
            tiles = [handle.acquire(1) for handle in sources]
            result = sink.acquire(1)
            if isinstance(func, Kernel):
                func(*tiles, result, *params, *[self.tile_size] * self.passes_size)
            else:
                for index in range_(self.tile_size):
                    result[index] = func(*(tile[index] for tile in tiles), *params)
            for handle in (*sources, sink):
                handle.release(1)
        for handle in constants:
            handle.release(1)
