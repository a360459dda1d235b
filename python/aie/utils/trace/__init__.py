"""Tracing: a design chooses events with `configure_trace`, and the host saves and decodes them."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aie.utils.trace.config import TraceConfig
    from aie.utils.trace.parse import parse_trace
    from aie.utils.trace.setup import configure_trace, start_trace
    from aie.utils.trace.utils import get_cycles_summary, print_cycles_summary

__all__ = [
    "TraceConfig", "configure_trace", "get_cycles_summary", "parse_trace", "print_cycles_summary",
    "start_trace",
]  # fmt: skip

_HOMES = ("config", "utils", "setup", "parse")


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        names = vars(importlib.import_module(f"{__name__}.{home}"))
        if name in names:
            return names[name]
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
