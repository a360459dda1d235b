"""Devices, tiles, and what lives on tiles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aie._eras.placed import with_older_shape
from aie.dialects import _aie_ops_gen as ops
from aie.dialects._aie_enum_gen import AIEDevice, AIETileType
from aie.dialects._attribute_builders import member_of
from aie.dialects.aie._parameters import write_parameter
from aie.dialects.aie._target import get_target_model
from aie.dialects.func import FuncOp
from aie.ir import (
    DenseElementsAttr,
    DesignError,
    DesignTypeError,
    InsertionPoint,
    Location,
    Operation,
    StringAttr,
    Value,
    as_value,
    enclosing,
)
from aie.ir._memory import flat_position
from aie.ir._types import as_entries, as_memref_type, describe

__all__ = [
    "Core",
    "Device",
    "buffer",
    "core",
    "device",
    "external_buffer",
    "external_func",
    "tile",
    "tile_type_of",
    "use_lock",
]


class device(ops.DeviceOp):
    """`@device(AIEDevice.npu2)` runs the function at once, to fill one configuration."""

    HAS_BLOCKS = False

    def __init__(self, device: Any, sym_name: str | None = None, **where: Any) -> None:
        if hasattr(device, "resolve"):  # One of IRON's.
            device = device.resolve()
        super().__init__(member_of(AIEDevice, device), sym_name, **where)


class tile(ops.TileOp):
    """The tile at a column and a row. Tiles are equal by those."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tile) and (self.col, self.row) == (other.col, other.row)

    def __hash__(self) -> int:
        return hash((self.col, self.row))

    def __repr__(self) -> str:
        return f"tile({self.col}, {self.row})"

    def is_core_tile(self) -> bool:
        return tile_type_of(self) == AIETileType.CoreTile

    def is_mem_tile(self) -> bool:
        return tile_type_of(self) == AIETileType.MemTile

    def is_shim_tile(self) -> bool:
        return bool(self.row == 0)


def tile_type_of(tile: Any) -> AIETileType:
    """The kind of a placed or a logical tile."""
    op = as_value(tile).owner
    if isinstance(op, ops.LogicalTileOp):
        return AIETileType(op.tile_type)
    if not isinstance(op, ops.TileOp):
        raise DesignTypeError(f"a tile is needed, not {describe(tile)}")
    part = op.parent.device if isinstance(op.parent, ops.DeviceOp) else AIEDevice.xcvc1902
    return get_target_model(part).get_tile_type(op.col, op.row)


class core(ops.CoreOp):
    """`@core(tile)` runs the function at once, to trace the core's program."""

    HAS_BLOCKS = False

    def __init__(
        self,
        tile: Any,
        link_with: str | None = None,
        dynamic_objfifo_lowering: bool | None = None,
        stack_size: int | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(
            tile,
            link_with=link_with,
            dynamic_objfifo_lowering=dynamic_objfifo_lowering,
            stack_size=stack_size,
            **attributes,
        )


Device = device
Core = core


class buffer(Value):
    """An array in a tile's memory. An initial value of one element fills it.

    With `use_write_rtp`, a runtime sequence may assign to its elements.
    """

    @with_older_shape
    def __init__(
        self,
        tile: Any,
        datatype: Any,
        name: str | None = None,
        address: int | None = None,
        initial_value: Any = None,
        use_write_rtp: bool = False,
        **attributes: Any,
    ) -> None:
        type = as_memref_type(datatype)
        if initial_value is not None:
            initial_value = DenseElementsAttr.get(initial_value, type.element_type, type.shape)
        op = ops.BufferOp(
            type,
            tile,
            sym_name=name,
            address=address,
            initial_value=initial_value,
            **attributes,
        )
        super().__init__(type, op)
        op.results[0] = self
        self.operation = op
        self.use_write_rtp = use_write_rtp

    def get_name(self) -> str | None:
        name = self.operation.sym_name
        return None if name is None else str(name.value)

    def __setitem__(self, key: Any, value: Any) -> None:
        if enclosing("aie.runtime_sequence") is None:
            super().__setitem__(key, value)
        elif self.use_write_rtp:
            write_parameter(self, flat_position(self, key), value)
        else:
            raise DesignError(
                f"a runtime sequence can write the buffer of {self.location} only if that is made "
                "with `use_write_rtp=True`"
            )


def external_buffer(
    datatype: Any, name: str | None = None, address: int | None = None, **where: Any
) -> Value:
    """An array outside the device, for a shim's static descriptors."""
    return ops.ExternalBufferOp(as_memref_type(datatype), name, address, **where).result


class external_func(FuncOp):
    """Declares a kernel that the file `link_with` defines. Calling it emits a call."""

    def __init__(
        self,
        name: str,
        inputs: Iterable[Any],
        outputs: Iterable[Any] | None = None,
        visibility: str = "private",
        link_with: str | None = None,
        link_with_mode: str | None = None,
        *,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        if link_with_mode is not None and link_with is None:
            raise DesignError("link_with_mode requires link_with, which names the file")
        if link_with_mode not in (None, "merge"):
            raise DesignError(f"invalid link_with_mode {link_with_mode!r}; it is 'merge' or None")
        types = as_entries(inputs, "`inputs`"), as_entries(outputs or (), "`outputs`")
        super().__init__(name, types, visibility=visibility, loc=loc, ip=ip)
        for key, text in (("link_with", link_with), ("link_with_mode", link_with_mode)):
            if text is not None:
                self.attributes[key] = StringAttr.get(text)


def use_lock(lock: Any, action: int, value: Any = None, **attributes: Any) -> Operation:
    """Acquires or releases a lock, by default with the value 1."""
    return ops.UseLockOp(lock, action, 1 if value is None else value, **attributes)
