"""The cascade between neighbouring cores."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aie.dialects.aie import cascade_flow
from aie.ir import DesignTypeError

from .._scope import Part, Scope

if TYPE_CHECKING:
    from ..worker import Worker


class CascadeFlow(Part):
    """Joins the cascade output of one worker to the input of another. Making it is enough."""

    kind = "cascade flow"

    def __init__(self, src: Worker, dst: Worker) -> None:
        super().__init__()
        if not all(hasattr(end, "_outgoing_cascades") for end in (src, dst)):
            raise DesignTypeError("a CascadeFlow joins two Workers")
        self._src, self._dst = src, dst
        src._outgoing_cascades.append(self)

    def _emit(self, scope: Scope) -> Any:
        return cascade_flow(self._src.tile, self._dst.tile)
