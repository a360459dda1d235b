"""Arrays in a tile's memory."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from aie._eras.keywords import renamed
from aie.dialects.aie import buffer
from aie.helpers.util import np_ndarray_type_get_dtype, np_ndarray_type_get_shape
from aie.ir import DesignError

from ._arguments import array_of, array_type
from ._naming import NamedPart
from ._scope import HoldsData, Scope, current_scope
from .device.tile import AnyComputeTile, Tile, checked_tile

if TYPE_CHECKING:
    from .worker import Worker


class Buffer(NamedPart, HoldsData):
    """An array in a tile's memory. A worker indexes it, or passes it to a kernel.

    Args:
        type: Its type, as `np.ndarray[shape, np.dtype[t]]`. By default, that of `initial_value`.
        initial_value: What it holds at the start. One element fills it.
        name: The symbol. By default `buf_0`, `buf_1` and so on.
        tile: Where it lies. By default, on its worker's tile; workers that share it need this.
        use_write_rtp: Lets the sequence assign to its elements, as run-time parameters.
        address: Its offset in the tile's memory, in bytes.
        mem_bank: The bank that it must lie in.
    """

    kind = "buffer"
    stem = "buf_"
    alias_suffix = "_buf"
    _how_to_read = "index it in a worker, and branch with `with if_(condition):`"

    @renamed(placement="tile")
    def __init__(
        self,
        type: Any = None,
        initial_value: Any = None,
        name: str | None = None,
        tile: Tile | None = None,
        use_write_rtp: bool = False,
        address: int | None = None,
        mem_bank: int | None = None,
    ) -> None:
        super().__init__(name)
        if type is None:
            if initial_value is None:
                raise DesignError(f"{self} needs a type or an initial_value")
            values = np.asarray(initial_value)
            type = array_of(values.shape, values.dtype.type)
        self.type = array_type(type, f"the type of {self}")
        self.initial_value = initial_value
        self.use_write_rtp = use_write_rtp
        self.address, self.mem_bank = address, mem_bank
        self._tile = None if tile in (None, AnyComputeTile) else checked_tile(tile, str(self))
        self._owner_worker: Worker | None = None
        self._home: Tile | None = None  # That of its first user.

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array."""
        return tuple(np_ndarray_type_get_shape(self.type))

    @property
    def dtype(self) -> Any:
        """The type of an element."""
        return np_ndarray_type_get_dtype(self.type)

    @property
    def tile(self) -> Tile | None:
        """Where it lies, once that is known."""
        return self._tile or self._home

    def __len__(self) -> int:
        return self.shape[0]

    def __bool__(self) -> bool:
        return math.prod(self.shape) > 1 or self._truth_of_one_number()

    def __iter__(self) -> Any:
        return (self[position] for position in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        return self.op[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.op[index] = value

    @property
    def op(self) -> Any:
        """The buffer in the IR, for calls to the placed API."""
        scope = current_scope()
        if scope is not None and scope.worker is not None:
            self._give_to(scope.worker)
        elif scope is not None and self.tile is None:
            raise DesignError(
                f"{self._cited()} cannot be resolved, as it has no tile: put it in the fn_args of "
                "a Worker, or give it a tile"
            )
        return super().op

    def _give_to(self, worker: Worker) -> None:
        owner = self._owner_worker
        # A worker of a program that is finished has no further claim.
        if owner is None or owner._scope not in (None, current_scope()):
            self._owner_worker, self._home = worker, worker.tile
        elif owner is not worker and self._tile is None:
            raise DesignError(
                f"{self._cited()} has no explicit tile, and {owner._cited()} has it already. Make "
                "a Buffer for each worker, or share this one by giving it a tile"
            )

    def _emit(self, scope: Scope) -> Any:
        return buffer(
            self.tile,
            self.type,
            name=scope.names.claim(self),
            address=self.address,
            initial_value=self.initial_value,
            use_write_rtp=self.use_write_rtp,
            mem_bank=self.mem_bank,
        )
