"""A class and a function for each op of `aie`."""

# Generated from the ODS files by `make reference`.
# fmt: off
from __future__ import annotations

from typing import Any

from aie.dialects import _aie_enum_gen as enums
from aie.dialects._ods import Attr, Body, Operand, OpView, RegionOp, Successor, builder
from aie.ir import InsertionPoint, Location
from aie.ir._types import I1, I32, I64, INDEX

__all__ = [
    "AMSelOp", "amsel", "BDChainOp", "BufferOp", "CascadeFlowOp", "cascade_flow",
    "ConfigureCascadeOp", "configure_cascade", "ConnectOp", "connect", "CoreOp", "DebugOp", "debug",
    "DeviceOp", "DMABDOp", "DMABDPACKETOp", "dma_bd_packet", "DMAOp", "DMAStartOp", "dma_start",
    "EndOp", "end", "EventOp", "event", "ExternalBufferOp", "FlowOp", "GetCascadeOp", "get_cascade",
    "GetStreamOp", "get_stream", "LockOp", "lock", "LogicalTileOp", "logical_tile", "MasterSetOp",
    "masterset", "MemOp", "mem", "MemTileDMAOp", "memtile_dma", "NextBDOp", "next_bd",
    "ObjectFifoAcquireOp", "objectfifo_acquire", "ObjectFifoAllocateOp", "objectfifo_allocate",
    "ObjectFifoCoreEndpointOp", "objectfifo_core_endpoint", "ObjectFifoDMAEndpointOp",
    "objectfifo_dma_endpoint", "ObjectFifoLinkOp", "objectfifo_link", "ObjectFifoCreateOp",
    "objectfifo", "ObjectFifoPoolOp", "objectfifo_pool", "ObjectFifoRearmBindingOp",
    "objectfifo_rearm_binding", "ObjectFifoRegisterExternalBuffersOp",
    "objectfifo_register_external_buffers", "ObjectFifoRegisterProcessOp",
    "objectfifo_register_process", "ObjectFifoReleaseOp", "objectfifo_release",
    "ObjectFifoSegmentOp", "objectfifo_segment", "ObjectFifoSubviewAccessOp",
    "objectfifo_subview_access", "PacketDestOp", "packet_dest", "PacketFlowOp", "packet_flow",
    "PacketRuleOp", "rule", "PacketRulesOp", "packet_rules", "PacketSourceOp", "packet_source",
    "PLIOOp", "plio", "PutCascadeOp", "put_cascade", "PutStreamOp", "put_stream", "RouteEndpointOp",
    "route_endpoint", "RouteOp", "route", "RuntimeSequenceOp", "ShimDMAAllocationOp", "ShimDMAOp",
    "shim_dma", "ShimMuxOp", "shim_mux", "SwitchboxOp", "switchbox", "TileOp", "TraceComboEventOp",
    "trace_combo_event", "TraceConfigOp", "trace_config", "TraceEdgeEventOp", "trace_edge_event",
    "TraceEventOp", "trace_event", "TraceHostConfigOp", "trace_host_config", "TraceModeOp",
    "trace_mode", "TraceOp", "trace", "TracePacketOp", "trace_packet", "TracePortOp", "trace_port",
    "TraceRegOp", "trace_reg", "TraceStartConfigOp", "trace_start_config", "TraceStartEventOp",
    "trace_start", "TraceStopEventOp", "trace_stop", "UseLockOp", "WireOp", "wire",
]


