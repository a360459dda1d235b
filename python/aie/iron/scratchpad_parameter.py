"""Values that the host sets for each launch."""

from __future__ import annotations

from typing import Any

from aie.dialects.aiex import (
    ScratchpadParameterOp,
    read_scratchpad_parameter,
    scratchpad_parameter,
    sync_scratchpad_parameters_from_host,
)
from aie.ir import DesignError, InsertionPoint, as_type, enclosing

from ._scope import HoldsData, Part, Scope, tracing_sequence, tracing_worker


class ScratchpadParameter(Part, HoldsData):
    """A scalar that the host sets for each launch, with no new instructions.

    A worker reads it, or it is the `offset_parameter` of a transfer.
    """

    kind = "parameter"
    _how_to_read = "`read()` it in a worker, and branch with `with if_(condition):`"

    def __init__(self, name: str, dtype: Any) -> None:
        super().__init__()
        self.name, self.dtype = name, dtype

    def __bool__(self) -> bool:
        return self._truth_of_one_number()

    def read(self) -> Any:
        """In a worker, the value for this launch."""
        tracing_worker("read()")
        return read_scratchpad_parameter(self.dtype, self)

    def _label(self) -> str:
        return self.name

    def _emit(self, scope: Scope) -> Any:
        device = enclosing("aie.device")
        assert device is not None and device.parent is not None
        # All devices of a module share it.
        for op in device.parent.regions[0].blocks[0].operations:
            if isinstance(op, ScratchpadParameterOp) and op.sym_name.value == self.name:
                if op.type.value != as_type(self.dtype):
                    raise DesignError(f"{self} has another type at {op.location}")
                return op
        with InsertionPoint(device):
            return scratchpad_parameter(self.name, self.dtype)


def sync_parameters() -> None:
    """In the sequence, hands the workers this launch's scratchpad parameters."""
    tracing_sequence("sync_parameters()")
    sync_scratchpad_parameters_from_host()
