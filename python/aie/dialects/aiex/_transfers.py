"""Transfers between host buffers and a shim's channels."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from aie.dialects import _aiex_ops_gen as ops
from aie.dialects.aie import EndOp, bds, dma_bd
from aie.helpers.taplib import TensorAccessPattern
from aie.ir import DesignError, DesignTypeError, MemRefType, Operation, as_value
from aie.ir._arithmetic import as_integer_value
from aie.ir._memory import mixed
from aie.ir._types import I32, I64, as_entries, describe
from aie.ir._value import is_number

__all__ = ["npu_dma_memcpy_nd", "shim_dma_bd", "shim_dma_single_bd_task"]

#: A shim's descriptor has three dimensions, and its task repeats them.
_RANK = 4


class _Pattern(NamedTuple):
    offset: Any
    sizes: list[Any]
    strides: list[Any]

    def padded(self) -> _Pattern:
        """The same walk, in exactly four dimensions."""
        if len(self.sizes) > _RANK:
            raise DesignError(
                f"a shim's DMA walks at most {_RANK} dimensions, and this pattern has "
                f"{len(self.sizes)}; split it into several transfers"
            )
        sizes, strides = _padded(self.sizes, 1), _padded(self.strides, 0)
        # Only the outermost dimension can stand still, so a repeat moves there.
        first = _RANK - len(self.sizes)
        if first < _RANK - 1 and is_number(strides[first]) and strides[first] == 0:
            sizes.insert(0, sizes.pop(first))
        return _Pattern(self.offset, sizes, strides)

    def length(self) -> Any:
        """The elements of one run of the descriptor."""
        sizes = [s if is_number(s) else as_integer_value(s, I32) for s in self.sizes[1 - _RANK :]]
        return functools.reduce(operator.mul, sizes)


def npu_dma_memcpy_nd(
    metadata: Any,
    bd_id: int,
    mem: Any,
    tap: TensorAccessPattern | None = None,
    offsets: Sequence[Any] | None = None,
    sizes: Sequence[Any] | None = None,
    strides: Sequence[Any] | None = None,
    issue_token: bool | None = None,
    burst_length: int = 0,
    packet: tuple[int, int] | None = None,
    offset_parameter: Any = None,
    **attributes: Any,
) -> Operation:
    """Programs descriptor `bd_id` of the shim of the fifo `metadata`, and starts it.

    Give a `tap`, or lists of up to four `offsets`, `sizes` and `strides`, outermost first. The
    transfer starts at the sum of offset times stride.
    """
    pattern = _pattern(mem, tap, offsets, sizes, strides).padded()
    if tap is not None:
        offsets = _spread_offset(pattern)
    elif offsets is not None and len(as_entries(offsets, "`offsets`")) > _RANK:
        raise DesignError(f"a transfer has at most {_RANK} offsets, not {len(offsets)}")
    lists = {
        "offsets": _padded(() if offsets is None else offsets, 0),
        "sizes": pattern.sizes,
        "strides": pattern.strides,
    }
    for name, entries in lists.items():
        attributes[name], attributes[f"static_{name}"] = mixed(entries, I64)
    return ops.NpuDmaMemcpyNdOp(
        mem,
        metadata=metadata,
        id=bd_id,
        issue_token=issue_token,
        burst_length=burst_length,
        packet=packet,
        offset_parameter=offset_parameter,
        **attributes,
    )


def shim_dma_bd(
    mem: Any,
    tap: TensorAccessPattern | None = None,
    offset: Any = None,
    sizes: Sequence[Any] | None = None,
    strides: Sequence[Any] | None = None,
    transfer_len: Any = None,
    burst_length: int = 0,
    packet: tuple[int, int] | None = None,
    offset_parameter: Any = None,
    **attributes: Any,
) -> Operation:
    """A descriptor of a task. Its length is by default the product of the last three sizes."""
    pattern = _pattern(mem, tap, offset, sizes, strides)
    return dma_bd(
        mem,
        sizes=pattern.sizes,
        strides=pattern.strides,
        offset=pattern.offset,
        transfer_len=pattern.length() if transfer_len is None else transfer_len,
        burst_length=burst_length,
        packet=packet,
        offset_parameter=offset_parameter,
        **attributes,
    )


def shim_dma_single_bd_task(
    alloc: Any,
    mem: Any,
    tap: TensorAccessPattern | None = None,
    offset: Any = None,
    sizes: Sequence[Any] | None = None,
    strides: Sequence[Any] | None = None,
    transfer_len: Any = None,
    issue_token: bool = False,
    burst_length: int = 0,
    packet: tuple[int, int] | None = None,
    offset_parameter: Any = None,
    **attributes: Any,
) -> Operation:
    """A task of one descriptor, on the channel of a fifo or an allocation. It is not yet started."""
    pattern = _pattern(mem, tap, offset, sizes, strides).padded()
    # Arithmetic goes before the task, whose body is only the descriptor.
    length = _typed(pattern.length() if transfer_len is None else transfer_len, I32)
    offset = _typed(pattern.offset, I32)
    sizes = [_typed(size, I64) for size in pattern.sizes]
    strides = [_typed(stride, I64) for stride in pattern.strides]
    repeats = _typed(pattern.sizes[0], I32) - 1
    repeat = {"repeat_count" if is_number(repeats) else "repeat_count_val": repeats}
    task = ops.DMAConfigureTaskForOp(alloc, issue_token, **repeat)
    with bds(task):
        shim_dma_bd(
            mem,
            offset=offset,
            sizes=sizes,
            strides=strides,
            transfer_len=length,
            burst_length=burst_length,
            packet=packet,
            offset_parameter=offset_parameter,
            **attributes,
        )
        EndOp()
    return task


def _pattern(
    mem: Any,
    tap: TensorAccessPattern | None,
    offset: Any,
    sizes: Sequence[Any] | None,
    strides: Sequence[Any] | None,
) -> _Pattern:
    if tap is not None:
        if not isinstance(tap, TensorAccessPattern):
            raise DesignTypeError(
                f"`tap` must be one TensorAccessPattern, not {describe(tap)}; take one of a "
                "tiler's by its index, or give lists as `sizes=` and `strides=`"
            )
        if any(given is not None for given in (offset, sizes, strides)):
            raise DesignError("give either a tap or an offset, sizes and strides, not both")
        if len(tap.sizes) > _RANK:
            tap = tap.coalesce()
        return _Pattern(tap.offset, list(tap.sizes), list(tap.strides))
    if sizes is None:
        type = as_value(mem).type
        if not isinstance(type, MemRefType) or not type.has_static_shape:
            raise DesignError(f"the size of {type} is not known; give `sizes` or a tap")
        sizes = _padded([type.size], 1)
    sizes = as_entries(sizes, "`sizes`")
    strides = _usual_strides(sizes) if strides is None else as_entries(strides, "`strides`")
    if not sizes or len(strides) > max(len(sizes), _RANK) or len(strides) < len(sizes):
        raise DesignError(f"there are {len(sizes)} sizes and {len(strides)} strides; give pairs")
    return _Pattern(0 if offset is None else offset, sizes, strides)


def _usual_strides(sizes: list[Any]) -> list[int]:
    """Those of one run of elements, which the first of four sizes repeats."""
    if any(is_number(size) and size != 1 for size in sizes[1 - _RANK : -1]):
        raise DesignError(
            f"the sizes {sizes} need `strides`; without, each row would be the same elements"
        )
    return [0] * (len(sizes) - 1) + [1]


def _spread_offset(pattern: _Pattern) -> list[Any]:
    """Offsets whose products with the strides sum to the pattern's offset."""
    offsets: list[Any] = [0] * _RANK
    for axis in reversed(range(_RANK)):
        stride = pattern.strides[axis]
        if is_number(stride) and stride == 1:
            offsets[axis] = pattern.offset
            return offsets
        if (
            is_number(stride)
            and is_number(pattern.offset)
            and stride
            and not pattern.offset % stride
        ):
            offsets[axis] = pattern.offset // stride
            return offsets
    if is_number(pattern.offset) and pattern.offset == 0:
        return offsets
    raise DesignError(
        f"no stride of {pattern.strides} divides the offset {pattern.offset}, as "
        "`npu_dma_memcpy_nd` needs; use `shim_dma_single_bd_task`"
    )


def _typed(given: Any, type: Any) -> Any:
    return given if is_number(given) else as_integer_value(given, type)


def _padded(entries: Sequence[Any], filler: int) -> list[Any]:
    return [*[filler] * (_RANK - len(entries)), *entries]