class AMSelOp(OpView):
    """An arbiter of a switch, and one of its master selects."""

    OPERATION_NAME = "aie.amsel"
    RESULT = INDEX
    arbiter_id = Attr("I8Attr", "arbiterID")
    msel = Attr("I8Attr")

    def __init__(
        self, arbiter_id: int, msel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


amsel = builder(AMSelOp)


class BDChainOp(RegionOp):
    """A chain of descriptors with parameters."""

    OPERATION_NAME = "aie.bd_chain"
    sym_name = Attr("SymbolNameAttr")
    body = Body()

    def __init__(
        self, sym_name: str, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class BufferOp(OpView):
    """Static storage on a core tile or mem tile."""

    OPERATION_NAME = "aie.buffer"
    tile = Operand(INDEX)
    sym_name = Attr("StrAttr")
    address = Attr("I32Attr")
    mem_bank = Attr("I32Attr")
    aligned = Attr("BoolAttr")
    initial_value = Attr("ElementsAttr")

    def __init__(
        self, result: Any, tile: Any, sym_name: str | None = None, address: int | None = None,
        mem_bank: int | None = None, aligned: bool | None = None, initial_value: Any = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class CascadeFlowOp(OpView):
    """Joins the cascade of a core to that of its neighbour."""

    OPERATION_NAME = "aie.cascade_flow"
    source_tile = Operand(INDEX)
    dest_tile = Operand(INDEX)

    def __init__(
        self, source_tile: Any, dest_tile: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cascade_flow = builder(CascadeFlowOp)


class ConfigureCascadeOp(OpView):
    """Sets the directions of a core's cascade."""

    OPERATION_NAME = "aie.configure_cascade"
    tile = Operand(INDEX)
    input_dir = Attr(enums.WireBundle, "inputDir")
    output_dir = Attr(enums.WireBundle, "outputDir")

    def __init__(
        self, tile: Any, input_dir: int, output_dir: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


configure_cascade = builder(ConfigureCascadeOp)


class ConnectOp(OpView):
    """A circuit from an input to an output of a switch."""

    OPERATION_NAME = "aie.connect"
    source_bundle = Attr(enums.WireBundle)
    source_channel = Attr("I32Attr")
    dest_bundle = Attr(enums.WireBundle)
    dest_channel = Attr("I32Attr")

    def __init__(
        self, source_bundle: int, source_channel: int, dest_bundle: int, dest_channel: int, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


connect = builder(ConnectOp)


class CoreOp(RegionOp):
    """The program of a core tile."""

    OPERATION_NAME = "aie.core"
    RESULT = INDEX
    tile = Operand(INDEX)
    stack_size = Attr("I32Attr")
    stack_bank = Attr("I32Attr")
    stack_address = Attr("I32Attr")
    data_size = Attr("I32Attr")
    link_with = Attr("StrAttr")
    link_files = Attr("StrArrayAttr")
    link_merge_files = Attr("StrArrayAttr")
    elf_file = Attr("StrAttr")
    dynamic_objfifo_lowering = Attr("BoolAttr")
    emit_parameter_sync_preamble = Attr("BoolAttr")
    body = Body()

    def __init__(
        self, tile: Any, stack_size: int | None = None, stack_bank: int | None = None,
        stack_address: int | None = None, data_size: int | None = None,
        link_with: str | None = None, link_files: Any = None, link_merge_files: Any = None,
        elf_file: str | None = None, dynamic_objfifo_lowering: bool | None = None,
        emit_parameter_sync_preamble: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DebugOp(OpView):
    """Prints a value in simulation."""

    OPERATION_NAME = "aie.debug"
    arg = Operand()

    def __init__(
        self, arg: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


debug = builder(DebugOp)


class DeviceOp(RegionOp):
    """One configuration of the array."""

    OPERATION_NAME = "aie.device"
    device = Attr("I32Attr")
    sym_name = Attr("StrAttr")
    body_region = Body()

    def __init__(
        self, device: int, sym_name: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DMABDOp(OpView):
    """A buffer descriptor: one transfer to or from a buffer."""

    OPERATION_NAME = "aie.dma_bd"
    HAS_SEGMENTS = True
    buffer = Operand()
    offset = Operand(I32, "?")
    len = Operand(I32, "?")
    sizes = Operand(I64, "*")
    strides = Operand(I64, "*")
    bd_id_val = Operand(I32, "?")
    static_offset = Attr("I32Attr")
    static_len = Attr("I32Attr")
    static_sizes = Attr("DenseI64ArrayAttr")
    static_strides = Attr("DenseI64ArrayAttr")
    pad_dimensions = Attr("BdPadLayoutArrayAttr")
    bd_id = Attr("I32Attr")
    next_bd_id = Attr("I32Attr")
    packet = Attr("PacketInfoAttr")
    burst_length = Attr("I32Attr")
    iteration = Attr("BdIterationAttr")
    axcache = Attr("I32Attr")
    out_of_order_id = Attr("I32Attr")
    offset_parameter = Attr("FlatSymbolRefAttr")
    offset_state_table_idx = Attr("UI8Attr")
    length_parameter = Attr("FlatSymbolRefAttr")
    length_unit = Attr("I32Attr")
    length_state_table_idx = Attr("UI8Attr")
    length_core_encoded = Attr("UnitAttr")

    def __init__(
        self, buffer: Any, sizes: Any, strides: Any, offset: Any = None, len: Any = None,
        bd_id_val: Any = None, static_offset: int | None = None, static_len: int | None = None,
        static_sizes: Any = None, static_strides: Any = None, pad_dimensions: Any = None,
        bd_id: int | None = None, next_bd_id: int | None = None, packet: Any = None,
        burst_length: int | None = None, iteration: Any = None, axcache: int | None = None,
        out_of_order_id: int | None = None, offset_parameter: Any = None,
        offset_state_table_idx: int | None = None, length_parameter: Any = None,
        length_unit: int | None = None, length_state_table_idx: int | None = None,
        length_core_encoded: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DMABDPACKETOp(OpView):
    """Gives the descriptor in the same block a packet header."""

    OPERATION_NAME = "aie.dma_bd_packet"
    packet_type = Attr("I32Attr")
    packet_id = Attr("I32Attr")

    def __init__(
        self, packet_type: int, packet_id: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_bd_packet = builder(DMABDPACKETOp)


class DMAOp(RegionOp):
    """A channel with one region for each descriptor."""

    OPERATION_NAME = "aie.dma"
    RESULT = I1
    channel_dir = Attr(enums.DMAChannelDir)
    channel_index = Attr("I32Attr")
    loop = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")
    sym_name = Attr("StrAttr")
    pad_value = Attr("I32Attr")
    out_of_order = Attr("UnitAttr")
    bds = Body()
    NEEDS_END = False

    def __init__(
        self, channel_dir: int, channel_index: int, loop: bool | None = None,
        repeat_count: int | None = None, sym_name: str | None = None, pad_value: int | None = None,
        out_of_order: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DMAStartOp(OpView):
    """Starts a channel on a chain of descriptors."""

    OPERATION_NAME = "aie.dma_start"
    IS_TERMINATOR = True
    RESULT = I1
    channel_dir = Attr(enums.DMAChannelDir)
    channel_index = Attr("I32Attr")
    repeat_count = Attr("I32Attr")
    pad_value = Attr("I32Attr")
    out_of_order = Attr("UnitAttr")
    endpoint = Attr("FlatSymbolRefAttr")
    dest = Successor()
    chain = Successor()

    def __init__(
        self, channel_dir: int, channel_index: int, dest: Any, chain: Any,
        repeat_count: int | None = None, pad_value: int | None = None,
        out_of_order: bool | None = None, endpoint: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_start = builder(DMAStartOp)


class EndOp(OpView):
    """Ends a region."""

    OPERATION_NAME = "aie.end"
    IS_TERMINATOR = True

    def __init__(
        self, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


end = builder(EndOp)


class EventOp(OpView):
    """Raises `INSTR_EVENT_0` or `INSTR_EVENT_1`."""

    OPERATION_NAME = "aie.event"
    val = Attr("I32Attr")

    def __init__(
        self, val: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


event = builder(EventOp)


class ExternalBufferOp(OpView):
    """Memory outside the array, for static shim descriptors."""

    OPERATION_NAME = "aie.external_buffer"
    sym_name = Attr("StrAttr")
    address = Attr("I64Attr")

    def __init__(
        self, result: Any, sym_name: str | None = None, address: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class FlowOp(OpView):
    """A circuit-switched stream between two ports."""

    OPERATION_NAME = "aie.flow"
    source = Operand(INDEX)
    source_bundle = Attr(enums.WireBundle)
    source_channel = Attr("I32Attr")
    dest = Operand(INDEX)
    dest_bundle = Attr(enums.WireBundle)
    dest_channel = Attr("I32Attr")

    def __init__(
        self, source: Any, source_bundle: int, source_channel: int, dest: Any, dest_bundle: int,
        dest_channel: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class GetCascadeOp(OpView):
    """Reads from the cascade: 384 bits on AIE1, 512 from AIE2 on."""

    OPERATION_NAME = "aie.get_cascade"

    def __init__(
        self, result: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


get_cascade = builder(GetCascadeOp)


class GetStreamOp(OpView):
    """Reads from the core's input stream, and waits if it is empty."""

    OPERATION_NAME = "aie.get_stream"
    channel = Operand()

    def __init__(
        self, result: Any, channel: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


get_stream = builder(GetStreamOp)


class LockOp(OpView):
    """A lock of a tile."""

    OPERATION_NAME = "aie.lock"
    RESULT = INDEX
    tile = Operand(INDEX)
    lock_id = Attr("I32Attr", "lockID")
    init = Attr("I32Attr")
    sym_name = Attr("StrAttr")

    def __init__(
        self, tile: Any, lock_id: int | None = None, init: int | None = None,
        sym_name: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


lock = builder(LockOp)


class LogicalTileOp(OpView):
    """A tile that the compiler places."""

    OPERATION_NAME = "aie.logical_tile"
    RESULT = INDEX
    tile_type = Attr(enums.AIETileType)
    col = Attr("I32Attr")
    row = Attr("I32Attr")
    allocation_scheme = Attr("StrAttr")

    def __init__(
        self, tile_type: int, col: int | None = None, row: int | None = None,
        allocation_scheme: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


logical_tile = builder(LogicalTileOp)


class MasterSetOp(OpView):
    """Feeds an output with the packets of some selects of one arbiter."""

    OPERATION_NAME = "aie.masterset"
    RESULT = INDEX
    dest_bundle = Attr(enums.WireBundle)
    dest_channel = Attr("I32Attr")
    amsels = Operand(INDEX, "*")
    keep_pkt_header = Attr("BoolAttr")

    def __init__(
        self, dest_bundle: int, dest_channel: int, amsels: Any, keep_pkt_header: bool | None = None,
        *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


masterset = builder(MasterSetOp)


class MemOp(RegionOp):
    """The DMA program of a core tile."""

    OPERATION_NAME = "aie.mem"
    RESULT = INDEX
    tile = Operand(INDEX)
    body = Body()

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


mem = builder(MemOp)


class MemTileDMAOp(RegionOp):
    """The DMA program of a mem tile."""

    OPERATION_NAME = "aie.memtile_dma"
    RESULT = INDEX
    tile = Operand(INDEX)
    body = Body()

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


memtile_dma = builder(MemTileDMAOp)


class NextBDOp(OpView):
    """Goes on to the next descriptor."""

    OPERATION_NAME = "aie.next_bd"
    IS_TERMINATOR = True
    dest = Successor()

    def __init__(
        self, dest: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


next_bd = builder(NextBDOp)


class ObjectFifoAcquireOp(OpView):
    """Waits until the core holds a number of objects."""

    OPERATION_NAME = "aie.objectfifo.acquire"
    port = Attr(enums.ObjectFifoPort)
    obj_fifo_name = Attr("FlatSymbolRefAttr", "objFifo_name")
    size = Attr("I32Attr")

    def __init__(
        self, result: Any, port: int, obj_fifo_name: Any, size: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_acquire = builder(ObjectFifoAcquireOp)


class ObjectFifoAllocateOp(OpView):
    """Puts the buffers and locks of a shared-memory fifo on a given tile."""

    OPERATION_NAME = "aie.objectfifo.allocate"
    obj_fifo_name = Attr("FlatSymbolRefAttr", "objFifo_name")
    delegate_tile = Operand(INDEX)

    def __init__(
        self, obj_fifo_name: Any, delegate_tile: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_allocate = builder(ObjectFifoAllocateOp)


class ObjectFifoCoreEndpointOp(OpView):
    """Where a core `fills` or `drains` a pool."""

    OPERATION_NAME = "aie.objectfifo.core_endpoint"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    role = Attr(enums.ObjectFifoPort)
    pool = Attr("FlatSymbolRefAttr")
    segments = Attr("FlatSymbolRefArrayAttr")

    def __init__(
        self, sym_name: str, tile: Any, role: int, pool: Any, segments: Any = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_core_endpoint = builder(ObjectFifoCoreEndpointOp)


class ObjectFifoDMAEndpointOp(OpView):
    """Where a DMA channel `fills` or `drains` a pool."""

    OPERATION_NAME = "aie.objectfifo.dma_endpoint"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    role = Attr(enums.ObjectFifoPort)
    pool = Attr("FlatSymbolRefAttr")
    segments = Attr("FlatSymbolRefArrayAttr")
    channel_index = Attr("I32Attr", "channelIndex")
    dimensions = Attr("AnyAttr")
    pad_dimensions = Attr("BdPadLayoutArrayAttr", "padDimensions")
    pad_value = Attr("I32Attr", "padValue")
    iter_count = Attr("I32Attr", "iterCount")
    packet = Attr("PacketInfoAttr")

    def __init__(
        self, sym_name: str, tile: Any, role: int, pool: Any, segments: Any = None,
        channel_index: int | None = None, dimensions: Any = None, pad_dimensions: Any = None,
        pad_value: int | None = None, iter_count: int | None = None, packet: Any = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_dma_endpoint = builder(ObjectFifoDMAEndpointOp)


class ObjectFifoLinkOp(OpView):
    """Passes objects from some fifos to others without a copy."""

    OPERATION_NAME = "aie.objectfifo.link"
    fifo_ins = Attr("FlatSymbolRefArrayAttr", "fifoIns")
    fifo_outs = Attr("FlatSymbolRefArrayAttr", "fifoOuts")
    src_offsets = Attr("I64ArrayAttr")
    dst_offsets = Attr("I64ArrayAttr")

    def __init__(
        self, fifo_ins: Any, fifo_outs: Any, src_offsets: Any, dst_offsets: Any, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_link = builder(ObjectFifoLinkOp)


class ObjectFifoCreateOp(OpView):
    """A queue of memref objects from one tile to one or more others."""

    OPERATION_NAME = "aie.objectfifo"
    sym_name = Attr("SymbolNameAttr")
    producer_tile = Operand(INDEX)
    consumer_tiles = Operand(INDEX, "*")
    elem_number = Attr("AnyAttr", "elemNumber")
    elem_type = Attr("TypeAttr", "elemType")
    consumer_elem_type = Attr("TypeAttr", "consumerElemType")
    dimensions_to_stream = Attr("BdDimLayoutArrayAttr", "dimensionsToStream")
    dimensions_from_stream_per_consumer = Attr("BdDimLayoutArrayArrayAttr", "dimensionsFromStreamPerConsumer")
    init_values = Attr("ArrayAttr", "initValues")
    via_dma = Attr("BoolAttr", "via_DMA")
    plio = Attr("BoolAttr")
    disable_synchronization = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")
    iter_count = Attr("I32Attr")
    pad_dimensions = Attr("BdPadLayoutArrayAttr", "padDimensions")
    pad_value = Attr("I32Attr", "padValue")
    aie_stream = Attr("I32Attr")
    aie_stream_port = Attr("I32Attr")
    prod_dma_channel = Attr("I32Attr")
    cons_dma_channels = Attr("DenseI32ArrayAttr")
    transport = Attr("TransportAttr")
    packet = Attr("UnitAttr")
    packet_id = Attr("I8Attr")

    def __init__(
        self, sym_name: str, producer_tile: Any, consumer_tiles: Any, elem_number: Any,
        elem_type: Any, consumer_elem_type: Any = None, dimensions_to_stream: Any = None,
        dimensions_from_stream_per_consumer: Any = None, init_values: Any = None,
        via_dma: bool | None = None, plio: bool | None = None,
        disable_synchronization: bool | None = None, repeat_count: int | None = None,
        iter_count: int | None = None, pad_dimensions: Any = None, pad_value: int | None = None,
        aie_stream: int | None = None, aie_stream_port: int | None = None,
        prod_dma_channel: int | None = None, cons_dma_channels: Any = None, transport: Any = None,
        packet: bool | None = None, packet_id: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo = builder(ObjectFifoCreateOp)


class ObjectFifoPoolOp(RegionOp):
    """A ring of buffers on one tile, which endpoints fill and drain."""

    OPERATION_NAME = "aie.objectfifo.pool"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    depth = Attr("I32Attr")
    elem_type = Attr("TypeAttr", "elemType")
    buffers = Attr("FlatSymbolRefArrayAttr")
    locks = Attr("FlatSymbolRefArrayAttr")
    repeat_count = Attr("I32Attr", "repeatCount")
    disable_synchronization = Attr("AnyAttr", "disableSynchronization")
    init_values = Attr("ArrayAttr", "initValues")
    fifo_name = Attr("StrAttr", "fifoName")
    segments = Body()

    def __init__(
        self, sym_name: str, tile: Any, depth: int, elem_type: Any, buffers: Any = None,
        locks: Any = None, repeat_count: int | None = None, disable_synchronization: Any = None,
        init_values: Any = None, fifo_name: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_pool = builder(ObjectFifoPoolOp)


class ObjectFifoRearmBindingOp(OpView):
    """The channels and locks that restart a lowered fifo."""

    OPERATION_NAME = "aie.objectfifo_rearm_binding"
    HAS_SEGMENTS = True
    sym_name = Attr("SymbolNameAttr")
    channel_tiles = Operand(INDEX, "*")
    locks = Operand(INDEX, "*")
    channel_dirs = Attr("DenseI32ArrayAttr")
    channel_indices = Attr("DenseI32ArrayAttr")
    lock_inits = Attr("DenseI32ArrayAttr")
    head_bd_ids = Attr("DenseI32ArrayAttr")
    repeat_counts = Attr("DenseI32ArrayAttr")

    def __init__(
        self, sym_name: str, channel_tiles: Any, locks: Any, channel_dirs: Any,
        channel_indices: Any, lock_inits: Any, head_bd_ids: Any = None, repeat_counts: Any = None,
        *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_rearm_binding = builder(ObjectFifoRearmBindingOp)


class ObjectFifoRegisterExternalBuffersOp(OpView):
    """Gives the shim end of a fifo a static DMA program over external buffers."""

    OPERATION_NAME = "aie.objectfifo.register_external_buffers"
    obj_fifo_name = Attr("FlatSymbolRefAttr", "objFifo_name")
    tile = Operand(INDEX)
    external_buffers = Operand(None, "*")

    def __init__(
        self, obj_fifo_name: Any, tile: Any, external_buffers: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_register_external_buffers = builder(ObjectFifoRegisterExternalBuffersOp)


class ObjectFifoRegisterProcessOp(OpView):
    """Generates a core's loop of acquire, call and release."""

    OPERATION_NAME = "aie.objectfifo.register_process"
    port = Attr(enums.ObjectFifoPort)
    obj_fifo_name = Attr("FlatSymbolRefAttr", "objFifo_name")
    acquire_pattern_tensor = Operand()
    release_pattern_tensor = Operand()
    callee = Attr("FlatSymbolRefAttr")
    length = Operand(INDEX)

    def __init__(
        self, port: int, obj_fifo_name: Any, acquire_pattern_tensor: Any,
        release_pattern_tensor: Any, callee: Any, length: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_register_process = builder(ObjectFifoRegisterProcessOp)


class ObjectFifoReleaseOp(OpView):
    """Passes on the oldest objects that the core holds."""

    OPERATION_NAME = "aie.objectfifo.release"
    port = Attr(enums.ObjectFifoPort)
    obj_fifo_name = Attr("FlatSymbolRefAttr", "objFifo_name")
    size = Attr("I32Attr")

    def __init__(
        self, port: int, obj_fifo_name: Any, size: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_release = builder(ObjectFifoReleaseOp)


class ObjectFifoSegmentOp(OpView):
    """A slice of each buffer of a pool, with a pair of locks."""

    OPERATION_NAME = "aie.objectfifo.segment"
    sym_name = Attr("SymbolNameAttr")
    offset = Attr("I32Attr")
    size = Attr("I32Attr")
    produce_lock = Attr("FlatSymbolRefAttr", "produceLock")
    consume_lock = Attr("FlatSymbolRefAttr", "consumeLock")

    def __init__(
        self, sym_name: str, offset: int, size: int, produce_lock: Any = None,
        consume_lock: Any = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_segment = builder(ObjectFifoSegmentOp)


class ObjectFifoSubviewAccessOp(OpView):
    """One of the objects of an acquire."""

    OPERATION_NAME = "aie.objectfifo.subview.access"
    subview = Operand()
    index = Attr("I32Attr")

    def __init__(
        self, result: Any, subview: Any, index: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


objectfifo_subview_access = builder(ObjectFifoSubviewAccessOp)


class PacketDestOp(OpView):
    """A destination of a packet flow."""

    OPERATION_NAME = "aie.packet_dest"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


packet_dest = builder(PacketDestOp)


class PacketFlowOp(RegionOp):
    """A packet-switched stream."""

    OPERATION_NAME = "aie.packet_flow"
    id = Attr("I8Attr", "ID")
    keep_pkt_header = Attr("BoolAttr")
    priority_route = Attr("BoolAttr")
    mask = Attr("I8Attr")
    ports = Body()

    def __init__(
        self, id: int, keep_pkt_header: bool | None = None, priority_route: bool | None = None,
        mask: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


packet_flow = builder(PacketFlowOp)


class PacketRuleOp(OpView):
    """Sends packets with `id & mask == value` to an arbiter."""

    OPERATION_NAME = "aie.rule"
    mask = Attr("I8Attr")
    value = Attr("I8Attr")
    amsel = Operand(INDEX)

    def __init__(
        self, mask: int, value: int, amsel: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


rule = builder(PacketRuleOp)


class PacketRulesOp(RegionOp):
    """Up to four rules for the packets of one input; the first match wins."""

    OPERATION_NAME = "aie.packet_rules"
    source_bundle = Attr(enums.WireBundle)
    source_channel = Attr("I32Attr")
    rules = Body()

    def __init__(
        self, source_bundle: int, source_channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


packet_rules = builder(PacketRulesOp)


class PacketSourceOp(OpView):
    """A source of a packet flow."""

    OPERATION_NAME = "aie.packet_source"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


packet_source = builder(PacketSourceOp)


class PLIOOp(OpView):
    """The programmable-logic side of a shim, as the end of a wire."""

    OPERATION_NAME = "aie.plio"
    RESULT = INDEX
    col = Attr("I32Attr")

    def __init__(
        self, col: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


plio = builder(PLIOOp)


class PutCascadeOp(OpView):
    """Writes to the cascade: 384 bits on AIE1, 512 from AIE2 on."""

    OPERATION_NAME = "aie.put_cascade"
    cascade_value = Operand()

    def __init__(
        self, cascade_value: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


put_cascade = builder(PutCascadeOp)


class PutStreamOp(OpView):
    """Writes to the core's output stream, and waits if it is full."""

    OPERATION_NAME = "aie.put_stream"
    channel = Operand()
    stream_value = Operand()

    def __init__(
        self, channel: Any, stream_value: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


put_stream = builder(PutStreamOp)


class RouteEndpointOp(OpView):
    """A named port whose channel the compiler may choose."""

    OPERATION_NAME = "aie.route_endpoint"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel_index = Attr("I32Attr", "channelIndex")
    fifo_name = Attr("StrAttr", "fifoName")

    def __init__(
        self, sym_name: str, tile: Any, bundle: int, channel_index: int | None = None,
        fifo_name: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


route_endpoint = builder(RouteEndpointOp)


class RouteOp(OpView):
    """A stream from one route endpoint to others."""

    OPERATION_NAME = "aie.route"
    source = Attr("FlatSymbolRefAttr")
    dests = Attr("FlatSymbolRefArrayAttr")
    packet = Attr("UnitAttr")
    packet_id = Attr("I8Attr")

    def __init__(
        self, source: Any, dests: Any, packet: bool | None = None, packet_id: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


route = builder(RouteOp)


class RuntimeSequenceOp(RegionOp):
    """What the command processor does on each launch."""

    OPERATION_NAME = "aie.runtime_sequence"
    sym_name = Attr("StrAttr")
    emit_parameter_sync_preamble = Attr("BoolAttr")
    trace_buffer = Attr("TraceBufferAttr")
    body = Body()
    NEEDS_END = False

    def __init__(
        self, sym_name: str | None = None, emit_parameter_sync_preamble: bool | None = None,
        trace_buffer: Any = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class ShimDMAAllocationOp(OpView):
    """Names and reserves a shim channel for runtime sequences."""

    OPERATION_NAME = "aie.shim_dma_allocation"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    channel_dir = Attr(enums.DMAChannelDir)
    channel_index = Attr("I64Attr")
    plio = Attr("BoolAttr")
    packet = Attr("PacketInfoAttr")

    def __init__(
        self, sym_name: str, tile: Any, channel_dir: int, channel_index: int,
        plio: bool | None = None, packet: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class ShimDMAOp(RegionOp):
    """The DMA program of a shim NoC tile."""

    OPERATION_NAME = "aie.shim_dma"
    RESULT = INDEX
    tile = Operand(INDEX)
    body = Body()

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


shim_dma = builder(ShimDMAOp)


class ShimMuxOp(RegionOp):
    """Joins a shim's DMA, NoC and PL ports to its switch."""

    OPERATION_NAME = "aie.shim_mux"
    RESULT = INDEX
    tile = Operand(INDEX)
    connections = Body()

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


shim_mux = builder(ShimMuxOp)


class SwitchboxOp(RegionOp):
    """The settings of a tile's stream switch."""

    OPERATION_NAME = "aie.switchbox"
    RESULT = INDEX
    tile = Operand(INDEX)
    connections = Body()

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


switchbox = builder(SwitchboxOp)


class TileOp(OpView):
    """The tile at a column and row."""

    OPERATION_NAME = "aie.tile"
    RESULT = INDEX
    col = Attr("I32Attr")
    row = Attr("I32Attr")
    allocation_scheme = Attr("StrAttr")
    controller_id = Attr("PacketInfoAttr")

    def __init__(
        self, col: int, row: int, allocation_scheme: str | None = None, controller_id: Any = None,
        *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class TraceComboEventOp(OpView):
    """Defines `COMBO_EVENT_<slot>` from two events."""

    OPERATION_NAME = "aie.trace.combo_event"
    slot = Attr("I32Attr")
    event_a = Attr("TraceEventAttr", "eventA")
    logic = Attr(enums.ComboLogic)
    event_b = Attr("TraceEventAttr", "eventB")

    def __init__(
        self, slot: int, event_a: Any, logic: int, event_b: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_combo_event = builder(TraceComboEventOp)


class TraceConfigOp(RegionOp):
    """A trace unit's settings as register fields."""

    OPERATION_NAME = "aie.trace.config"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    packet_type = Attr(enums.TracePacketType)
    body_region = Body()

    def __init__(
        self, tile: Any, sym_name: str, packet_type: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_config = builder(TraceConfigOp)


class TraceEdgeEventOp(OpView):
    """Defines `EDGE_DETECTION_EVENT_<slot>` from the edges of an event."""

    OPERATION_NAME = "aie.trace.edge_event"
    slot = Attr("I32Attr")
    event = Attr("TraceEventAttr")
    trigger = Attr(enums.EdgeTrigger)

    def __init__(
        self, slot: int, event: Any, trigger: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_edge_event = builder(TraceEdgeEventOp)


class TraceEventOp(OpView):
    """Fills the unit's next event slot."""

    OPERATION_NAME = "aie.trace.event"
    event = Attr("TraceEventAttr")
    label = Attr("StrAttr")

    def __init__(
        self, event: Any, label: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_event = builder(TraceEventOp)


class TraceHostConfigOp(OpView):
    """Says which host buffer receives the trace."""

    OPERATION_NAME = "aie.trace.host_config"
    buffer_size = Attr("I32Attr")
    arg_idx = Attr("I32Attr")
    routing = Attr(enums.TraceShimRouting)
    egress_shim_col = Attr("I32Attr")
    reuse_output_buffer = Attr("BoolAttr")

    def __init__(
        self, buffer_size: int, arg_idx: int | None = None, routing: int | None = None,
        egress_shim_col: int | None = None, reuse_output_buffer: bool | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_host_config = builder(TraceHostConfigOp)


class TraceModeOp(OpView):
    """What a core's unit records with each event."""

    OPERATION_NAME = "aie.trace.mode"
    mode = Attr(enums.TraceMode)

    def __init__(
        self, mode: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_mode = builder(TraceModeOp)


class TraceOp(RegionOp):
    """The settings of one trace unit."""

    OPERATION_NAME = "aie.trace"
    sym_name = Attr("SymbolNameAttr")
    tile = Operand(INDEX)
    body_region = Body()

    def __init__(
        self, tile: Any, sym_name: str, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace = builder(TraceOp)


class TracePacketOp(OpView):
    """The header of the unit's packets."""

    OPERATION_NAME = "aie.trace.packet"
    id = Attr("I32Attr")
    type = Attr(enums.TracePacketType)

    def __init__(
        self, id: int | None = None, type: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_packet = builder(TracePacketOp)


class TracePortOp(OpView):
    """Ties the `PORT_*` events of a slot to a switch port."""

    OPERATION_NAME = "aie.trace.port"
    slot = Attr("I32Attr")
    port = Attr(enums.WireBundle)
    channel = Attr("I32Attr")
    direction = Attr(enums.DMAChannelDir)

    def __init__(
        self, slot: int, port: int, channel: int, direction: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_port = builder(TracePortOp)


class TraceRegOp(OpView):
    """One register, or one field of it."""

    OPERATION_NAME = "aie.trace.reg"
    reg_name = Attr("StrAttr")
    field = Attr("StrAttr")
    value = Attr("AnyAttr")
    mask = Attr("I32Attr")
    comment = Attr("StrAttr")

    def __init__(
        self, reg_name: str, value: Any, field: str | None = None, mask: int | None = None,
        comment: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_reg = builder(TraceRegOp)


class TraceStartConfigOp(OpView):
    """Writes a trace unit's settings at this point of a sequence."""

    OPERATION_NAME = "aie.trace.start_config"
    trace_config = Attr("FlatSymbolRefAttr")

    def __init__(
        self, trace_config: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_start_config = builder(TraceStartConfigOp)


class TraceStartEventOp(OpView):
    """The broadcast line or event that starts the unit."""

    OPERATION_NAME = "aie.trace.start"
    broadcast = Attr("I32Attr")
    event = Attr("TraceEventAttr")

    def __init__(
        self, broadcast: int | None = None, event: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_start = builder(TraceStartEventOp)


class TraceStopEventOp(OpView):
    """The broadcast line or event that stops the unit."""

    OPERATION_NAME = "aie.trace.stop"
    broadcast = Attr("I32Attr")
    event = Attr("TraceEventAttr")

    def __init__(
        self, broadcast: int | None = None, event: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


trace_stop = builder(TraceStopEventOp)


class UseLockOp(OpView):
    """Acquires or releases a lock."""

    OPERATION_NAME = "aie.use_lock"
    lock = Operand(INDEX)
    value = Operand(I32)
    action = Attr(enums.LockAction)
    blocking = Attr(enums.LockBlocking)
    acq_en = Attr("BoolAttr")

    def __init__(
        self, lock: Any, action: int, value: Any, blocking: int | None = None,
        acq_en: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class WireOp(OpView):
    """Records that two bundles are adjacent; configures nothing."""

    OPERATION_NAME = "aie.wire"
    source = Operand(INDEX)
    source_bundle = Attr(enums.WireBundle)
    dest = Operand(INDEX)
    dest_bundle = Attr(enums.WireBundle)

    def __init__(
        self, source: Any, source_bundle: int, dest: Any, dest_bundle: int, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


wire = builder(WireOp)
