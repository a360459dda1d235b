"""Which tiles a program traces, and where the trace goes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from aie.dialects.aie import AIETileType, TraceMode
from aie.ir import DesignError, Location
from aie.ir._location import warn
from aie.utils.trace.setup import configure_trace, start_trace

from ._arguments import listed
from ._scope import gather
from .device import Device, Tile
from .device.tile import SHIM_TYPES
from .worker import Worker


@dataclass
class Tracing:
    size: int
    units: Sequence[Worker | Tile] | None
    events: dict[str, Any]  # By keyword of `configure_trace`.
    mode: TraceMode
    host: dict[str, Any]  # Keywords of `start_trace`.
    location: Location = field(default_factory=Location.caller)

    def __post_init__(self) -> None:
        self.events = {k: x if x is None else listed(x, object, k) for k, x in self.events.items()}

    def declare(self, device: Device, workers: list[Worker]) -> None:
        marked = [w for w in workers if w.trace is not None or w.trace_events is not None]
        units = list(gather(self.units or [])) or marked or workers
        if not units:
            raise DesignError("there is no worker to trace; name tiles in `workers`", self.location)
        for unit in units:
            if not isinstance(unit, Tile) and unit not in workers:
                named = unit._cited() if isinstance(unit, Worker) else repr(unit)
                raise DesignError(f"{named} is no worker of this program", self.location)
        types = {unit.type_on(device) for unit in units if isinstance(unit, Tile)}
        for keyword, needed in (
            ("memtile_events", [AIETileType.MemTile]),
            ("shimtile_events", SHIM_TYPES),
        ):
            if self.events[keyword] and types.isdisjoint(needed):
                warn(
                    f"no traced tile takes {keyword}; to trace one, add its Tile to `workers`",
                    self.location,
                )
        # Workers with events of their own get a call each, and the rest share one.
        calls: dict[Worker | None, list[Tile]] = {None: []}
        for unit in units:
            owner = unit if isinstance(unit, Worker) and unit.trace_events is not None else None
            calls.setdefault(owner, []).append(unit.tile if isinstance(unit, Worker) else unit)
        with self.location:
            for owner, tiles in calls.items():
                own: dict[str, Any] = {"coretile_events": owner.trace_events} if owner else {}
                configure_trace(tiles, core_trace_mode=self.mode, **(self.events | own))

    def start(self) -> None:
        with self.location:
            start_trace(self.size, **self.host)
