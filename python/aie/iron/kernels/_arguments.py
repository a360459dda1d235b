"""The arguments of the library's kernels, and the checks of those of its functions."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import Any

import numpy as np

from aie.ir import BF16Type, DesignError, DesignTypeError, MemRefType
from aie.iron.dtype import str_to_dtype

BFLOAT16 = "bfloat16"
"""Stands for `ml_dtypes.bfloat16`, which a design needs only if it has such data on the host."""

BITS = {"uint8": 8, "int16": 16, "int32": 32}
"""The element types that a kernel's BIT_WIDTH chooses."""


def element_type(dtype: str) -> Any:
    if dtype != BFLOAT16:
        return np.dtype(dtype).type
    try:
        return str_to_dtype("bf16")
    except ModuleNotFoundError:
        return BF16Type.get()


@dataclass(frozen=True)
class Array:
    dtype: str
    shape: tuple[int, ...]

    @property
    def type(self) -> Any:
        element = element_type(self.dtype)
        if isinstance(element, BF16Type):
            return MemRefType.get(self.shape, element)
        generic: Any = np
        return generic.ndarray[self.shape, generic.dtype[element]]


@dataclass(frozen=True)
class Scalar:
    name: str
    allowed: range | None = None
    dtype: str = "int32"

    @property
    def type(self) -> Any:
        return element_type(self.dtype)

    def check(self, kernel: str, value: Any) -> None:
        """Refuses a constant that the kernel cannot take."""
        allowed = self.allowed
        if allowed is None and self.dtype.startswith("int"):
            limits = np.iinfo(self.dtype)
            allowed = range(limits.min, limits.max + 1)
        if allowed is None or not isinstance(value, (int, np.integer)) or int(value) in allowed:
            return
        rule = str(allowed[0]) if len(allowed) == 1 else f"from {allowed[0]} to {allowed[-1]}"
        if len(allowed) > 1 and allowed.step > 1:
            rule = f"a multiple of {allowed.step} {rule}"
        raise DesignError(
            f"argument `{self.name}` of kernel `{kernel}` must be {rule}, not {value}"
        )


def array(dtype: str, *shape: int) -> Array:
    return Array(dtype, shape)


def up_to(name: str, most: int, step: int = 1) -> Scalar:
    return Scalar(name, range(step, most + 1, step))


def exactly(name: str, value: int) -> Scalar:
    return Scalar(name, range(value, value + 1))


def length(most: int) -> Scalar:
    return Scalar("n", range(most + 1))


class Checks:
    """Checks the arguments of the library's function `name`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def refuse(self, problem: str) -> DesignError:
        return DesignError(f"kernels.{self.name}: {problem}")

    def size(self, keyword: str, value: int, multiple: int = 1, reason: str = "") -> int:
        try:
            size = operator.index(value)
        except TypeError:
            problem = f"kernels.{self.name}: {keyword} must be an integer, not {value!r}"
            raise DesignTypeError(problem) from None
        if size < 1:
            raise self.refuse(f"{keyword} must be positive, not {size}")
        if size % multiple:
            raise self.refuse(f"{keyword} must be a multiple of {multiple}, not {size}{reason}")
        return size

    def choice(self, keyword: str, value: int, *allowed: int) -> int:
        if value not in allowed:
            raise self.refuse(f"{keyword} must be {_either(map(str, allowed))}, not {value!r}")
        return int(value)

    def dtype(self, keyword: str, value: Any, *allowed: str) -> str:
        """The name of a type that is among those allowed."""
        try:
            name = BFLOAT16 if str(value) in (BFLOAT16, "bf16") else np.dtype(value).name
        except TypeError:
            name = repr(value)
        if name not in allowed:
            spelt = _either(each if each == BFLOAT16 else f"np.{each}" for each in allowed)
            raise self.refuse(f"unsupported {keyword} {name}; {keyword} must be {spelt}")
        return name


def _either(names: Any) -> str:
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else str(last)
