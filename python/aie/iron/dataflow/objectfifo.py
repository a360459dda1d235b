"""Fifos of objects between tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie._eras.keywords import renamed
from aie.dialects.aie import object_fifo
from aie.helpers.util import np_ndarray_type_get_dtype, np_ndarray_type_get_shape
from aie.ir import DesignError

from .._arguments import array_type, count, pad_word
from .._naming import NamedPart
from .._scope import Scope
from ..device.tile import Tile, checked_tile
from .handle import ObjectFifoHandle, PadDims, StreamDims
from .link import ObjectFifoLink

__all__ = ["ObjectFifo", "ObjectFifoHandle", "ObjectFifoLink", "PadDims", "StreamDims"]

_MAX_ITER_COUNT = 256


class ObjectFifo(NamedPart):
    """A queue of arrays from one producer to one or more consumers.

    Give `prod()` and `cons()` to workers or to the runtime, or link them to other fifos.

    Args:
        obj_type: The type of an object, as `np.ndarray[shape, np.dtype[t]]`.
        depth: How many objects each end holds.
        name: The symbol. By default `of0`, `of1` and so on; reports then use your variable's name.
        dims_to_stream: The order in which the producer's DMA reads an object, as `(size, stride)`
            pairs, outermost first.
        dims_from_stream_per_cons: The order in which each consumer's DMA writes it.
        plio: Ends in Versal's programmable logic.
        pad_dimensions: `(before, after)` padding for each of `dims_to_stream`, on a mem tile.
        pad_value: The element that fills the padding.
        disable_synchronization: Uses no locks.
        repeat_count: How many times each object is sent.
        delegate_tile: The neighbour whose memory holds the objects.
        via_DMA: Uses DMAs even between neighbours.
        init_values: Arrays that fill the producer's objects at the start.
        consumer_obj_type: A smaller type, in which consumers receive the objects.
        aie_stream: `(end, port)`: the producer (0), the consumer (1) or both (2) use a stream port
            of their core.
        packet: Sends the objects as packets, so that fifos can share wires.
        packet_id: The id in their headers. By default, the lowest that is free.
    """

    kind = "fifo"
    stem = "of"

    @renamed(default_depth="depth", default_dims_from_stream_per_cons="dims_from_stream_per_cons")
    def __init__(
        self,
        obj_type: Any,
        depth: int | None = 2,
        name: str | None = None,
        dims_to_stream: StreamDims | None = None,
        dims_from_stream_per_cons: StreamDims | None = None,
        plio: bool = False,
        pad_dimensions: PadDims | None = None,
        *,
        pad_value: float = 0,
        disable_synchronization: bool = False,
        repeat_count: int | None = None,
        delegate_tile: Tile | None = None,
        via_DMA: bool = False,
        init_values: Sequence[Any] | None = None,
        consumer_obj_type: Any = None,
        aie_stream: tuple[int, int] | None = None,
        packet: bool = False,
        packet_id: int | None = None,
        _origin: tuple[ObjectFifo, str] | None = None,
    ) -> None:
        super().__init__(name, _origin)
        self.obj_type = array_type(obj_type, f"the obj_type of {self}")
        self.consumer_obj_type = consumer_obj_type
        if consumer_obj_type is not None:
            array_type(consumer_obj_type, f"the consumer_obj_type of {self}")
        self.depth = count(2 if depth is None else depth, f"the depth of {self}")
        self.dims_to_stream = dims_to_stream
        self.dims_from_stream_per_cons = dims_from_stream_per_cons
        self._delegate = delegate_tile and checked_tile(delegate_tile, "delegate_tile")
        self._attributes: dict[str, Any] = {
            "plio": plio or None,
            "padDimensions": pad_dimensions or None,
            "padValue": pad_word(pad_value, self.dtype) if pad_value else None,
            "disable_synchronization": disable_synchronization or None,
            "repeat_count": repeat_count,
            "via_DMA": via_DMA or None,
            "initValues": init_values,
            "packet": packet or None,
            "packet_id": packet_id,
        }
        if aie_stream is not None:
            self._attributes["aie_stream"], self._attributes["aie_stream_port"] = aie_stream
        self._iter_count: int | None = None
        self._producer: ObjectFifoHandle | None = None
        self._consumers: list[ObjectFifoHandle] = []

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of an object."""
        return tuple(np_ndarray_type_get_shape(self.obj_type))

    @property
    def dtype(self) -> Any:
        """The type of an element."""
        return np_ndarray_type_get_dtype(self.obj_type)

    def set_iter_count(self, iter_count: int) -> None:
        """Stops a mem tile's end after so many passes over its objects, from 1 to 256."""
        self._iter_count = count(iter_count, f"the iter_count of {self}", _MAX_ITER_COUNT)

    @renamed(placement="tile")
    def prod(
        self, depth: int | None = None, channel: int | None = None, tile: Tile | None = None
    ) -> ObjectFifoHandle:
        """The producer's handle, which is the same at each call.

        Args:
            depth: This end's own depth.
            channel: The DMA channel that it must use.
            tile: The shim tile, if the host is the producer.
        """
        if self._producer is None:
            self._producer = ObjectFifoHandle(self, is_producer=True)
        self._producer._constrain(depth, channel, tile)
        return self._producer

    @renamed(placement="tile")
    def cons(
        self,
        depth: int | None = None,
        dims_from_stream: StreamDims | None = None,
        channel: int | None = None,
        tile: Tile | None = None,
    ) -> ObjectFifoHandle:
        """The handle of a new consumer. Each consumer receives every object.

        Args:
            depth: This end's own depth.
            dims_from_stream: The order in which its DMA writes an object.
            channel: The DMA channel that it must use.
            tile: The shim tile, if the host is the consumer.
        """
        if dims_from_stream is None:
            dims_from_stream = self.dims_from_stream_per_cons
        handle = ObjectFifoHandle(self, is_producer=False, dims_from_stream=dims_from_stream)
        handle._constrain(depth, channel, tile)
        self._consumers.append(handle)
        return handle

    def _derive(self, suffix: str, **arguments: Any) -> ObjectFifo:
        return ObjectFifo(_origin=(self, suffix), **arguments)

    def _ends(self) -> list[ObjectFifoHandle]:
        """The handles, producer first."""
        if self._producer is None or not self._consumers:
            role, method = ("consumer", "cons") if self._producer else ("producer", "prod")
            raise DesignError(
                f"{self} has no {role}: give its .{method}() to a Worker, to the Runtime or to a link",
                self.location,
            )
        return [self._producer, *self._consumers]

    def _tiles(self) -> list[Tile]:
        tiles = [handle._owner().tile for handle in self._ends()]
        return tiles + [self._delegate] if self._delegate else tiles

    def _links(self) -> list[ObjectFifoLink]:
        return [end.endpoint for end in self._ends() if isinstance(end.endpoint, ObjectFifoLink)]

    def _emit(self, scope: Scope) -> Any:
        producer, *consumers = ends = self._ends()
        depths = [end.depth for end in ends]
        channels = [-1 if end.channel is None else end.channel for end in consumers]
        layouts = [end.dims_from_stream or [] for end in consumers]
        op = object_fifo(
            scope.names.claim(self),
            producer._owner().tile,
            [end._owner().tile for end in consumers],
            depths[0] if len(set(depths)) == 1 else depths,
            self.obj_type,
            dimensionsToStream=self.dims_to_stream or None,
            dimensionsFromStreamPerConsumer=layouts if any(layouts) else None,
            consumer_datatype=self.consumer_obj_type,
            iter_count=self._iter_count,
            prod_dma_channel=producer.channel,
            cons_dma_channels=channels if max(channels) >= 0 else None,
            **self._attributes,
        )
        if self._delegate:
            op.allocate(self._delegate)
        return op
