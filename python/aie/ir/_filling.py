"""Assignment to a whole array or a slice, which reads its source before it writes, as in numpy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.ir import _arithmetic, _memory, _operation, _value
from aie.ir._attributes import DenseI64ArrayAttr
from aie.ir._location import DesignError
from aie.ir._types import DYNAMIC, INDEX, MemRefType, as_memref_type

if TYPE_CHECKING:
    from aie.ir._value import Value

_NESTED = (list, tuple, np.ndarray)


def fill(target: Value, given: Any) -> None:
    if isinstance(given, _NESTED):
        for position, entry in list(_entries(given, target, [])):
            _memory.write(target, position, entry)
        return
    source = _value.as_value(given, target.dtype)
    if source.shape not in ((), target.shape):
        raise DesignError(f"an array of shape {source.shape} cannot fill one of {target.shape}")
    if _whole_of(source) is _whole_of(target):
        _copy_elements(source, target, _must_go_backwards(source, target), [])
    elif source.type == target.type == MemRefType(target.shape, target.dtype):
        _operation.Operation("memref.copy", [source, target])
    else:
        _copy_elements(source, target, False, [])


def _entries(given: Any, target: Value, outer: list[int]) -> Iterator[tuple[list[int], Any]]:
    """Unrolls Python's own list or array, and loads those of its rows that are the target's."""
    is_own = isinstance(given, _value.Value) and _whole_of(given) is _whole_of(target)
    if len(outer) == len(target.shape) or not (is_own or isinstance(given, _NESTED)):
        yield outer, given
        return
    extent = target.shape[len(outer)]
    if len(given) != extent:
        raise DesignError(f"{len(given)} entries cannot fill an axis of {extent} elements")
    for position, entry in enumerate(given):
        yield from _entries(entry, target, [*outer, position])


def _copy_elements(
    source: Value, target: Value, backwards: bool | Value, outer: list[Value]
) -> None:
    """Loops over `target`. A strided `memref.copy` would call a library that cores do not have."""
    if len(outer) == len(target.shape):
        _memory.write(target, outer, _memory.read(source, outer) if source.shape else source)
        return
    extent = target.shape[len(outer)]
    bounds = [_arithmetic.constant(n, INDEX) for n in (0, extent, 1)]
    with _operation.Operation("scf.for", bounds, regions=1).regions[0].blocks.append(INDEX) as body:
        index = body.arguments[0]
        if backwards is True:
            index = extent - 1 - index
        elif backwards is not False:
            index = _arithmetic.emit("arith.select", [backwards, extent - 1 - index, index], INDEX)
        _copy_elements(source, target, backwards, [*outer, index])
        _operation.Operation("scf.yield")


def _must_go_backwards(source: Value, target: Value) -> bool | Value:
    """For two views of one array, which of the two orders reads each element before it is lost."""
    read_from, written_from = _start_of(source), _start_of(target)
    if _strides_of(source) == _strides_of(target):
        return written_from > read_from
    if isinstance(read_from, int) and isinstance(written_from, int):
        reads, writes = read_from + _offsets_of(source), written_from + _offsets_of(target)
        _, read_at, written_at = np.intersect1d(reads, writes, return_indices=True)
        for backwards, is_safe in ((False, read_at <= written_at), (True, read_at >= written_at)):
            if is_safe.all():
                return backwards
    raise DesignError(
        "both sides are views of one array, and this could overwrite elements before it has read "
        "them; copy the right side to another buffer first"
    )


def _subview_behind(view: Value) -> _operation.Operation | None:
    op = view.owner
    return op if isinstance(op, _operation.Operation) and op.name == "memref.subview" else None


def _whole_of(view: Value) -> Value:
    while (op := _subview_behind(view)) is not None:
        view = op.operands[0]
    return view


def _start_of(view: Value) -> int | Value:
    """The position of its first element in the whole array."""
    if (op := _subview_behind(view)) is None:
        return 0
    starts = op.attributes["static_offsets"]
    assert isinstance(starts, DenseI64ArrayAttr)
    parent, values = op.operands[0], iter(op.operands[1:])
    position = _start_of(parent)
    for start, stride in zip(starts, _strides_of(parent), strict=True):
        first: Any = next(values) if start == DYNAMIC else start
        position += first * stride
    return position


def _strides_of(view: Value) -> list[int]:
    return list(as_memref_type(view.type).get_strides_and_offset()[0])


def _offsets_of(view: Value) -> Any:
    """Those of its elements from the first, in order."""
    return np.dot(_strides_of(view), np.indices(view.shape).reshape(len(view.shape), -1))
