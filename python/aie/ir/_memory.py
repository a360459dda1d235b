"""Python's indexing as `memref` ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from aie.ir import _arithmetic, _filling, _operation, _value
from aie.ir._attributes import Attribute, DenseI32ArrayAttr, DenseI64ArrayAttr
from aie.ir._location import DesignError, DesignIndexError, DesignTypeError
from aie.ir._types import DYNAMIC, INDEX, MemRefType, Type, as_integer, as_memref_type

if TYPE_CHECKING:
    from aie.ir._value import Value


class Range(NamedTuple):
    """What one subscript takes of its axis."""

    start: int | Value
    size: int
    step: int = 1
    #: False for a plain index, which removes its axis.
    keeps_axis: bool = True


def read(array: Value, key: Any) -> Value:
    subscripts = _subscripts(array, key)
    if any(isinstance(subscript, slice) for subscript in subscripts):
        return _slice(array, subscripts)
    return _arithmetic.emit("memref.load", [array, *indices(array, subscripts)], array.dtype)


def write(array: Value, key: Any, given: Any) -> None:
    subscripts = _subscripts(array, key)
    if not any(isinstance(subscript, slice) for subscript in subscripts):
        positions = indices(array, subscripts)
        element = _arithmetic.as_number(given, array.dtype)
        _operation.Operation("memref.store", [element, array, *positions])
        return
    whole = all(isinstance(s, slice) and s == slice(None) for s in subscripts)
    _filling.fill(array if whole else _slice(array, subscripts), given)


def indices(array: Value, subscripts: Sequence[Any]) -> list[Value]:
    """One index for each axis. A negative number counts from the end."""
    if len(subscripts) != len(array.shape):
        raise DesignError(f"{array.type} takes {len(array.shape)} indices, not {len(subscripts)}")
    return [
        _arithmetic.as_integer_value(_position(subscript, extent), INDEX)
        for subscript, extent in zip(subscripts, array.shape, strict=True)
    ]


def flat_position(array: Value, key: Any) -> int:
    """Where in the array the element lies that plain numbers name."""
    flat = 0
    for subscript, extent in zip(_subscripts(array, key), array.shape, strict=True):
        position = as_integer(_position(as_integer(subscript, "an index"), extent), "an index")
        flat = flat * extent + position
    return flat


def mixed(entries: Sequence[Any], type: Type) -> tuple[list[Value], Attribute]:
    """A list of numbers and values as MLIR holds it: the values, and the numbers with gaps."""
    values = [
        _arithmetic.as_integer_value(entry, type)
        for entry in entries
        if not _value.is_number(entry)
    ]
    return values, DenseI64ArrayAttr(e if _value.is_number(e) else DYNAMIC for e in entries)


def _subscripts(array: Value, key: Any) -> list[Any]:
    """`key` with one entry for each axis."""
    if not isinstance(array.type, MemRefType):
        raise DesignTypeError(
            f"a value of type {array.type} is not an array, so it has no elements"
        )
    given = list(key) if isinstance(key, (tuple, list)) else [key]
    gap = next((i for i, subscript in enumerate(given) if subscript is ...), len(given))
    before, after = given[:gap], given[gap + 1 :]
    missing = array.type.rank - len(before) - len(after)
    if missing < 0:
        raise DesignError(f"{array.type} takes {array.type.rank} indices, not {len(given)}")
    return [*before, *[slice(None)] * missing, *after]


def _position(subscript: Any, extent: int) -> int | Value:
    if not _value.is_number(subscript):
        return _value.as_value(subscript)
    position = as_integer(subscript, "an index")
    if extent == DYNAMIC:
        return position
    if not -extent <= position < extent:
        raise DesignIndexError(f"index {position} is outside an axis of {extent} elements")
    return position % extent


def range_of(subscript: Any, extent: int) -> Range:
    if not isinstance(subscript, slice):
        return Range(_position(subscript, extent), 1, keeps_axis=False)
    step = 1 if subscript.step is None else as_integer(subscript.step, "a slice's step")
    if step < 1:
        raise DesignError(f"a slice's step must be positive, not {step}")
    start = 0 if subscript.start is None else subscript.start
    stop = extent if subscript.stop is None else subscript.stop
    if _value.is_number(start) and _value.is_number(stop):
        taken = range(extent)[subscript]
        return Range(taken.start, len(taken), step)
    length = _terms(stop)
    length.subtract(_terms(start))
    if any(factor for term, factor in length.items() if term is not None):
        raise DesignError("a slice's length must be known to Python, as in `array[i : i + 16]`")
    return Range(start, len(range(0, length[None], step)), step)


def _terms(given: Any) -> Counter[int | None]:
    """`given` as a sum: the factor of each value, by its id, and under None the constant."""
    if _value.is_number(given):
        return Counter({None: as_integer(given, "a slice's bound")})
    value = _value.as_value(given)
    op = value.owner
    if value.literal_value is not None:
        return _terms(value.literal_value)
    if isinstance(op, _operation.Operation) and op.name in ("arith.addi", "arith.subi"):
        total, other = map(_terms, op.operands)
        for term, factor in other.items():
            total[term] += factor if op.name == "arith.addi" else -factor
        return total
    if isinstance(op, _operation.Operation) and op.name == "arith.muli":
        for scale, scaled in (op.operands, op.operands[::-1]):
            if isinstance(scale.literal_value, int):
                return Counter({t: f * scale.literal_value for t, f in _terms(scaled).items()})
    return Counter({id(value): 1})


def _slice(array: Value, subscripts: list[Any]) -> Value:
    if DYNAMIC in array.shape:
        raise DesignError(f"{array.type} cannot be sliced, since its shape is not known")
    return subview(array, list(map(range_of, subscripts, array.shape)))


def subview(array: Value, ranges: Sequence[Range]) -> Value:
    strides, offset = as_memref_type(array.type).get_strides_and_offset()
    shape, new_strides = [], []
    for (start, size, step, keeps_axis), stride in zip(ranges, strides, strict=True):
        is_known = _value.is_number(start) and offset != DYNAMIC
        offset = offset + int(start) * stride if is_known else DYNAMIC
        if keeps_axis:
            shape.append(size)
            new_strides.append(stride * step)
    type = MemRefType(shape, array.dtype)
    if type.get_strides_and_offset() != (new_strides, offset):
        type = MemRefType(shape, array.dtype, (new_strides, offset))
    starts, static_starts = mixed([taken.start for taken in ranges], INDEX)
    return _arithmetic.emit(
        "memref.subview",
        [array, *starts],
        type,
        operandSegmentSizes=DenseI32ArrayAttr([1, len(starts), 0, 0]),
        static_offsets=static_starts,
        static_sizes=DenseI64ArrayAttr(taken.size for taken in ranges),
        static_strides=DenseI64ArrayAttr(taken.step for taken in ranges),
    )
