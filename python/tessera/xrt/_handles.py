"""What the classes of XRT share."""

import enum
from collections.abc import Mapping
from typing import TypeVar

from .._native import load

native = load("xrt/lib/libpyxrt.so")

_Self = TypeVar("_Self", bound="Handle")


class Handle:
    """An object of the C++ library."""

    _handle: object

    @classmethod
    def _of(cls: type[_Self], handle: object) -> _Self:
        made = cls.__new__(cls)
        made._handle = handle
        return made


def handle_of(value: object, *kinds: type[Handle]) -> object:
    if not (isinstance(value, Handle) and isinstance(value, kinds)):
        wanted = " or ".join(f"pyxrt.{kind.__name__}" for kind in kinds)
        raise TypeError(f"expected a {wanted}, not {type(value).__name__}")
    return value._handle


def in_order(
    given: tuple[object, ...], named: Mapping[str, object], *keywords: str
) -> tuple[object, ...]:
    """The arguments of one of XRT's overloads, whose keywords come in the order of `keywords`."""
    if unknown := sorted(named.keys() - keywords):
        raise TypeError(f"unexpected keyword '{unknown[0]}'; there are {', '.join(keywords)}")
    return *given, *(named[keyword] for keyword in keywords if keyword in named)


class Constant(enum.IntEnum):
    """Prints by name on every Python, as XRT's do."""

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)
