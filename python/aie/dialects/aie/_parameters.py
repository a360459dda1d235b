"""Stores an element of a tile's buffer from a runtime sequence, which can write only words."""

from __future__ import annotations

from typing import Any

import numpy as np

from aie.dialects._aiex_ops_gen import NpuMaskWrite32Op, NpuWriteRTPOp
from aie.ir import DesignTypeError, FloatType, IntegerType, Type, Value, as_value
from aie.ir._arithmetic import as_integer_value, literal
from aie.ir._attributes import float_bits
from aie.ir._types import I32, I64
from aie.ir._value import is_number

_WORD = 32


def write_parameter(array: Value, position: int, given: Any) -> None:
    width = getattr(array.dtype, "width", None)
    if width not in (8, 16, 32, 64):
        raise DesignTypeError(f"a sequence cannot assign to elements of {array.dtype}; use int32")
    word, shift = divmod(position * width, _WORD)
    bits = _bits_of(given, array.dtype)
    if width == _WORD:
        NpuWriteRTPOp(array, word, bits)
    elif width > _WORD:
        NpuWriteRTPOp(array, word, bits & (1 << _WORD) - 1)
        NpuWriteRTPOp(array, word + 1, bits >> _WORD)
    else:
        mask = (1 << width) - 1
        NpuMaskWrite32Op(word, (bits & mask) << shift, mask << shift, buffer=array)


def _bits_of(given: Any, type: Type) -> int | Value:
    if not is_number(given):
        value = as_value(given)
        if isinstance(type, IntegerType):
            return as_integer_value(value, I64 if type.width > _WORD else I32)
        if (given := value.literal_value) is None:
            raise DesignTypeError(
                f"a sequence cannot convert a value to {type}; make the buffer one of int32, and "
                "convert its element in the worker with `.astype`"
            )
    if isinstance(type, FloatType):
        content = float_bits(np.array(float(given)), type).tobytes()
        return int.from_bytes(content, "little", signed=True)
    literal(given, type)  # It refuses a number that the type cannot hold.
    return int(given)
