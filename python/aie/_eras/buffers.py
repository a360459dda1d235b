"""`GlobalBuffer` and `LocalBuffer`, until November 2025."""

from __future__ import annotations

from typing import Any

from aie.iron._scope import tracing_worker
from aie.iron.buffer import Buffer

GlobalBuffer = Buffer


class LocalBuffer(Buffer):
    """A buffer that a worker's function makes for itself."""

    def __init__(
        self, type: Any = None, initial_value: Any = None, name: str | None = None
    ) -> None:
        super().__init__(type, initial_value, name)
        self._give_to(tracing_worker("LocalBuffer"))
        self.resolve()
