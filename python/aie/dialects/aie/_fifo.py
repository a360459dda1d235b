"""Object fifos."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie._eras.placed import OlderFifoSettings
from aie.dialects import _aie_ops_gen as ops
from aie.dialects._aie_enum_gen import ObjectFifoPort
from aie.dialects._attribute_builders import member_of
from aie.ir import DenseElementsAttr, DesignError, Operation, Type
from aie.ir._types import as_entries, as_integer, as_memref_type

__all__ = ["ObjectFifoSubviewType", "ObjectFifoType", "object_fifo", "object_fifo_link"]


class ObjectFifoType(Type):
    @staticmethod
    def get(objects: Any) -> ObjectFifoType:
        """The type of a fifo of such arrays."""
        return ObjectFifoType(f"!aie.objectfifo<{as_memref_type(objects)}>")


class ObjectFifoSubviewType(Type):
    @staticmethod
    def get(objects: Any) -> ObjectFifoSubviewType:
        """The type of what a core acquires of a fifo of such arrays."""
        return ObjectFifoSubviewType(f"!aie.objectfifosubview<{as_memref_type(objects)}>")


class object_fifo(ops.ObjectFifoCreateOp, OlderFifoSettings):
    """A queue of arrays from one tile to one or more others.

    `depth` is one number, or the producer's and then each consumer's. Dimensions are lists of
    `(size, stride)` and pads of `(before, after)`, outermost first. `padValue` is a whole word.
    """

    def __init__(
        self,
        name: str,
        producerTile: Any,
        consumerTiles: Any,
        depth: int | Sequence[int],
        datatype: Any,
        dimensionsToStream: Any = None,
        dimensionsFromStreamPerConsumer: Any = None,
        initValues: Sequence[Any] | None = None,
        via_DMA: bool | None = None,
        plio: bool | None = None,
        padDimensions: Any = None,
        padValue: int | None = None,
        disable_synchronization: bool | None = None,
        iter_count: int | None = None,
        consumer_datatype: Any = None,
        **attributes: Any,
    ) -> None:
        self.datatype = as_memref_type(datatype)
        self.consumer_datatype = (
            None if consumer_datatype is None else as_memref_type(consumer_datatype)
        )
        if initValues is not None:
            objects = as_entries(initValues, "`initValues`")
            initValues = [DenseElementsAttr(data, self.datatype) for data in objects]
        super().__init__(
            name,
            producerTile,
            consumerTiles,
            depth,
            ObjectFifoType.get(datatype),
            consumer_elem_type=self.consumer_datatype and ObjectFifoType.get(consumer_datatype),
            dimensions_to_stream=dimensionsToStream,
            dimensions_from_stream_per_consumer=dimensionsFromStreamPerConsumer,
            init_values=initValues,
            via_dma=via_DMA,
            plio=plio,
            pad_dimensions=padDimensions,
            pad_value=padValue,
            disable_synchronization=disable_synchronization,
            iter_count=iter_count,
            **attributes,
        )

    def acquire(self, port: int, num_elem: int) -> Any:
        """Waits until the core holds `num_elem` objects. Gives the one, or a list of several."""
        count = as_integer(num_elem, "the number of objects")
        if count < 1:
            raise DesignError(f"`acquire` takes at least 1 object, not {count}")
        consumes = member_of(ObjectFifoPort, port) == ObjectFifoPort.Consume
        type = (self.consumer_datatype if consumes else None) or self.datatype
        held = ops.objectfifo_acquire(ObjectFifoSubviewType.get(type), port, self, count)
        objects = [ops.objectfifo_subview_access(type, held, index) for index in range(count)]
        return objects[0] if count == 1 else objects

    def release(self, port: int, num_elem: int) -> Operation:
        """Passes on the oldest `num_elem` objects that the core holds."""
        return ops.ObjectFifoReleaseOp(port, self, num_elem)

    def allocate(self, tile: Any) -> Operation:
        """Puts the buffers and locks of a fifo in shared memory on `tile`."""
        return ops.ObjectFifoAllocateOp(self, tile)

    def register_external_buffers(self, tile: Any, external_buffers: Any) -> Operation:
        return ops.ObjectFifoRegisterExternalBuffersOp(self, tile, external_buffers)

    def set_repeat_count(self, num: int) -> None:
        self.repeat_count = num

    def set_iter_count(self, iter_count: int) -> None:
        self.iter_count = iter_count

    def set_aie_stream(self, stream_end: int, stream_port: int) -> None:
        self.aie_stream, self.aie_stream_port = stream_end, stream_port


def object_fifo_link(
    fifoIns: Any,
    fifoOuts: Any,
    srcOffsets: Sequence[int] | None = None,
    dstOffsets: Sequence[int] | None = None,
) -> Operation:
    """Passes objects on without a copy. The fifos are one or a list, as themselves or by name.

    The offsets say where each of several fifos lies in the one. Without them, they lie in a row.
    """
    sources = [] if srcOffsets is None else as_entries(srcOffsets, "`srcOffsets`")
    destinations = [] if dstOffsets is None else as_entries(dstOffsets, "`dstOffsets`")
    if not sources and not destinations:
        return ops.ObjectFifoLinkOp(fifoIns, fifoOuts, None, None)
    return ops.ObjectFifoLinkOp(fifoIns, fifoOuts, sources, destinations)
