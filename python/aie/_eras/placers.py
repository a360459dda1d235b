"""`resolve_program(placer)`, until April 2026. The compiler places tiles now."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from aie.ir import DesignError, DesignTypeError

if TYPE_CHECKING:
    from aie.iron.configuration import DeviceConfiguration
    from aie.iron.program import Program

_Method = TypeVar("_Method", bound=Callable[..., Any])


class SequentialPlacer:
    """Fills each column with workers from the bottom, up to `cores_per_col` of them."""

    def __init__(self, cores_per_col: int | None = None) -> None:
        self.cores_per_col = cores_per_col

    def _pin(self, configuration: DeviceConfiguration) -> None:
        """Without a limit, the compiler's own placer does the same."""
        if self.cores_per_col is None:
            return
        workers = configuration._all_workers()
        taken = {(worker.tile.col, worker.tile.row) for worker in workers}
        free = [t for t in configuration.device.get_compute_tiles() if (t.col, t.row) not in taken]
        for worker in workers:
            own = worker.tile
            if None not in (own.col, own.row):
                continue
            for tile in free:
                neighbours = sum(col == tile.col and row is not None for col, row in taken)
                fits = own.col in (None, tile.col) and own.row in (None, tile.row)
                if fits and neighbours < self.cores_per_col:
                    break
            else:
                raise DesignError(
                    f"no tile is left for {worker} with cores_per_col={self.cores_per_col}",
                    worker.location,
                )
            own.col, own.row = tile.col, tile.row
            taken.add((tile.col, tile.row))
            free.remove(tile)


class NullPlacer:
    """Places nothing."""


def takes_placer(resolve_program: _Method) -> _Method:
    @functools.wraps(resolve_program)
    def with_placer(program: Program, *args: Any, placer: object = None, **kwargs: Any) -> Any:
        if args and not isinstance(args[0], str):
            placer, args = args[0], args[1:]
        if isinstance(placer, SequentialPlacer) and not hasattr(placer, "make_placement"):
            configuration = program._configurations[0]
            placer._pin(configuration)
            for runtime in configuration.runtimes:
                if hasattr(runtime, "_allow_what_placers_did"):
                    runtime._allow_what_placers_did(configuration._all_workers())
        elif placer is not None and type(placer) is not NullPlacer:
            raise DesignTypeError(
                f"the compiler places tiles, and cannot call a {type(placer).__name__}; drop it, "
                "and give `tile=` to the parts that need a certain place"
            )
        return resolve_program(program, *args, **kwargs)

    return cast(_Method, with_placer)
