"""DMA programs and their buffer descriptors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aie._eras.placed import with_older_bd_arguments, with_older_column
from aie.dialects import _aie_ops_gen as ops
from aie.dialects._ods import Blocks, argument_types, builder
from aie.ir import DesignError, DesignTypeError, Operation, Region, as_value
from aie.ir._memory import mixed
from aie.ir._types import I64, as_entries
from aie.ir._value import is_number

__all__ = [
    "another_bd",
    "bd_chain",
    "bd_dim_layout",
    "bd_pad_layout",
    "bds",
    "dma",
    "dma_bd",
    "shim_dma_allocation",
    "shim_mem",
]

shim_dma_allocation = with_older_column(builder(ops.ShimDMAAllocationOp))
shim_mem = builder(ops.ShimDMAOp)


class bd_dim_layout(NamedTuple):
    size: int
    stride: int


class bd_pad_layout(NamedTuple):
    const_pad_before: int
    const_pad_after: int


def bds(parent: Any) -> Blocks:
    """`with bds(task) as block:` gives the blocks of a task, one for each descriptor."""
    op = as_value(parent).owner
    if not isinstance(op, Operation) or not op.regions:
        raise DesignTypeError("`bds` takes a task, as `dma_configure_task` makes it")
    return Blocks(op.regions[0])


@with_older_bd_arguments
def dma_bd(
    buffer: Any,
    sizes: Sequence[Any] | None = None,
    strides: Sequence[Any] | None = None,
    offset: Any = None,
    transfer_len: Any = None,
    **attributes: Any,
) -> Operation:
    """One transfer, by default of the whole buffer. All quantities count elements.

    `sizes` and `strides` go outermost first. In a task, any of the numbers may be a value.
    """
    sizes = [] if sizes is None else as_entries(sizes, "`sizes`")
    strides = [] if strides is None else as_entries(strides, "`strides`")
    if len(sizes) != len(strides):
        raise DesignError(f"there are {len(sizes)} sizes and {len(strides)} strides; give pairs")
    for name, given in (("offset", offset), ("len", transfer_len)):
        attributes[f"static_{name}" if is_number(given) else name] = given
    for name, entries in (("sizes", sizes), ("strides", strides)):
        attributes[name], numbers = mixed(entries, I64)
        attributes[f"static_{name}"] = numbers if len(entries) else None
    return ops.DMABDOp(buffer, **attributes)


class dma(ops.DMAOp):
    """`@dma(direction, channel)` makes a channel, with the function as its first descriptor.

    `@another_bd(channel)` gives each of the other `num_blocks`.
    """

    HAS_BLOCKS = False

    def __init__(
        self, channel_dir: int, channel_index: int, *, num_blocks: int = 1, **attributes: Any
    ) -> None:
        super().__init__(channel_dir, channel_index, **attributes)
        self.regions.extend(Region(self) for _ in range(num_blocks - 1))


def another_bd(dma_op: dma) -> Callable[[Callable[[], object]], None]:
    """A decorator that makes the function the channel's next descriptor."""
    if all(region.blocks for region in dma_op.regions):
        dma_op.regions.append(Region(dma_op))
    region = next(region for region in dma_op.regions if not region.blocks)
    return lambda function: dma_op.fill(region, function)


def bd_chain(*inputs: Any) -> Callable[[Callable[..., object]], Operation]:
    """A decorator for a chain of descriptors. The function gets the blocks, then the inputs."""
    types = argument_types("bd_chain", inputs)

    def decorate(function: Callable[..., object]) -> Operation:
        op = ops.BDChainOp(function.__name__)
        op.argument_types = types
        return op(function)

    return decorate
