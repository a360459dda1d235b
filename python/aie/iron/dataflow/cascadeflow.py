"""The cascade between neighbouring cores."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aie._eras.keywords import renamed
from aie.dialects.aie import cascade_flow
from aie.ir import DesignTypeError

from .._scope import Part, Scope

if TYPE_CHECKING:
    from ..worker import Worker


class CascadeFlow(Part):
    """Joins the cascade output of one worker to the input of another. Making it is enough."""

    kind = "cascade flow"

    @renamed(src="src_worker", dst="dst_worker")
    def __init__(self, src_worker: Worker, dst_worker: Worker) -> None:
        super().__init__()
        if not all(hasattr(end, "_outgoing_cascades") for end in (src_worker, dst_worker)):
            raise DesignTypeError("a CascadeFlow joins two Workers")
        self._src, self._dst = src_worker, dst_worker
        src_worker._outgoing_cascades.append(self)

    def _emit(self, scope: Scope) -> Any:
        return cascade_flow(self._src.tile, self._dst.tile)
