"""`Bd(dimensions=[(size, stride)])`, until July 2026."""

from __future__ import annotations

import functools
from typing import Any, TypeVar

from aie.ir import DesignError

_Class = TypeVar("_Class", bound=type)


def takes_dimensions(descriptor: _Class) -> _Class:
    initialize = vars(descriptor)["__init__"]

    @functools.wraps(initialize)
    def with_dimensions(*args: Any, dimensions: Any = None, **kwargs: Any) -> None:
        if dimensions:
            if "sizes" in kwargs or "strides" in kwargs:
                raise DesignError("`dimensions` is the older form of `sizes` and `strides`")
            kwargs["sizes"], kwargs["strides"] = zip(*dimensions, strict=True)
        initialize(*args, **kwargs)

    descriptor.__init__ = with_dimensions  # type: ignore[misc]
    return descriptor
