"""One end of a fifo, as a worker, a link or the host uses it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from aie._eras.keywords import renamed
from aie.dialects.aie import ObjectFifoPort
from aie.helpers.util import np_ndarray_type_get_shape
from aie.ir import DesignError, Location

from .._arguments import count
from .._scope import tracing_sequence, tracing_worker
from ..device.tile import AnyMemTile, Tile, checked_tile
from ..task import Task, TaskGroup
from .endpoint import ObjectFifoEndpoint
from .link import ObjectFifoLink

if TYPE_CHECKING:
    from aie.helpers.taplib import TensorAccessPattern

    from .objectfifo import ObjectFifo

StreamDims = Sequence[Sequence[int]]
PadDims = Sequence[Sequence[int]]


class ObjectFifoHandle:
    """One end of a fifo, from `prod()` or `cons()`. It serves one worker, one link or the host.

    Attributes:
        fifo: The fifo.
        is_producer: Which end this is.
    """

    def __init__(
        self, fifo: ObjectFifo, is_producer: bool, dims_from_stream: StreamDims | None = None
    ) -> None:
        self.fifo = fifo
        self.is_producer = is_producer
        self.dims_from_stream = dims_from_stream
        self.channel: int | None = None
        self.location = Location.caller()
        self._depth: int | None = None
        self._tile: Tile | None = None
        self._endpoint: ObjectFifoEndpoint | None = None

    def __str__(self) -> str:
        return f"{'the producer' if self.is_producer else 'a consumer'} of {self.fifo}"

    @property
    def name(self) -> str:
        """The fifo's symbol."""
        return self.fifo.name

    @property
    def depth(self) -> int:
        """How many objects this end holds."""
        return self._depth or self.fifo.depth

    @property
    def obj_type(self) -> Any:
        """The type of an object at this end."""
        if self.is_producer or self.fifo.consumer_obj_type is None:
            return self.fifo.obj_type
        return self.fifo.consumer_obj_type

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of an object at this end."""
        return tuple(np_ndarray_type_get_shape(self.obj_type))

    @property
    def dtype(self) -> Any:
        """The type of an element."""
        return self.fifo.dtype

    @property
    def op(self) -> Any:
        """The fifo in the IR, for calls to the placed API."""
        return self.fifo.op

    @property
    def endpoint(self) -> ObjectFifoEndpoint | None:
        """The worker, link or host that has this end."""
        return self._endpoint

    @endpoint.setter
    def endpoint(self, endpoint: ObjectFifoEndpoint) -> None:
        if self._endpoint not in (None, endpoint):
            advice = (
                "use a fifo for each, and join them"
                if self.is_producer
                else ("call .cons() once for each user")
            )
            raise DesignError(f"{self} already belongs to {self._owner()._cited()}; {advice}")
        if self._tile is not None and not endpoint.is_host:
            raise DesignError(
                f"{self} was given a tile at {self.location}, which places only an end of the "
                "host's; give the tile to the worker or link"
            )
        self._endpoint = endpoint

    def acquire(self, num_elem: int = 1) -> Any:
        """Waits until the core holds so many objects, and returns the one, or a list of them."""
        port = self._port_for("acquire", num_elem)
        return self.op.acquire(port, num_elem)

    def release(self, num_elem: int = 1) -> None:
        """Passes the oldest objects that the core holds on to the other end."""
        port = self._port_for("release", num_elem)
        self.op.release(port, num_elem)

    def fill(
        self,
        source: Any,
        tap: TensorAccessPattern | None = None,
        wait: bool = False,
        packet: tuple[int, int] | None = None,
        offset_parameter: Any = None,
        group: TaskGroup | None = None,
        sizes: Sequence[Any] | None = None,
        strides: Sequence[Any] | None = None,
        offset: Any = None,
        transfer_len: Any = None,
        managed: bool = True,
    ) -> Task:
        """In the sequence, starts to send an argument into the fifo.

        Args:
            source: The argument.
            tap: The elements to move, in order. By default, all.
            wait: Whether the task's group waits for it to end.
            packet: `(type, id)` of a packet header.
            offset_parameter: A `ScratchpadParameter` that is added to the offset at each launch.
            group: The group that ends the task. By default it ends with the sequence.
            sizes: With `strides` and `offset`, in place of `tap`. These may be run-time values.
            strides: In elements, outermost first.
            offset: The first element.
            transfer_len: How many elements move. By default, the product of the last three sizes.
            managed: If false, no group ends the task: call its `await_` and `free`.
        """
        self._check_host_end("fill", is_producer=True)
        return tracing_sequence("fill()").start(
            self, source, tap, wait, group, managed,
            sizes=sizes, strides=strides, offset=offset, transfer_len=transfer_len,
            packet=packet, offset_parameter=offset_parameter,
        )  # fmt: skip

    def drain(
        self,
        dest: Any,
        tap: TensorAccessPattern | None = None,
        wait: bool = False,
        packet: tuple[int, int] | None = None,
        offset_parameter: Any = None,
        group: TaskGroup | None = None,
        sizes: Sequence[Any] | None = None,
        strides: Sequence[Any] | None = None,
        offset: Any = None,
        transfer_len: Any = None,
        managed: bool = True,
    ) -> Task:
        """In the sequence, starts to receive from the fifo into an argument. See `fill`."""
        self._check_host_end("drain", is_producer=False)
        return tracing_sequence("drain()").start(
            self, dest, tap, wait, group, managed,
            sizes=sizes, strides=strides, offset=offset, transfer_len=transfer_len,
            packet=packet, offset_parameter=offset_parameter,
        )  # fmt: skip

    @renamed(placement="tile")
    def split(
        self,
        offsets: Sequence[int],
        tile: Tile | None = AnyMemTile,
        depths: Sequence[int | None] | None = None,
        obj_types: Sequence[Any] | None = None,
        names: Sequence[str | None] | None = None,
        dims_to_stream: Sequence[StreamDims | None] | None = None,
        dims_from_stream: Sequence[StreamDims | None] | None = None,
        plio: bool = False,
        repeat_counts: Sequence[int | None] | None = None,
        pad_dimensions: Sequence[PadDims | None] | None = None,
        pad_value: Sequence[float] | None = None,
    ) -> list[ObjectFifo]:
        """Deals a consumer's objects out to new fifos, one for each offset, through `tile`.

        Each list has an entry for each offset, which is that argument of the new `ObjectFifo`.
        The type and the depth default to this end's.
        """
        self._check_side("split", is_producer=False)
        fifos = self._new_fifos(
            [f"_split{number}" for number in range(len(offsets))], plio,
            depths=depths, obj_types=obj_types, names=names, dims_to_stream=dims_to_stream,
            dims_from_stream=dims_from_stream, repeat_counts=repeat_counts,
            pad_dimensions=pad_dimensions, pad_value=pad_value,
        )  # fmt: skip
        ObjectFifoLink(self, [fifo.prod() for fifo in fifos], tile, dst_offsets=offsets)
        return fifos

    @renamed(placement="tile")
    def join(
        self,
        offsets: Sequence[int],
        tile: Tile | None = AnyMemTile,
        depths: Sequence[int | None] | None = None,
        obj_types: Sequence[Any] | None = None,
        names: Sequence[str | None] | None = None,
        dims_to_stream: Sequence[StreamDims | None] | None = None,
        dims_from_stream: Sequence[StreamDims | None] | None = None,
        plio: bool = False,
        repeat_counts: Sequence[int | None] | None = None,
    ) -> list[ObjectFifo]:
        """Assembles the producer's objects from new fifos, one for each offset. See `split`."""
        self._check_side("join", is_producer=True)
        fifos = self._new_fifos(
            [f"_join{number}" for number in range(len(offsets))], plio,
            depths=depths, obj_types=obj_types, names=names, dims_to_stream=dims_to_stream,
            dims_from_stream=dims_from_stream, repeat_counts=repeat_counts,
        )  # fmt: skip
        ObjectFifoLink([fifo.cons() for fifo in fifos], self, tile, src_offsets=offsets)
        return fifos

    @renamed(placement="tile")
    def forward(
        self,
        tile: Tile | None = AnyMemTile,
        obj_type: Any = None,
        depth: int | None = None,
        name: str | None = None,
        dims_to_stream: StreamDims | None = None,
        dims_from_stream: StreamDims | None = None,
        plio: bool = False,
        repeat_count: int | None = None,
        pad_dimensions: PadDims | None = None,
        pad_value: float = 0,
    ) -> ObjectFifo:
        """Passes a consumer's objects on to a new fifo, through `tile`. See `split`."""
        self._check_side("forward", is_producer=False)
        (fifo,) = self._new_fifos(
            ["_fwd"], plio,
            depths=[depth], obj_types=[obj_type], names=[name], dims_to_stream=[dims_to_stream],
            dims_from_stream=[dims_from_stream], repeat_counts=[repeat_count],
            pad_dimensions=[pad_dimensions], pad_value=[pad_value],
        )  # fmt: skip
        ObjectFifoLink(self, fifo.prod(), tile, dst_offsets=[0])
        return fifo

    def _new_fifos(self, suffixes: list[str], plio: bool, **lists: Any) -> list[ObjectFifo]:
        arguments = [{"obj_type": self.obj_type, "depth": self.depth} for _ in suffixes]
        for keyword, values in lists.items():
            if values is None:
                continue
            if not hasattr(values, "__len__") or len(values) != len(suffixes):
                raise DesignError(
                    f"{keyword} must be a list with an entry for each of the {len(suffixes)} "
                    f"offsets, not {values!r}"
                )
            for given, value in zip(arguments, values, strict=True):
                if value is not None:
                    given[_FIFO_KEYWORDS.get(keyword, keyword)] = value
        return [
            self.fifo._derive(suffix, plio=plio, **given)
            for suffix, given in zip(suffixes, arguments, strict=True)
        ]

    def _constrain(self, depth: int | None, channel: int | None, tile: Tile | None) -> None:
        """Adds to what earlier calls asked of this end."""
        for what, old, new in (("depth", self._depth, depth), ("channel", self.channel, channel)):
            if None not in (old, new) and old != new:
                raise DesignError(f"{self} has {what} {old} from {self.location}, not {new}")
        if depth is not None:
            self._depth = count(depth, f"the depth of {self}")
        if channel is not None:
            self.channel = count(channel, f"the channel of {self}", least=-1)
        if tile is None:
            return
        checked_tile(tile, str(self))
        if self._endpoint is not None and not self._endpoint.is_host:
            raise DesignError(f"{self} stands on the tile of {self._endpoint._cited()}")
        pinned = self._tile
        if pinned is None or pinned.col is None:
            self._tile = tile
        elif tile.col not in (None, pinned.col):
            raise DesignError(
                f"{self} is already pinned to shim {pinned} at {pinned.location}, and cannot "
                f"also use {tile}"
            )
        if self._endpoint is not None and self._endpoint.tile.col is None:
            self._endpoint = type(self._endpoint)(tile)

    def _owner(self) -> ObjectFifoEndpoint:
        if self._endpoint is None:
            raise DesignError(
                f"{self} is given to nothing: put the handle in the fn_args of a Worker or of the "
                "Runtime, or link it",
                self.location,
            )
        return self._endpoint

    def _port_for(self, method: str, number: int) -> ObjectFifoPort:
        count(
            number,
            f"the count to {method} of {self.fifo}, whose depth here is {self.depth},",
            self.depth,
        )
        worker = tracing_worker(f"{method}()")
        if self._endpoint is not worker:
            raise DesignError(f"{worker._cited()} uses {self}, which is not in its fn_args")
        return ObjectFifoPort.Produce if self.is_producer else ObjectFifoPort.Consume

    def _check_side(self, method: str, is_producer: bool) -> None:
        if self.is_producer != is_producer:
            wanted = "prod" if is_producer else "cons"
            raise DesignError(f"{method}() needs a handle from .{wanted}(), and this is {self}")

    def _check_host_end(self, method: str, is_producer: bool) -> None:
        self._check_side(method, is_producer)
        if self._endpoint is None or not self._endpoint.is_host:
            raise DesignError(f"{method}() needs {self} to be in the fn_args of the Runtime")


_FIFO_KEYWORDS = {
    "depths": "depth",
    "obj_types": "obj_type",
    "names": "name",
    "dims_from_stream": "dims_from_stream_per_cons",
    "repeat_counts": "repeat_count",
}
