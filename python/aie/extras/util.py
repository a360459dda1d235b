"""Searching IR."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aie.ir import Module, Operation


def find_ops(op: Module | Operation, pred: Callable[[Operation], Any], single: bool = False) -> Any:
    """The ops in `op` for which `pred` holds, or with `single` the first of them."""
    found = filter(pred, op.operation.walk())
    return next(found, None) if single else list(found)
