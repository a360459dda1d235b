"""Tracing in the placed API: `configure_trace` in the device, `start_trace` in the sequence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from aie.dialects import aie
from aie.dialects._aie_enum_gen import (
    AIETileType,
    DMAChannelDir,
    TraceMode,
    TracePacketType,
    WireBundle,
)
from aie.dialects._attribute_builders import member_of
from aie.dialects._keyword import Keyword
from aie.ir import DesignError, Operation, as_value, enclosing
from aie.ir._types import as_entries
from aie.utils.trace.events import (
    CoreEvent,
    GenericEvent,
    MemEvent,
    MemTileEvent,
    MemTilePortEvent,
    PortEvent,
    ShimTileEvent,
)

_SLOTS = 8


class _Unit(NamedTuple):
    label: str
    packet_type: TracePacketType
    events: type[Keyword]
    defaults: Sequence[Any]


_CORE = _Unit(
    "core",
    TracePacketType.Core,
    CoreEvent,
    [
        *"INSTR_EVENT_0 INSTR_EVENT_1 INSTR_VECTOR MEMORY_STALL STREAM_STALL LOCK_STALL".split(),
        PortEvent(CoreEvent.PORT_RUNNING_0, WireBundle.DMA, 0, master=True),
        PortEvent(CoreEvent.PORT_RUNNING_1, WireBundle.DMA, 0, master=False),
    ],
)
_MEMORY = _Unit(
    "mem",
    TracePacketType.Mem,
    MemEvent,
    [
        *(f"DMA_{channel}_START_TASK" for channel in ("S2MM_0", "MM2S_0")),
        *(f"CONFLICT_DM_BANK_{bank}" for bank in range(4)),
        *(f"EDGE_DETECTION_EVENT_{edge}" for edge in range(2)),
    ],
)
_MEM_TILE = _Unit(
    "memtile",
    TracePacketType.MemTile,
    MemTileEvent,
    [MemTilePortEvent(f"PORT_RUNNING_{n}", WireBundle.DMA, n % 4, n < 4) for n in range(_SLOTS)],
)
_SHIM = _Unit(
    "shim",
    TracePacketType.ShimTile,
    ShimTileEvent,
    [
        *(f"DMA_{channel}_START_TASK" for channel in ("S2MM_0", "S2MM_1", "MM2S_0")),
        *(f"DMA_{channel}_FINISHED_TASK" for channel in ("S2MM_0", "S2MM_1", "MM2S_0")),
        *(f"DMA_{channel}_STREAM_STARVATION" for channel in ("S2MM_0", "S2MM_1")),
    ],
)


def configure_trace(
    tiles_to_trace: Sequence[Any],
    start_broadcast: int = 15,
    stop_broadcast: int = 14,
    coretile_events: Sequence[Any] | None = None,
    coremem_events: Sequence[Any] | None = None,
    memtile_events: Sequence[Any] | None = None,
    shimtile_events: Sequence[Any] | None = None,
    core_trace_mode: int = TraceMode.EventTime,
) -> list[Operation]:
    """Gives each tile an `aie.trace` of up to eight events.

    A core's memory is traced too if `coremem_events` is given, or if its tile is listed twice.
    """
    chosen = {
        _CORE.label: coretile_events,
        _MEMORY.label: coremem_events,
        _MEM_TILE.label: memtile_events,
        _SHIM.label: shimtile_events,
    }
    traces: list[Operation] = []
    units = _units(
        as_entries(tiles_to_trace, "the tiles"), with_memories=coremem_events is not None
    )
    for number, (tile, unit) in enumerate(units, len(_traces()) + 1):
        events = chosen[unit.label]
        trace = aie.TraceOp(tile, f"trace_{unit.label}_{number}")
        with trace.body_region.blocks.append():
            if unit is _CORE:
                aie.trace_mode(core_trace_mode)
            aie.trace_packet(type=unit.packet_type)
            _watch(unit, unit.defaults if events is None else events)
            aie.trace_start(broadcast=start_broadcast)
            aie.trace_stop(broadcast=stop_broadcast)
            aie.end()
        traces.append(trace)
    return traces


def start_trace(
    trace_size: int = 8192,
    reuse_output_buffer: bool = False,
    routing: str = "single",
    egress_shim_col: int = 0,
    ddr_id: int | None = None,
) -> None:
    """Starts the device's traces, which fill `trace_size` bytes of a new last argument.

    With `reuse_output_buffer`, or a `ddr_id` of -1, they go behind the data of the last argument.
    Any other `ddr_id` is the number of the argument that takes them.
    """
    traces = _traces()
    if not traces:
        raise DesignError("no tile is traced; call `configure_trace(tiles)` before the sequence")
    aie.trace_host_config(
        trace_size,
        arg_idx=None if ddr_id == -1 else ddr_id,
        routing=None if routing == "single" else member_of(aie.TraceShimRouting, routing),
        egress_shim_col=egress_shim_col or None,
        reuse_output_buffer=reuse_output_buffer or ddr_id == -1,
    )
    for trace in traces:
        aie.trace_start_config(trace)


def _traces() -> list[Operation]:
    device = enclosing("aie.device")
    if device is None:
        raise DesignError("tracing is set up inside a device's function")
    return [op for op in device.regions[0].blocks[0] if op.name == "aie.trace"]


def _units(tiles: Sequence[Any], with_memories: bool) -> list[tuple[Any, _Unit]]:
    units = []
    listed: dict[int, list[Any]] = {}
    for tile in tiles:
        kind = aie.tile_type_of(tile)
        if kind != AIETileType.CoreTile:
            units.append((tile, _MEM_TILE if kind == AIETileType.MemTile else _SHIM))
            continue
        mentions = listed.setdefault(id(as_value(tile)), [])
        units.append((tile, _MEMORY if mentions else _CORE))
        mentions.append(tile)
    once = [mentions[0] for mentions in listed.values() if len(mentions) == 1]
    return units + [(tile, _MEMORY) for tile in once if with_memories]


def _watch(unit: _Unit, events: Sequence[Any]) -> None:
    if len(events) > _SLOTS:
        raise DesignError(f"a trace unit watches at most {_SLOTS} events, not {len(events)}")
    ports: dict[int, tuple[int, int, DMAChannelDir]] = {}
    for event in [*events, *["NONE"] * (_SLOTS - len(events))]:
        code = event.code if isinstance(event, GenericEvent) else event
        aie.trace_event(code if isinstance(code, (str, Keyword)) else member_of(unit.events, code))
        if isinstance(event, PortEvent):
            direction = DMAChannelDir.S2MM if event.master else DMAChannelDir.MM2S
            port = event.port, event.channel, direction
            if ports.setdefault(event.slot, port) != port:
                raise DesignError(
                    f"{code} is given another port than an earlier event of its number"
                )
    for slot, (bundle, channel, direction) in ports.items():
        aie.trace_port(slot, bundle, channel, direction)
