"""Until late 2026 a task could leave its argument's type, since the host may pass a longer buffer."""

from __future__ import annotations

from aie.ir._attributes import DenseI64ArrayAttr, IntegerAttr
from aie.ir._operation import InsertionPoint, Operation
from aie.ir._types import DYNAMIC, MemRefType


def unbound_overrun_arguments(module: Operation) -> None:
    """Makes such a task take its argument as an array of unknown length.

    The verifier then lets it pass, and the compiler warns, as it does for `dma_memcpy_nd`.
    """
    for descriptor in [op for op in module.walk() if op.name == "aie.dma_bd"]:
        array = descriptor.operands[0]
        home, type = array.owner, array.type
        if isinstance(home, Operation) or home.owner.name != "aie.runtime_sequence":
            continue
        if isinstance(type, MemRefType) and 0 <= type.size <= _last_element(descriptor):
            unbounded = MemRefType([DYNAMIC] * type.rank, type.element_type)
            start = InsertionPoint.at_block_begin(home)
            cast = Operation("memref.cast", [array], [unbounded], loc=descriptor.location, ip=start)
            descriptor.operands[0] = cast.result


def _last_element(descriptor: Operation) -> int:
    """As far as the descriptor's constants tell."""
    offset, length, sizes, strides = (
        descriptor.attributes.get(f"static_{name}")
        for name in ("offset", "len", "sizes", "strides")
    )
    first = offset if isinstance(offset, IntegerAttr) else 0
    if isinstance(sizes, DenseI64ArrayAttr) and isinstance(strides, DenseI64ArrayAttr):
        dimensions = (pair for pair in zip(sizes, strides, strict=False) if DYNAMIC not in pair)
        return first + sum((size - 1) * stride for size, stride in dimensions)
    return first + (length - 1 if isinstance(length, IntegerAttr) else 0)
