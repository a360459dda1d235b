"""Checks of arguments that several parts take."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Iterable
from types import GenericAlias
from typing import Any

import numpy as np

from aie.helpers.util import pack_pad_value
from aie.ir import DesignError, DesignTypeError, MemRefType, as_type

from ._scope import gather


def checked(value: Any, kind: type, what: str) -> Any:
    """Most arguments are used much later, when no traceback leads to the line that gave them."""
    if not isinstance(value, kind):
        raise DesignTypeError(f"{what} takes {kind.__name__} objects, not {value!r}")
    return value


def listed(values: object, kind: type, what: str) -> list[Any]:
    """None, one or many of a kind, also in nested lists, as a flat list."""
    given = list(values) if isinstance(values, Iterable) else [] if values is None else values
    return [checked(value, kind, what) for value in gather(given)]


def count(value: Any, what: str, most: int | None = None, least: int = 1) -> int:
    """A whole number."""
    try:
        number = operator.index(value)
    except TypeError:
        raise DesignTypeError(f"{what} must be a Python integer, not {value!r}") from None
    if number < least or (most is not None and number > most):
        limits = f"at least {least}" if most is None else f"from {least} to {most}"
        raise DesignError(f"{what} must be {limits}, not {number}")
    return number


def array_of(shape: Iterable[int], dtype: Any) -> Any:
    """The array type of a shape and an element type."""
    return GenericAlias(np.ndarray, (tuple(shape), GenericAlias(np.dtype, dtype)))


def is_array_type(value: object) -> bool:
    return getattr(value, "__origin__", None) is np.ndarray or isinstance(value, MemRefType)


def array_type(value: Any, what: str) -> Any:
    if not is_array_type(value):
        shown = "an array" if isinstance(value, np.ndarray) else repr(value)
        raise DesignTypeError(
            f"{what} must be an array type, such as np.ndarray[(16,), np.dtype[np.int32]], "
            f"not {shown}"
        )
    as_type(value)  # It refuses a wrong shape or element here, at the user's line.
    return value


def check_call(function: Any, arguments: Any, what: str) -> list[Any]:
    """The arguments as a list. The call comes much later, from a line that is not the user's."""
    if arguments is not None and not isinstance(arguments, Iterable):
        raise DesignTypeError("fn_args is a list, also for one argument")
    listed = list(() if arguments is None else arguments)
    if function is not None:
        if not callable(function):
            raise DesignTypeError(f"{what} must be a function, not {function!r}")
        try:
            inspect.signature(function, follow_wrapped=False).bind(*listed)
        except TypeError as error:
            name = getattr(function, "__name__", what)
            raise DesignTypeError(
                f"`{name}` cannot take the {len(listed)} fn_args: {error}"
            ) from None
    return listed


def pad_word(value: float, dtype: Any) -> int:
    """The 32 bits that a DMA pads with: copies of one element."""
    element = np.dtype(dtype)
    if element.kind not in "iu":
        bits = int.from_bytes(np.array(value, element).tobytes(), "little")
        return pack_pad_value(bits, element.itemsize)
    width = 8 * element.itemsize
    if value != int(value) or not -(1 << width - 1) <= value < 1 << width:
        raise DesignError(f"pad_value {value} does not fit an element of {element}")
    return pack_pad_value(int(value), element.itemsize)
