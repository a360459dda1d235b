"""Tracing."""

from aie.utils.trace.setup import configure_trace, start_trace

__all__ = ["configure_trace", "start_trace"]
