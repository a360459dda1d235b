"""`aie.dialects.arith`, but `constant` and `index_cast` take the value first."""

# ruff: noqa: F403
from __future__ import annotations

from typing import Any

from aie.dialects.arith import *
from aie.ir import Value, _arithmetic, as_type, as_value
from aie.ir._types import INDEX


def constant(value: Any, type: Any = None, index: bool | None = None) -> Value:  # type: ignore[no-redef]
    """A constant: an index if `index`, or of `type`, or else `i32` or `f32` as the value is."""
    return _arithmetic.constant(value, INDEX if index else type and as_type(type))


def index_cast(value: Any, to: Any = None) -> Value:  # type: ignore[no-redef]
    """An index as the integer type `to`, or an integer as an index."""
    return _arithmetic.as_integer_value(as_value(value), INDEX if to is None else as_type(to))
