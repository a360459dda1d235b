"""Until March 2026 a port event named its port by its number in the switch."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from aie.dialects._aie_enum_gen import WireBundle
from aie.ir import DesignError

_Function = TypeVar("_Function", bound=Callable[..., Any])

#: The bundles of each kind of tile, in the order of their numbers, with how many inputs and outputs.
_SWITCHES = {
    "CoreEvent": {
        "Core": (1, 1),
        "DMA": (2, 2),
        "TileControl": (1, 1),
        "FIFO": (1, 1),
        "South": (6, 4),
        "West": (4, 4),
        "North": (4, 6),
        "East": (4, 4),
        "Trace": (2, 0),
    },
    "MemTileEvent": {
        "DMA": (6, 6),
        "TileControl": (1, 1),
        "South": (6, 4),
        "North": (4, 6),
        "Trace": (1, 0),
    },
    "ShimTileEvent": {
        "TileControl": (1, 1),
        "FIFO": (1, 1),
        "South": (8, 6),
        "West": (4, 4),
        "North": (4, 6),
        "East": (4, 4),
        "Trace": (1, 0),
    },
}


def with_older_port_number(initializer: _Function) -> _Function:
    """`PortEvent(code, port_number, master=True)`."""

    def older(self: Any, code: Any, port_number: int, master: bool = True) -> None:
        ports = [
            (WireBundle[bundle], channel)
            for bundle, counts in _SWITCHES[self.EVENTS.__name__].items()
            for channel in range(counts[bool(master)])
        ]
        if not 0 <= port_number < len(ports):
            raise DesignError(f"there is no port {port_number}; the last is {len(ports) - 1}")
        initializer(self, code, *ports[port_number], master)

    @functools.wraps(initializer)
    def adapted(self: Any, code: Any, *args: Any, **kwargs: Any) -> None:
        is_numbered = len(args) in (1, 2) and not isinstance(args[0], (WireBundle, str))
        if "port_number" in kwargs or (is_numbered and "channel" not in kwargs):
            older(self, code, *args, **kwargs)
        else:
            initializer(self, code, *args, **kwargs)

    return cast(_Function, adapted)
