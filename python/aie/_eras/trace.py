"""Tracing in the placed API until March 2026, when a design routed and stopped its own trace.

The compiler now does both, so the first and the last of the three calls only check their place.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie.dialects._aie_enum_gen import AIETileType
from aie.dialects.aie import tile_type_of
from aie.ir import DesignError, InsertionPoint, MemRefType, Operation, as_value, enclosing
from aie.utils.trace.setup import configure_trace, start_trace


def configure_packet_tracing_flow(tiles_to_trace: Sequence[Any], shim: Any) -> None:
    for tile in tiles_to_trace:
        tile_type_of(tile)
    _column_of(shim)


def configure_packet_tracing_aie2(
    tiles_to_trace: Sequence[Any],
    shim: Any,
    trace_size: int,
    trace_offset: int = 0,
    *,
    ddr_id: int = 4,
    start_broadcast_num: int = 15,
    stop_broadcast_num: int = 14,
    **events: Any,
) -> None:
    sequence = _sequence()
    with InsertionPoint(sequence):
        configure_trace(tiles_to_trace, start_broadcast_num, stop_broadcast_num, **events)
    argument = trace_argument(ddr_id, trace_offset)
    start_trace(trace_size, egress_shim_col=_column_of(shim), ddr_id=argument)


def gen_trace_done_aie2(shim: Any) -> None:
    _sequence()
    tile_type_of(shim)


def trace_argument(ddr_id: int, trace_offset: int | None) -> int:
    """Today's `ddr_id`, for a trace at byte `trace_offset` of an argument of the open sequence."""
    if not trace_offset:
        return ddr_id
    types = [argument.type for argument in _sequence().regions[0].blocks[0].arguments]
    last = types[-1] if types else None
    if ddr_id in (-1, len(types) - 1) and isinstance(last, MemRefType):
        if trace_offset == last.size * getattr(last.element_type, "width", 0) // 8:
            return -1
    raise DesignError(
        f"a trace starts at byte 0 of an argument, or right behind the data of the last one, and "
        f"not at byte {trace_offset} of argument {ddr_id}; leave out `trace_offset` and `ddr_id`"
    )


def _sequence() -> Operation:
    sequence = enclosing("aie.runtime_sequence")
    if sequence is None:
        raise DesignError("this call belongs in a runtime sequence")
    return sequence


def _column_of(shim: Any) -> int:
    if tile_type_of(shim) != AIETileType.ShimNOCTile:
        raise DesignError(f"a trace leaves the array through a shim, not through {shim!r}")
    return int(getattr(as_value(shim).owner, "col", None) or 0)
