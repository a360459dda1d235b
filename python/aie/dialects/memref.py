"""MLIR's `memref` dialect. A class makes an op, and its function gives the result or else the op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie.dialects._attribute_builders import symbol_name
from aie.dialects._ods import builder
from aie.ir import (
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DesignError,
    FlatSymbolRefAttr,
    Operation,
    UnitAttr,
    Value,
    _memory,
    as_value,
)
from aie.ir._arithmetic import as_integer_value, as_number
from aie.ir._attributes import as_attribute
from aie.ir._types import INDEX, as_memref_type


class LoadOp(Operation):
    def __init__(self, memref: Any, indices: Sequence[Any] = (), **where: Any) -> None:
        array = as_value(memref)
        operands = [array, *_memory.indices(array, indices)]
        super().__init__("memref.load", operands, [array.dtype], **where)


class StoreOp(Operation):
    def __init__(self, value: Any, memref: Any, indices: Sequence[Any] = (), **where: Any) -> None:
        array = as_value(memref)
        operands = [as_number(value, array.dtype), array, *_memory.indices(array, indices)]
        super().__init__("memref.store", operands, **where)


class CopyOp(Operation):
    def __init__(self, source: Any, target: Any, **where: Any) -> None:
        super().__init__("memref.copy", [as_value(source), as_value(target)], **where)


class AllocaOp(Operation):
    """An array on the core's stack."""

    NAME = "memref.alloca"

    def __init__(
        self,
        memref: Any,
        dynamic_sizes: Sequence[Any] = (),
        symbol_operands: Sequence[Any] = (),
        **where: Any,
    ) -> None:
        segments = DenseI32ArrayAttr([len(dynamic_sizes), len(symbol_operands)])
        attributes: dict[str, Attribute] = {"operandSegmentSizes": segments}
        operands = _indices([*dynamic_sizes, *symbol_operands])
        super().__init__(self.NAME, operands, [as_memref_type(memref)], attributes, **where)


class AllocOp(AllocaOp):
    NAME = "memref.alloc"


class DeallocOp(Operation):
    def __init__(self, memref: Any, **where: Any) -> None:
        super().__init__("memref.dealloc", [as_value(memref)], **where)


class ViewOp(Operation):
    """Bytes of a flat `i8` array, from `byte_shift` on, as an array of the type `result`."""

    def __init__(
        self, result: Any, source: Any, byte_shift: Any, sizes: Sequence[Any] = (), **where: Any
    ) -> None:
        operands = [as_value(source), *_indices([byte_shift, *sizes])]
        super().__init__("memref.view", operands, [as_memref_type(result)], **where)


class CollapseShapeOp(Operation):
    def __init__(
        self, result: Any, src: Any, reassociation: Sequence[Sequence[int]], **where: Any
    ) -> None:
        groups: dict[str, Attribute] = {"reassociation": ArrayAttr(reassociation)}
        type = as_memref_type(result)
        super().__init__("memref.collapse_shape", [as_value(src)], [type], groups, **where)


class CastOp(Operation):
    def __init__(self, dest: Any, source: Any, **where: Any) -> None:
        super().__init__("memref.cast", [as_value(source)], [as_memref_type(dest)], **where)


class ReinterpretCastOp(Operation):
    """The memory of `source` as the type `result`. Values fill the gaps of the static lists."""

    def __init__(
        self,
        result: Any,
        source: Any,
        offsets: Sequence[Any],
        sizes: Sequence[Any],
        strides: Sequence[Any],
        static_offsets: Sequence[int],
        static_sizes: Sequence[int],
        static_strides: Sequence[int],
        **where: Any,
    ) -> None:
        attributes: dict[str, Attribute] = {
            "operandSegmentSizes": DenseI32ArrayAttr([1, len(offsets), len(sizes), len(strides)]),
            "static_offsets": DenseI64ArrayAttr(static_offsets),
            "static_sizes": DenseI64ArrayAttr(static_sizes),
            "static_strides": DenseI64ArrayAttr(static_strides),
        }
        operands = [as_value(source), *_indices([*offsets, *sizes, *strides])]
        type = as_memref_type(result)
        super().__init__("memref.reinterpret_cast", operands, [type], attributes, **where)


def subview(
    source: Any, offsets: Sequence[Any], sizes: Sequence[int], strides: Sequence[int]
) -> Value:
    """Along each axis, `size` elements that lie `stride` apart, from `offset` on."""
    array = as_value(source)
    if not len(offsets) == len(sizes) == len(strides) == len(array.shape):
        raise DesignError(f"give an offset, a size and a stride for each axis of {array.type}")
    return _memory.subview(array, list(map(_memory.Range, offsets, sizes, strides)))


class GlobalOp(Operation):
    """A named array, which is only declared unless it has an initial value."""

    def __init__(
        self,
        sym_name: str,
        type_: Any,
        *,
        sym_visibility: str | None = None,
        initial_value: Any = None,
        constant: bool = False,
        **where: Any,
    ) -> None:
        type = as_memref_type(type_)
        if initial_value is not None and not isinstance(initial_value, Attribute):
            initial_value = DenseElementsAttr.get(initial_value, type.element_type, type.shape)
        given = {
            "sym_name": sym_name,
            "type": type,
            "sym_visibility": sym_visibility,
            "initial_value": initial_value,
            "constant": UnitAttr() if constant else None,
        }
        attributes = {key: as_attribute(each) for key, each in given.items() if each is not None}
        super().__init__("memref.global", attributes=attributes, **where)


class GetGlobalOp(Operation):
    def __init__(self, result: Any, name: Any, **where: Any) -> None:
        attributes: dict[str, Attribute] = {"name": FlatSymbolRefAttr(symbol_name(name))}
        super().__init__("memref.get_global", [], [as_memref_type(result)], attributes, **where)


def _indices(entries: Sequence[Any]) -> list[Value]:
    return [as_integer_value(entry, INDEX) for entry in entries]


alloc = builder(AllocOp)
alloca = builder(AllocaOp)
cast = builder(CastOp)
collapse_shape = builder(CollapseShapeOp)
copy = builder(CopyOp)
dealloc = builder(DeallocOp)
get_global = builder(GetGlobalOp)
global_ = builder(GlobalOp)
load = builder(LoadOp)
reinterpret_cast = builder(ReinterpretCastOp)
store = builder(StoreOp)
view = builder(ViewOp)
