"""Finds room for a trace among the tensors of a launch, and reads it back."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from aie.utils.hostruntime.tensor_class import NpuTensor, bytes_of
from aie.utils.hostruntime.xrtruntime.tensor import XRTTensor

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from aie.utils.trace.config import TraceConfig

#: A core's status register, and that of its trace unit.
_STATUS_REGISTERS = (0x32004, 0x340D8)
#: A control packet that reads one word, and has the reply sent with packet id 28.
_READ_PACKET = 28 << 24 | 1 << 22
#: Each reply is a header and a word.
_REPLY_BYTES = 8 * len(_STATUS_REGISTERS)


class _Extended(XRTTensor):
    """Takes the place of an output that has no room for a trace behind it."""

    def __init__(self, output: NpuTensor, nbytes: int) -> None:
        super().__init__(nbytes, np.uint8)
        self.output = output
        self[: output.nbytes] = bytes_of(output)


@dataclass(frozen=True)
class TraceRegion:
    """Where a trace lands: `size` bytes, at byte `offset` of an argument."""

    argument: int
    offset: int
    size: int

    def make_room(self, tensors: list[NpuTensor]) -> None:
        """Adds the argument to the list, or replaces one that is too short."""
        while len(tensors) < self.argument:
            tensors.append(XRTTensor(1))
        needed = self.offset + self.size
        if len(tensors) == self.argument:
            tensors.append(XRTTensor(needed, np.uint8))
        elif tensors[self.argument].nbytes < needed:
            tensors[self.argument] = _Extended(tensors[self.argument], needed)

    def take(self, tensors: Sequence[NpuTensor]) -> NDArray[np.uint32]:
        """The trace. An output whose place was taken gets its results."""
        holder = tensors[self.argument]
        if isinstance(holder, _Extended):
            bytes_of(holder.output)[:] = holder[: holder.output.nbytes]
        return bytes_of(holder)[self.offset : self.offset + self.size].copy().view(np.uint32)


def add_trace_buffer(tensors: list[NpuTensor], config: TraceConfig) -> None:
    if config.reuse_output_buffer and not tensors:
        raise ValueError("reuse_output_buffer puts the trace after the last tensor; give one")
    if config.enable_ctrl_pkts and not config.reuse_output_buffer:
        packets = [with_odd_parity(_READ_PACKET | address) for address in _STATUS_REGISTERS]
        tensors.append(XRTTensor(packets, np.uint32))
    first_free = len(tensors)
    _region_of(config, tensors, own_argument=first_free).make_room(tensors)
    # A design that names no argument takes the first free one, though its host may say `ddr_id`.
    tensors[first_free:] = tensors[-1:] * (len(tensors) - first_free)


def take_trace(
    tensors: Sequence[NpuTensor], config: TraceConfig
) -> tuple[NDArray[np.uint32], NDArray[np.uint32] | None]:
    words = _region_of(config, tensors, own_argument=len(tensors) - 1).take(tensors)
    count = config.trace_size // 4
    return words[:count], words[count:] if config.enable_ctrl_pkts else None


def with_odd_parity(word: int) -> int:
    """Sets the top bit of a packet's header so that the number of ones is odd."""
    low = word & 0x7FFFFFFF
    return low | (low.bit_count() + 1) % 2 << 31


def _region_of(config: TraceConfig, tensors: Sequence[NpuTensor], own_argument: int) -> TraceRegion:
    size = config.trace_size + (_REPLY_BYTES if config.enable_ctrl_pkts else 0)
    if not config.reuse_output_buffer:
        return TraceRegion(own_argument if config.ddr_id is None else config.ddr_id, 0, size)
    output = tensors[-1].output if isinstance(tensors[-1], _Extended) else tensors[-1]
    shape = output.shape if config.last_tensor_shape is None else config.last_tensor_shape
    element = output.dtype if config.last_tensor_dtype is None else config.last_tensor_dtype
    return TraceRegion(len(tensors) - 1, math.prod(shape) * np.dtype(element).itemsize, size)
