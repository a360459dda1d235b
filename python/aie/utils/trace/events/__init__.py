"""What a trace unit can watch. The enums here are AIE2's; the submodules have each architecture's."""

from __future__ import annotations

import importlib
from types import SimpleNamespace
from typing import Any

from aie._eras.ports import with_older_port_number
from aie.dialects._aie_enum_gen import AIEDevice, WireBundle
from aie.dialects._aie_enum_gen import TracePacketType as PacketType
from aie.dialects._attribute_builders import member_of
from aie.dialects._devices_gen import DEVICES
from aie.dialects._keyword import Keyword
from aie.ir import DesignError
from aie.utils.trace.events.aie2 import CoreEvent, MemEvent, MemTileEvent, ShimTileEvent

__all__ = [
    "CoreEvent",
    "GenericEvent",
    "MemEvent",
    "MemTileEvent",
    "MemTilePortEvent",
    "PacketType",
    "PortEvent",
    "ShimTileEvent",
    "ShimTilePortEvent",
    "WireBundle",
    "get_events_for_device",
]


class GenericEvent:
    """An event that needs no setting."""

    def __init__(self, code: Any) -> None:
        self.code = code


class PortEvent(GenericEvent):
    """A `PORT_*` event of a core tile, and the switch port that it watches. Master means S2MM."""

    EVENTS: type[Keyword] = CoreEvent

    @with_older_port_number
    def __init__(self, code: Any, port: int, channel: int, master: bool = True) -> None:
        super().__init__(code if isinstance(code, Keyword) else member_of(self.EVENTS, code))
        if not self.code.name.startswith("PORT_"):
            raise DesignError(
                f"{self.code} watches no port; list it without `{type(self).__name__}`"
            )
        self.port = member_of(WireBundle, port)
        self.channel = channel
        self.master = master

    @property
    def slot(self) -> int:
        return int(self.code.name.rpartition("_")[2])


class MemTilePortEvent(PortEvent):
    """A `PortEvent` of a mem tile."""

    EVENTS = MemTileEvent


class ShimTilePortEvent(PortEvent):
    """A `PortEvent` of a shim."""

    EVENTS = ShimTileEvent


def get_events_for_device(device: Any) -> SimpleNamespace:
    """The four enums for a device or its name. Without mem tiles, `MemTileEvent` is None."""
    is_npu2 = isinstance(device, str) and device.startswith("npu2")
    part = AIEDevice.npu2 if is_npu2 else AIEDevice(member_of(AIEDevice, device))
    table = DEVICES[part][0].name.lower()
    events = vars(importlib.import_module(f"{__name__}.{table}"))
    names = ("CoreEvent", "MemEvent", "MemTileEvent", "ShimTileEvent")
    return SimpleNamespace(**{name: events.get(name) for name in names})
