"""Older forms of the placed API."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from aie.dialects._aie_ops_gen import TileOp
from aie.ir import Attribute, InsertionPoint, IntegerAttr, IntegerType, MemRefType
from aie.ir._arithmetic import as_integer_value
from aie.ir._value import is_number

_Function = TypeVar("_Function", bound=Callable[..., Any])


class OlderFifoSettings:
    """Settings that the parser still knows by their attributes, and turns into today's."""

    attributes: dict[str, Attribute]

    def set_via_shared_mem(self, port: int) -> None:
        self.attributes["via_shared_mem"] = IntegerAttr.get(IntegerType(32), port)

    def set_memtile_repeat(self, num: int) -> None:
        self.attributes["memtile_repeat"] = IntegerAttr.get(IntegerType(32), num)


def with_older_bd_arguments(dma_bd: _Function) -> _Function:
    """Until July 2026: `dma_bd(buffer, offset, len, dimensions=[(size, stride)])`."""

    @functools.wraps(dma_bd)
    def adapted(buffer: Any, *args: Any, **kwargs: Any) -> Any:
        if args and is_number(args[0]):
            kwargs.update(zip(("offset", "len", "dimensions"), args, strict=False))
            args = args[3:]
        if "len" in kwargs:
            kwargs["transfer_len"] = kwargs.pop("len")
        if (dimensions := kwargs.pop("dimensions", None)) is not None:
            kwargs["sizes"] = [size for size, _ in dimensions]
            kwargs["strides"] = [stride for _, stride in dimensions]
        return dma_bd(buffer, *args, **kwargs)

    return cast(_Function, adapted)


def with_older_shape(initializer: _Function) -> _Function:
    """Until October 2024: `buffer(tile, shape, element_type, name)`."""

    @functools.wraps(initializer)
    def adapted(self: Any, *args: Any, **kwargs: Any) -> None:
        if len(args) > 1 and isinstance(args[1], (list, tuple)):
            tile, shape, *rest = args
            element = rest.pop(0) if rest else kwargs.pop("datatype", None)
            args = (tile, MemRefType(shape, element), *rest)
        initializer(self, *args, **kwargs)

    return cast(_Function, adapted)


def with_older_descriptor_fields(npu_writebd: _Function) -> _Function:
    """Until late 2024 the call had no `d2_size` and no padding."""
    padding = (f"d{axis}_zero_{side}" for axis in range(3) for side in ("before", "after"))
    newer = dict.fromkeys(("d2_size", *padding), 0)

    @functools.wraps(npu_writebd)
    def adapted(*args: Any, **kwargs: Any) -> Any:
        return npu_writebd(*args, **(kwargs if args else newer | kwargs))

    return cast(_Function, adapted)


def as_i32(given: Any) -> Any:
    """A private helper of MLIR-AIE's, which programs import."""
    return as_integer_value(given, IntegerType(32))


def with_older_column(shim_dma_allocation: _Function) -> _Function:
    """An allocation once named a column: `(sym_name, channel_dir, channel_index, col)`."""

    def older(sym_name: str, channel_dir: int, channel_index: int, col: int, **rest: Any) -> Any:
        return shim_dma_allocation(sym_name, _shim_of(col), channel_dir, channel_index, **rest)

    @functools.wraps(shim_dma_allocation)
    def adapted(*args: Any, **kwargs: Any) -> Any:
        if "col" in kwargs or any(map(is_number, args[1:2])):
            return older(*args, **kwargs)
        return shim_dma_allocation(*args, **kwargs)

    return cast(_Function, adapted)


def _shim_of(column: int) -> TileOp:
    for op in InsertionPoint.current.block:
        if isinstance(op, TileOp) and (op.col, op.row) == (column, 0):
            return op
    shim: TileOp = TileOp(column, 0)
    return shim


def with_older_packet_dest(packetflow: _Function) -> _Function:
    """A packet flow once had one destination: `dest, dest_port, dest_channel`."""
    older = (
        "pkt_id",
        "source",
        "source_port",
        "source_channel",
        "dest",
        "dest_port",
        "dest_channel",
        "keep_pkt_header",
    )

    @functools.wraps(packetflow)
    def adapted(*args: Any, **kwargs: Any) -> Any:
        if "dest_channel" not in kwargs and len(args) <= older.index("dest_channel"):
            return packetflow(*args, **kwargs)
        kwargs.update(zip(older, args, strict=False))
        ends = kwargs.pop("dest"), kwargs.pop("dest_port"), kwargs.pop("dest_channel")
        return packetflow(dests=dict(zip(("dest", "port", "channel"), ends, strict=True)), **kwargs)

    return cast(_Function, adapted)
