"""Runtime sequences, and the steps of one that move no data."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aie._eras.placed import with_older_descriptor_fields
from aie.dialects import _aiex_ops_gen as ops
from aie.dialects._aie_ops_gen import RuntimeSequenceOp
from aie.dialects._attribute_builders import as_list
from aie.dialects._ods import argument_types, builder
from aie.ir import DesignError, Operation
from aie.ir._value import is_number

__all__ = [
    "dma_await_task",
    "dma_free_task",
    "dma_start_task",
    "dma_wait",
    "npu_address_patch",
    "npu_sync",
    "npu_writebd",
    "runtime_sequence",
    "set_lock_value",
]

npu_writebd = with_older_descriptor_fields(builder(ops.NpuWriteBdOp))


class _Sequence(RuntimeSequenceOp):
    HAS_BLOCKS = False


def runtime_sequence(
    *inputs: Any, sym_name: str | None = None, **attributes: Any
) -> Callable[[Callable[..., object]], Operation]:
    """A decorator that runs the function at once, with an argument of each type.

    The sequence is named after the function, unless `sym_name` is given.
    """
    types = argument_types("runtime_sequence", inputs)

    def decorate(function: Callable[..., object]) -> Operation:
        op = _Sequence(sym_name or function.__name__, **attributes)
        op.argument_types = types
        return op(function)

    return decorate


def dma_wait(*fifos: Any) -> None:
    """Waits for a token from the shim channel of each fifo or allocation."""
    _for_each(ops.NpuDmaWaitOp, fifos)


def dma_start_task(*tasks: Any, **attributes: Any) -> None:
    _for_each(ops.DMAStartTaskOp, tasks, **attributes)


def dma_await_task(*tasks: Any) -> None:
    """Waits for each task, which must have been configured with `issue_token=True`."""
    _for_each(ops.DMAAwaitTaskOp, tasks)


def dma_free_task(*tasks: Any) -> None:
    """Promises that each task has finished, so that its descriptors can be used again."""
    _for_each(ops.DMAFreeTaskOp, tasks)


def set_lock_value(lock: Any, value: Any, **where: Any) -> Operation:
    """Overwrites a lock's count, without waiting."""
    return ops.SetLockOp(lock, **{"value" if is_number(value) else "value_val": value}, **where)


def npu_sync(
    column: Any,
    row: Any,
    direction: Any,
    channel: Any,
    column_num: Any = 1,
    row_num: Any = 1,
    **where: Any,
) -> Operation:
    """Waits for a token from a channel, on a rectangle of tiles."""
    return ops.NpuSyncOp(column, row, direction, channel, column_num, row_num, **where)


def npu_address_patch(addr: int, arg_idx: int, arg_plus: Any, **attributes: Any) -> Operation:
    """Writes the address of host buffer `arg_idx`, plus `arg_plus` bytes, to the register `addr`."""
    return ops.NpuAddressPatchOp(addr, arg_plus, arg_idx=arg_idx, **attributes)


def _for_each(op_class: type[Operation], things: tuple[Any, ...], **attributes: Any) -> None:
    if not things:
        raise DesignError("this call needs at least one task or fifo")
    for thing in things:
        for each in as_list(thing):
            op_class(each, **attributes)
