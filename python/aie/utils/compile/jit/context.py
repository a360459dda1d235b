"""Values that a design's helpers can read without being passed them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any

compile_args: ContextVar[Mapping[str, Any]] = ContextVar("args", default=MappingProxyType({}))


@contextlib.contextmanager
def compile_context(**values: Any) -> Iterator[dict[str, Any]]:
    """Adds values for `get_compile_arg`. A design's function runs in one with its own values."""
    merged = {**compile_args.get(), **values}
    token = compile_args.set(merged)
    try:
        yield merged
    finally:
        compile_args.reset(token)


def get_compile_arg(key: str, default: Any = None) -> Any:
    """The value from the innermost `compile_context` that has it."""
    return compile_args.get().get(key, default)
