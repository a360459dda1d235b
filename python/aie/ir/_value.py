"""A value of the IR, and the Python operators that make ops of it."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.ir import _arithmetic, _memory, _operation
from aie.ir._attributes import FloatAttr, IntegerAttr
from aie.ir._location import DesignTypeError, Location
from aie.ir._types import I1, INDEX, MemRefType, Type, as_type, describe

if TYPE_CHECKING:
    from aie.ir._operation import Block, Operation

_Operator = Callable[["Value", Any], "Value"]


def _operators(symbol: str) -> tuple[_Operator, _Operator]:
    """The method for `value OP other`, and the one for `other OP value`."""
    return (
        lambda self, other: _arithmetic.binary(symbol, self, other),
        lambda self, other: _arithmetic.binary(symbol, other, self),
    )


def _comparison(relation: str) -> _Operator:
    return lambda self, other: _arithmetic.compare(relation, self, other)


class Value:
    """A number or an array that exists only while the design runs.

    Operators and indexing emit ops. Whatever would need the number in Python raises.
    """

    # Makes a numpy scalar on the left defer to the reflected operator.
    __array_ufunc__ = None

    def __init__(self, type: Type, owner: Operation | Block) -> None:
        self.type = type
        self.owner = owner

    @property
    def block(self) -> Block | None:
        return self.owner if isinstance(self.owner, _operation.Block) else self.owner.block

    @property
    def location(self) -> Location:
        owner = self.owner
        return (owner.owner if isinstance(owner, _operation.Block) else owner).location

    @property
    def result(self) -> Value:
        """Itself, so that a builder's value serves where its op is expected."""
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.type.shape) if isinstance(self.type, MemRefType) else ()

    @property
    def dtype(self) -> Type:
        return self.type.element_type if isinstance(self.type, MemRefType) else self.type

    @property
    def literal_value(self) -> int | float | None:
        """The number, if this is a constant."""
        if isinstance(self.owner, _operation.Operation) and self.owner.name == "arith.constant":
            attribute = self.owner.attributes["value"]
            if isinstance(attribute, (IntegerAttr, FloatAttr)):
                return attribute.value
        return None

    @property
    def is_handle(self) -> bool:
        """Whether this stands for a thing, such as a buffer, a lock or a task, and not a number."""
        if isinstance(self.type, MemRefType):
            return True
        made_by = self.owner.name if isinstance(self.owner, _operation.Operation) else ""
        return self.type == INDEX and made_by.startswith("aie")

    __add__, __radd__ = _operators("+")
    __sub__, __rsub__ = _operators("-")
    __mul__, __rmul__ = _operators("*")
    __truediv__, __rtruediv__ = _operators("/")
    __floordiv__, __rfloordiv__ = _operators("//")
    __mod__, __rmod__ = _operators("%")
    __pow__, __rpow__ = _operators("**")
    __and__, __rand__ = _operators("&")
    __or__, __ror__ = _operators("|")
    __xor__, __rxor__ = _operators("^")
    __lshift__, __rlshift__ = _operators("<<")
    __rshift__, __rrshift__ = _operators(">>")
    __lt__ = _comparison("lt")
    __le__ = _comparison("le")
    __gt__ = _comparison("gt")
    __ge__ = _comparison("ge")

    def __eq__(self, other: object) -> Any:
        return _arithmetic.compare("eq", self, other) if self._equates(other) else self is other

    def __ne__(self, other: object) -> Any:
        return _arithmetic.compare("ne", self, other) if self._equates(other) else self is not other

    def _equates(self, other: object) -> bool:
        """Whether `==` asks about data, and not about which thing this is."""
        if is_number(other):
            return True
        value = find_value(other)
        if value is None:
            return is_data(other)
        return not (self.is_handle and value.is_handle) or (value is not self and self._is_object)

    @property
    def _is_object(self) -> bool:
        """Whether this is an array that only the running design can tell from another."""
        made_by = self.owner.name if isinstance(self.owner, _operation.Operation) else ""
        return made_by in ("aie.objectfifo.subview.access", "memref.subview")

    def __hash__(self) -> int:
        if self.is_handle:
            return id(self)
        if self.literal_value is not None:
            return hash(self.literal_value)
        raise DesignTypeError(
            "this value is known only when the design runs, so Python cannot look it up in a set or "
            "a dictionary; compare it with `==`, and branch with `with if_(condition):`"
        )

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function in (np.shape, np.ndim, np.size):
            return function(np.broadcast_to(0, self.shape), *args[1:], **kwargs)
        raise DesignTypeError(
            f"this value is known only when the design runs, so `np.{function.__name__}` cannot "
            "read it; loop over its elements with `range_`, or call a kernel"
        )

    def __neg__(self) -> Value:
        return _arithmetic.negate(self)

    def __pos__(self) -> Value:
        return self

    def __invert__(self) -> Value:
        return _arithmetic.binary("^", self, 1 if self.type == I1 else -1)

    def __abs__(self) -> Value:
        return _arithmetic.absolute(self)

    def astype(self, dtype: Any) -> Value:
        """This number as another type, converted as numpy would."""
        return _arithmetic.convert(self, as_type(dtype))

    def __bool__(self) -> bool:
        if self.literal_value is not None:
            return bool(self.literal_value)
        # numpy reads an array of one element as that element.
        if self.is_handle and not (isinstance(self.type, MemRefType) and self.type.size == 1):
            return True
        raise DesignTypeError(
            "this condition is known only when the design runs, so Python's `if`, `while`, `and`, "
            "`or`, `not`, `min` and `max` cannot decide it. Branch with `with if_(condition):` from "
            "aie.helpers.dialects.scf, combine conditions with `&`, `|` and `~`, and choose a value "
            "with `arith.select`"
        )

    def __index__(self) -> int:
        if isinstance(self.literal_value, int):
            return self.literal_value
        raise DesignTypeError(
            "this value is known only when the design runs, so it cannot index a Python list or "
            "be a Python number. Loop with Python's `range`, which unrolls, to get plain integers; "
            "or give the value to `range_`, index a buffer with it, or convert it with `.astype`"
        )

    def __float__(self) -> float:
        return float(self.__index__() if self.literal_value is None else self.literal_value)

    def __getitem__(self, key: Any) -> Value:
        return _memory.read(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        _memory.write(self, key, value)

    def __len__(self) -> int:
        if not self.shape:
            raise DesignTypeError(f"a value of type {self.type} has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Value]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        return f"<{self.type} value of line {self.location.line}>"


def is_number(given: object) -> bool:
    return isinstance(given, (int, float, np.generic))


def is_data(given: object) -> bool:
    """Whether a comparison with `given` asks about numbers."""
    if isinstance(given, (list, tuple)):
        return bool(given) and all(map(is_data, given))
    return isinstance(given, (numbers.Number, np.generic, np.ndarray))


def find_value(given: Any) -> Value | None:
    """The value that `given` is or stands for: an op's result, or that of an object's `op`."""
    if isinstance(given, Value):
        return given
    if isinstance(given, _operation.Operation):
        return given.results[0] if len(given.results) == 1 else None
    op = getattr(given, "op", None)
    return None if op is None else find_value(op)


def as_value(given: Any, type: Any = None) -> Value:
    """The value that `given` is or stands for. A number becomes a constant, of `type` if given."""
    if isinstance(given, Value):
        return given
    if is_number(given):
        return _arithmetic.constant(given, None if type is None else as_type(type))
    value = find_value(given)
    if value is None:
        raise DesignTypeError(
            f"a value or a number is needed, not {describe(given)}{_advice_for(given)}"
        )
    return value


def _advice_for(given: object) -> str:
    if isinstance(given, (list, tuple)):
        return "; pick one of its elements"
    if isinstance(given, np.ndarray):
        return "; the device has no numpy arrays, so make it a buffer's `initial_value`"
    if isinstance(given, _operation.Operation) and given.name == "aie.objectfifo":
        return "; a fifo's `acquire` gives its objects"
    return ""
