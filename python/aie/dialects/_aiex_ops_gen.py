"""A class and a function for each op of `aiex`."""

# Generated from the ODS files by `make reference`.
# fmt: off
from __future__ import annotations

from typing import Any

from aie.dialects import _aie_enum_gen as enums
from aie.dialects._ods import Attr, Body, Operand, OpView, RegionOp, builder
from aie.ir import InsertionPoint, Location
from aie.ir._types import I32, I64, INDEX

__all__ = [
    "NpuAddressPatchOp", "NpuAssertBdDivisibleOp", "npu_assert_bd_divisible", "NpuAssertBdFieldOp",
    "npu_assert_bd_field", "NpuBlockWriteOp", "npu_blockwrite", "NpuBlockWriteValuesOp",
    "npu_blockwrite_values", "BPDestOp", "bp_dest", "BPIDOp", "bp_id", "BroadcastPacketOp",
    "broadcast_packet", "CertApplyOffset57Op", "cert_apply_offset_57", "CertAttachToGroupOp",
    "cert_attach_to_group", "CertJobOp", "cert_job", "CertLoadPdiOp", "cert_load_pdi",
    "CertLocalBarrierOp", "cert_local_barrier", "CertMaskWrite32Op", "cert_maskwrite32",
    "CertNopOp", "cert_nop", "CertPageOp", "cert_page", "CertPreemptOp", "cert_preempt",
    "CertRemoteBarrierOp", "cert_remote_barrier", "CertSectionOp", "cert_section", "CertUcDmaBdOp",
    "cert_uc_dma_bd", "CertUcDmaChainOp", "cert_uc_dma_chain", "CertUcDmaWriteDesSyncOp",
    "cert_uc_dma_write_des_sync", "CertWaitTCTSOp", "cert_wait_tcts", "CertWrite32DOp",
    "cert_write32_d", "CertWrite32Op", "cert_write32", "ConfigureOp", "configure", "ConnectionOp",
    "connection", "NpuControlPacketOp", "control_packet", "CoreResetOp", "core_reset",
    "NpuCreateScratchpadOp", "npu_create_scratchpad", "DMAAwaitTaskOp", "DMABdPoolPopOp",
    "dma_bd_pool_pop", "DMABdPoolPushOp", "dma_bd_pool_push", "DmaChannelResetForOp",
    "dma_channel_reset_for", "DmaChannelResetOp", "dma_channel_reset", "DMAConfigureTaskForOp",
    "dma_configure_task_for", "DMAConfigureTaskOp", "dma_configure_task", "DMAFreeTaskOp",
    "NpuDmaMemcpyNdOp", "DMAStartBdChainForOp", "dma_start_bd_chain_for", "DMAStartBdChainOp",
    "dma_start_bd_chain", "DMAStartTaskOp", "NpuDmaWaitOp", "npu_dma_wait", "GetTileOp", "get_tile",
    "HerdOp", "herd", "HerdRouteOp", "IterOp", "NpuLoadPdiOp", "npu_load_pdi", "NpuMaskPollOp",
    "npu_maskpoll", "NpuMaskWrite32Op", "npu_maskwrite32", "MemcpyOp", "memcpy", "MultiDestOp",
    "multi_dest", "MulticastOp", "multicast", "PlaceOp", "place", "NpuPreemptOp", "npu_preempt",
    "NpuPushQueueOp", "npu_push_queue", "ReadScratchpadParameterOp", "read_scratchpad_parameter",
    "NpuWriteRTPOp", "npu_rtp_write", "RunOp", "run", "ScratchpadParameterOp",
    "scratchpad_parameter", "SelectOp", "SetLockOp", "set_lock", "NpuSyncOp",
    "SyncScratchpadParametersFromHostOp", "sync_scratchpad_parameters_from_host", "TokenOp",
    "NpuUpdateFromScratchpadOp", "npu_update_from_scratchpad", "UseTokenOp", "use_token",
    "WaitScratchpadParametersOp", "wait_scratchpad_parameters", "NpuWrite32Op", "npu_write32",
    "NpuWriteBdOp", "NpuWriteConfigOp", "npu_write_config", "NpuWriteTeardownOp",
    "npu_write_teardown",
]


class NpuAddressPatchOp(OpView):
    """Writes the address of a host buffer, plus `arg_plus` bytes, to a register."""

    OPERATION_NAME = "aiex.npu.address_patch"
    HAS_SEGMENTS = True
    addr = Attr("UI32Attr")
    addr_val = Operand(I32, "?")
    arg_idx = Attr("I32Attr")
    arg_plus = Operand()
    buffer = Operand(None, "?")

    def __init__(
        self, addr: int, arg_plus: Any, addr_val: Any = None, arg_idx: int | None = None,
        buffer: Any = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class NpuAssertBdDivisibleOp(OpView):
    """Guards a run-time value that must be a multiple of `divisor`, or 1 with `allow_unit`."""

    OPERATION_NAME = "aiex.npu.assert_bd_divisible"
    value = Operand(I32)
    divisor = Attr("I32Attr")
    allow_unit = Attr("UnitAttr")

    def __init__(
        self, value: Any, divisor: int, allow_unit: bool | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_assert_bd_divisible = builder(NpuAssertBdDivisibleOp)


class NpuAssertBdFieldOp(OpView):
    """Guards a run-time value that must not exceed `max`."""

    OPERATION_NAME = "aiex.npu.assert_bd_field"
    value = Operand(I32)
    max = Attr("I32Attr")

    def __init__(
        self, value: Any, max: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_assert_bd_field = builder(NpuAssertBdFieldOp)


class NpuBlockWriteOp(OpView):
    """Stores the words of a constant global."""

    OPERATION_NAME = "aiex.npu.blockwrite"
    data = Operand()
    address = Attr("UI32Attr")
    buffer = Attr("FlatSymbolRefAttr")
    column = Attr("I32Attr")
    row = Attr("I32Attr")

    def __init__(
        self, address: int, data: Any, buffer: Any = None, column: int | None = None,
        row: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_blockwrite = builder(NpuBlockWriteOp)


class NpuBlockWriteValuesOp(OpView):
    """Stores words that may be known only at launch, from an absolute address on."""

    OPERATION_NAME = "aiex.npu.blockwrite_values"
    address = Operand(I32)
    values = Operand(I32, "*")

    def __init__(
        self, address: Any, values: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_blockwrite_values = builder(NpuBlockWriteValuesOp)


class BPDestOp(OpView):
    """A destination of a packet id."""

    OPERATION_NAME = "aiex.bp_dest"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


bp_dest = builder(BPDestOp)


class BPIDOp(RegionOp):
    """The destinations of one packet id."""

    OPERATION_NAME = "aiex.bp_id"
    id = Attr("I8Attr", "ID")
    ports = Body()

    def __init__(
        self, id: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


bp_id = builder(BPIDOp)


class BroadcastPacketOp(RegionOp):
    """Packet flows from one port, one for each `aiex.bp_id`."""

    OPERATION_NAME = "aiex.broadcast_packet"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")
    ports = Body()

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


broadcast_packet = builder(BroadcastPacketOp)


class CertApplyOffset57Op(OpView):
    """Adds a host buffer's address to the shim descriptors in a global."""

    OPERATION_NAME = "aiex.cert.apply_offset_57"
    symbol = Attr("FlatSymbolRefAttr")
    num_entries = Attr("I16Attr")
    offset = Attr("I16Attr")

    def __init__(
        self, symbol: Any, num_entries: int, offset: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_apply_offset_57 = builder(CertApplyOffset57Op)


class CertAttachToGroupOp(RegionOp):
    """The code of one microcontroller."""

    OPERATION_NAME = "aiex.cert.attach_to_group"
    group_id = Attr("I32Attr")
    body_region = Body()

    def __init__(
        self, group_id: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_attach_to_group = builder(CertAttachToGroupOp)


class CertJobOp(RegionOp):
    """Steps that run in order."""

    OPERATION_NAME = "aiex.cert.job"
    job_id = Attr("I32Attr")
    body_region = Body()

    def __init__(
        self, job_id: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_job = builder(CertJobOp)


class CertLoadPdiOp(OpView):
    """Loads the configuration that a section holds."""

    OPERATION_NAME = "aiex.cert.load_pdi"
    pdi_id = Attr("UI32Attr")
    symbol = Attr("FlatSymbolRefAttr")

    def __init__(
        self, pdi_id: int, symbol: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_load_pdi = builder(CertLoadPdiOp)


class CertLocalBarrierOp(OpView):
    """Waits for other jobs of the same microcontroller."""

    OPERATION_NAME = "aiex.cert.local_barrier"
    local_barrier_id = Attr("I32Attr")
    num_participants = Attr("I32Attr")

    def __init__(
        self, local_barrier_id: int, num_participants: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_local_barrier = builder(CertLocalBarrierOp)


class CertMaskWrite32Op(OpView):
    """Changes the masked bits of a word."""

    OPERATION_NAME = "aiex.cert.maskwrite32"
    address = Attr("UI32Attr")
    mask = Attr("UI32Attr")
    value = Attr("UI32Attr")

    def __init__(
        self, address: int, mask: int, value: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_maskwrite32 = builder(CertMaskWrite32Op)


class CertNopOp(OpView):
    """Does nothing."""

    OPERATION_NAME = "aiex.cert.nop"

    def __init__(
        self, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_nop = builder(CertNopOp)


class CertPageOp(RegionOp):
    """Jobs that are loaded together, in at most 8 KiB."""

    OPERATION_NAME = "aiex.cert.page"
    body_region = Body()

    def __init__(
        self, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_page = builder(CertPageOp)


class CertPreemptOp(OpView):
    """A preemption point, with the sections that save and restore the array."""

    OPERATION_NAME = "aiex.cert.preempt"
    id = Attr("I32Attr")
    save_section = Attr("FlatSymbolRefAttr")
    restore_section = Attr("FlatSymbolRefAttr")

    def __init__(
        self, id: int, save_section: Any, restore_section: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_preempt = builder(CertPreemptOp)


class CertRemoteBarrierOp(OpView):
    """Waits for jobs of other microcontrollers."""

    OPERATION_NAME = "aiex.cert.remote_barrier"
    remote_barrier_id = Attr("I32Attr")
    party_mask = Attr("I32Attr")

    def __init__(
        self, remote_barrier_id: int, party_mask: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_remote_barrier = builder(CertRemoteBarrierOp)


class CertSectionOp(RegionOp):
    """Code that other code refers to by name."""

    OPERATION_NAME = "aiex.cert.section"
    sym_name = Attr("SymbolNameAttr")
    body_region = Body()

    def __init__(
        self, sym_name: str, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_section = builder(CertSectionOp)


class CertUcDmaBdOp(OpView):
    """Copies `length` words of a global into the array; `next_bd` says that more follow."""

    OPERATION_NAME = "aiex.cert.uc_dma_bd"
    remote_address = Attr("FlatSymbolRefAttr")
    local_address = Attr("I32Attr")
    length = Attr("I32Attr")
    next_bd = Attr("BoolAttr")

    def __init__(
        self, remote_address: Any, local_address: int, length: int, next_bd: bool, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_uc_dma_bd = builder(CertUcDmaBdOp)


class CertUcDmaChainOp(RegionOp):
    """A chain of the microcontroller's own descriptors."""

    OPERATION_NAME = "aiex.cert.uc_dma_chain"
    sym_name = Attr("SymbolNameAttr")
    body_region = Body()

    def __init__(
        self, sym_name: str | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_uc_dma_chain = builder(CertUcDmaChainOp)


class CertUcDmaWriteDesSyncOp(OpView):
    """Runs a chain of the microcontroller's descriptors to its end."""

    OPERATION_NAME = "aiex.cert.uc_dma_write_des_sync"
    symbol = Attr("FlatSymbolRefAttr")

    def __init__(
        self, symbol: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_uc_dma_write_des_sync = builder(CertUcDmaWriteDesSyncOp)


class CertWaitTCTSOp(OpView):
    """Waits for a number of completion tokens from a channel."""

    OPERATION_NAME = "aiex.cert.wait_tcts"
    tile_id = Attr("I32Attr")
    channel_id = Attr("I32Attr")
    target_tcts = Attr("I32Attr")

    def __init__(
        self, tile_id: int, channel_id: int, target_tcts: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_wait_tcts = builder(CertWaitTCTSOp)


class CertWrite32DOp(OpView):
    """Stores a word, taking each flagged field from the register that it numbers."""

    OPERATION_NAME = "aiex.cert.write32_d"
    address = Attr("UI32Attr")
    value = Attr("UI32Attr")
    address_is_reg = Attr("UnitAttr")
    value_is_reg = Attr("UnitAttr")

    def __init__(
        self, address: int, value: int, address_is_reg: bool | None = None,
        value_is_reg: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_write32_d = builder(CertWrite32DOp)


class CertWrite32Op(OpView):
    """Stores a word."""

    OPERATION_NAME = "aiex.cert.write32"
    address = Attr("UI32Attr")
    value = Attr("UI32Attr")

    def __init__(
        self, address: int, value: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


cert_write32 = builder(CertWrite32Op)


class ConfigureOp(RegionOp):
    """Switches the array to another device's configuration, then runs the body."""

    OPERATION_NAME = "aiex.configure"
    symbol = Attr("FlatSymbolRefAttr")
    expand_mode = Attr(enums.ExpandMode)
    body = Body()
    NEEDS_END = False

    def __init__(
        self, symbol: Any, expand_mode: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


configure = builder(ConfigureOp)


class ConnectionOp(OpView):
    """A flow between two tiles that may be computed."""

    OPERATION_NAME = "aiex.connection"
    source = Operand(INDEX)
    source_bundle = Attr(enums.WireBundle, "sourceBundle")
    source_channel = Attr("I32Attr", "sourceChannel")
    dest = Operand(INDEX)
    dest_bundle = Attr(enums.WireBundle, "destBundle")
    dest_channel = Attr("I32Attr", "destChannel")

    def __init__(
        self, source: Any, source_bundle: int, source_channel: int, dest: Any, dest_bundle: int,
        dest_channel: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


connection = builder(ConnectionOp)


class NpuControlPacketOp(OpView):
    """Reads or writes consecutive words through a tile's control port."""

    OPERATION_NAME = "aiex.control_packet"
    address = Attr("UI32Attr")
    length = Attr("I32Attr")
    opcode = Attr("I32Attr")
    stream_id = Attr("I32Attr")
    data = Attr("DenseI32ArrayAttr")

    def __init__(
        self, address: int, opcode: int, stream_id: int, length: int | None = None,
        data: Any = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


control_packet = builder(NpuControlPacketOp)


class CoreResetOp(OpView):
    """Resets a core, and leaves it disabled."""

    OPERATION_NAME = "aiex.core_reset"
    tile = Operand(INDEX)

    def __init__(
        self, tile: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


core_reset = builder(CoreResetOp)


class NpuCreateScratchpadOp(OpView):
    """Copies `size` bytes of parameters from the host to the command processor."""

    OPERATION_NAME = "aiex.npu.create_scratchpad"
    size = Attr("UI32Attr")
    usage_type = Attr("UI8Attr")

    def __init__(
        self, size: int, usage_type: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_create_scratchpad = builder(NpuCreateScratchpadOp)


class DMAAwaitTaskOp(OpView):
    """Waits for a token on the task's channel, and frees its descriptors."""

    OPERATION_NAME = "aiex.dma_await_task"
    task = Operand(INDEX)

    def __init__(
        self, task: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DMABdPoolPopOp(OpView):
    """Takes a free descriptor id of a tile at run time."""

    OPERATION_NAME = "aiex.dma_bd_pool_pop"
    RESULT = I32
    column = Attr("I32Attr")
    row = Attr("I32Attr")
    bd_begin = Attr("I32Attr")
    bd_end = Attr("I32Attr")

    def __init__(
        self, column: int, row: int, bd_begin: int | None = None, bd_end: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_bd_pool_pop = builder(DMABdPoolPopOp)


class DMABdPoolPushOp(OpView):
    """Returns a descriptor id to its pool."""

    OPERATION_NAME = "aiex.dma_bd_pool_push"
    column = Attr("I32Attr")
    row = Attr("I32Attr")
    bd_begin = Attr("I32Attr")
    bd_end = Attr("I32Attr")
    bd_id = Operand(I32)

    def __init__(
        self, column: int, row: int, bd_id: Any, bd_begin: int | None = None,
        bd_end: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_bd_pool_push = builder(DMABdPoolPushOp)


class DmaChannelResetForOp(OpView):
    """Resets and restarts the ends of a fifo that are not on a shim."""

    OPERATION_NAME = "aiex.dma_channel_reset_for"
    objfifo = Attr("FlatSymbolRefAttr")

    def __init__(
        self, objfifo: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_channel_reset_for = builder(DmaChannelResetForOp)


class DmaChannelResetOp(OpView):
    """Stops a channel of a core tile or mem tile and empties its queue."""

    OPERATION_NAME = "aiex.dma_channel_reset"
    tile = Operand(INDEX)
    direction = Attr(enums.DMAChannelDir)
    channel = Attr("I32Attr")

    def __init__(
        self, tile: Any, direction: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_channel_reset = builder(DmaChannelResetOp)


class DMAConfigureTaskForOp(RegionOp):
    """Configures a task on the channel of a fifo, a shim allocation or a route endpoint."""

    OPERATION_NAME = "aiex.dma_configure_task_for"
    RESULT = INDEX
    alloc = Attr("FlatSymbolRefAttr")
    issue_token = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")
    repeat_count_val = Operand(I32, "?")
    body = Body()

    def __init__(
        self, alloc: Any, issue_token: bool | None = None, repeat_count: int | None = None,
        repeat_count_val: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_configure_task_for = builder(DMAConfigureTaskForOp)


class DMAConfigureTaskOp(RegionOp):
    """Writes a chain of descriptors without starting it."""

    OPERATION_NAME = "aiex.dma_configure_task"
    HAS_SEGMENTS = True
    RESULT = INDEX
    tile = Operand(INDEX)
    direction = Attr(enums.DMAChannelDir)
    channel = Attr("I32Attr")
    issue_token = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")
    packet = Attr("PacketInfoAttr")
    out_of_order = Attr("UnitAttr")
    repeat_count_val = Operand(I32, "?")
    bd_id_val = Operand(I32, "?")
    body = Body()

    def __init__(
        self, tile: Any, direction: int, channel: int, issue_token: bool | None = None,
        repeat_count: int | None = None, packet: Any = None, out_of_order: bool | None = None,
        repeat_count_val: Any = None, bd_id_val: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_configure_task = builder(DMAConfigureTaskOp)


class DMAFreeTaskOp(OpView):
    """Promises that a task has finished, and frees its descriptors."""

    OPERATION_NAME = "aiex.dma_free_task"
    task = Operand(INDEX)

    def __init__(
        self, task: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class NpuDmaMemcpyNdOp(OpView):
    """Programs shim descriptor `id` and starts it."""

    OPERATION_NAME = "aiex.npu.dma_memcpy_nd"
    HAS_SEGMENTS = True
    memref = Operand()
    offsets = Operand(I64, "*")
    sizes = Operand(I64, "*")
    strides = Operand(I64, "*")
    static_offsets = Attr("DenseI64ArrayAttr")
    static_sizes = Attr("DenseI64ArrayAttr")
    static_strides = Attr("DenseI64ArrayAttr")
    packet = Attr("PacketInfoAttr")
    metadata = Attr("FlatSymbolRefAttr")
    id = Attr("I64Attr")
    issue_token = Attr("BoolAttr")
    d0_zero_before = Attr("I64Attr")
    d1_zero_before = Attr("I64Attr")
    d2_zero_before = Attr("I64Attr")
    d0_zero_after = Attr("I64Attr")
    d1_zero_after = Attr("I64Attr")
    d2_zero_after = Attr("I64Attr")
    burst_length = Attr("I64Attr")
    axcache = Attr("I64Attr")
    offset_parameter = Attr("FlatSymbolRefAttr")
    offset_state_table_idx = Attr("UI8Attr")
    length_parameter = Attr("FlatSymbolRefAttr")
    length_unit = Attr("I64Attr")
    length_state_table_idx = Attr("UI8Attr")
    length_core_encoded = Attr("UnitAttr")

    def __init__(
        self, memref: Any, offsets: Any, sizes: Any, strides: Any, static_offsets: Any,
        static_sizes: Any, static_strides: Any, metadata: Any, id: int, packet: Any = None,
        issue_token: bool | None = None, d0_zero_before: int | None = None,
        d1_zero_before: int | None = None, d2_zero_before: int | None = None,
        d0_zero_after: int | None = None, d1_zero_after: int | None = None,
        d2_zero_after: int | None = None, burst_length: int | None = None,
        axcache: int | None = None, offset_parameter: Any = None,
        offset_state_table_idx: int | None = None, length_parameter: Any = None,
        length_unit: int | None = None, length_state_table_idx: int | None = None,
        length_core_encoded: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class DMAStartBdChainForOp(OpView):
    """Configures and starts an `aie.bd_chain` on the channel of a fifo or a shim allocation."""

    OPERATION_NAME = "aiex.dma_start_bd_chain_for"
    RESULT = INDEX
    symbol = Attr("FlatSymbolRefAttr")
    args = Operand(None, "*")
    alloc = Attr("FlatSymbolRefAttr")
    issue_token = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")

    def __init__(
        self, symbol: Any, args: Any, alloc: Any, issue_token: bool | None = None,
        repeat_count: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_start_bd_chain_for = builder(DMAStartBdChainForOp)


class DMAStartBdChainOp(OpView):
    """Configures and starts an `aie.bd_chain`."""

    OPERATION_NAME = "aiex.dma_start_bd_chain"
    RESULT = INDEX
    symbol = Attr("FlatSymbolRefAttr")
    args = Operand(None, "*")
    tile = Operand(INDEX)
    direction = Attr(enums.DMAChannelDir)
    channel = Attr("I32Attr")
    issue_token = Attr("BoolAttr")
    repeat_count = Attr("I32Attr")

    def __init__(
        self, symbol: Any, args: Any, tile: Any, direction: int, channel: int,
        issue_token: bool | None = None, repeat_count: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


dma_start_bd_chain = builder(DMAStartBdChainOp)


class DMAStartTaskOp(OpView):
    """Queues a task."""

    OPERATION_NAME = "aiex.dma_start_task"
    task = Operand(INDEX)
    repeat_count_val = Operand(I32, "?")
    repeat_count = Attr("I32Attr")
    repeat_parameter = Attr("FlatSymbolRefAttr")
    repeat_state_table_idx = Attr("UI8Attr")
    no_token = Attr("UnitAttr")

    def __init__(
        self, task: Any, repeat_count_val: Any = None, repeat_count: int | None = None,
        repeat_parameter: Any = None, repeat_state_table_idx: int | None = None,
        no_token: bool | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class NpuDmaWaitOp(OpView):
    """Waits for a completion token from the shim channel of a fifo or an allocation."""

    OPERATION_NAME = "aiex.npu.dma_wait"
    symbol = Attr("FlatSymbolRefAttr")

    def __init__(
        self, symbol: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_dma_wait = builder(NpuDmaWaitOp)


class GetTileOp(OpView):
    """The tile at a computed column and row."""

    OPERATION_NAME = "aiex.getTile"
    RESULT = INDEX
    col = Operand(INDEX)
    row = Operand(INDEX)

    def __init__(
        self, col: Any, row: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


get_tile = builder(GetTileOp)


class HerdOp(OpView):
    """A rectangle of tiles."""

    OPERATION_NAME = "aiex.herd"
    RESULT = INDEX
    width = Attr("I32Attr")
    height = Attr("I32Attr")

    def __init__(
        self, width: int, height: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


herd = builder(HerdOp)


class HerdRouteOp(OpView):
    """Streams between the tiles of two selections."""

    OPERATION_NAME = "aiex.route"
    source = Operand(INDEX)
    source_bundle = Attr(enums.WireBundle, "sourceBundle")
    source_channel = Attr("I32Attr", "sourceChannel")
    dest = Operand(INDEX)
    dest_bundle = Attr(enums.WireBundle, "destBundle")
    dest_channel = Attr("I32Attr", "destChannel")

    def __init__(
        self, source: Any, source_bundle: int, source_channel: int, dest: Any, dest_bundle: int,
        dest_channel: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


route = builder(HerdRouteOp)


class IterOp(OpView):
    """A half-open range of columns or rows in a herd."""

    OPERATION_NAME = "aiex.iter"
    RESULT = INDEX
    start = Attr("I32Attr")
    end = Attr("I32Attr")
    stride = Attr("I32Attr")

    def __init__(
        self, start: int, end: int, stride: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


iter = builder(IterOp)


class NpuLoadPdiOp(OpView):
    """Resets the array and loads a configuration image."""

    OPERATION_NAME = "aiex.npu.load_pdi"
    device_ref = Attr("FlatSymbolRefAttr")
    id = Attr("I32Attr")
    size = Attr("I32Attr")
    address = Attr("UI64Attr")
    expand_mode = Attr(enums.ExpandMode)

    def __init__(
        self, device_ref: Any = None, id: int | None = None, size: int | None = None,
        address: int | None = None, expand_mode: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_load_pdi = builder(NpuLoadPdiOp)


class NpuMaskPollOp(OpView):
    """Waits until `word & mask == value`."""

    OPERATION_NAME = "aiex.npu.maskpoll"
    address = Operand(I32)
    value = Operand(I32)
    mask = Operand(I32)
    buffer = Attr("FlatSymbolRefAttr")
    column = Attr("I32Attr")
    row = Attr("I32Attr")

    def __init__(
        self, address: Any, value: Any, mask: Any, buffer: Any = None, column: int | None = None,
        row: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_maskpoll = builder(NpuMaskPollOp)


class NpuMaskWrite32Op(OpView):
    """Changes the masked bits of a word."""

    OPERATION_NAME = "aiex.npu.maskwrite32"
    address = Operand(I32)
    value = Operand(I32)
    mask = Operand(I32)
    buffer = Attr("FlatSymbolRefAttr")
    column = Attr("I32Attr")
    row = Attr("I32Attr")

    def __init__(
        self, address: Any, value: Any, mask: Any, buffer: Any = None, column: int | None = None,
        row: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_maskwrite32 = builder(NpuMaskWrite32Op)


class MemcpyOp(OpView):
    """A copy between two tiles that waits for a token's value and then sets another."""

    OPERATION_NAME = "aiex.memcpy"
    token_name = Attr("FlatSymbolRefAttr", "tokenName")
    acq_value = Attr("I32Attr", "acqValue")
    rel_value = Attr("I32Attr", "relValue")
    src_tile = Operand(INDEX)
    src_buf = Operand()
    src_offset = Attr("I32Attr", "srcOffset")
    src_len = Attr("I32Attr", "srcLen")
    dst_tile = Operand(INDEX)
    dst_buf = Operand()
    dst_offset = Attr("I32Attr", "dstOffset")
    dst_len = Attr("I32Attr", "dstLen")

    def __init__(
        self, token_name: Any, acq_value: int, rel_value: int, src_tile: Any, src_buf: Any,
        src_offset: int, src_len: int, dst_tile: Any, dst_buf: Any, dst_offset: int, dst_len: int,
        *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


memcpy = builder(MemcpyOp)


class MultiDestOp(OpView):
    """A destination of a multicast."""

    OPERATION_NAME = "aiex.multi_dest"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


multi_dest = builder(MultiDestOp)


class MulticastOp(RegionOp):
    """Flows from one port to each `aiex.multi_dest`."""

    OPERATION_NAME = "aiex.multicast"
    tile = Operand(INDEX)
    bundle = Attr(enums.WireBundle)
    channel = Attr("I32Attr")
    ports = Body()

    def __init__(
        self, tile: Any, bundle: int, channel: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


multicast = builder(MulticastOp)


class PlaceOp(OpView):
    """Puts the second herd at a distance from the first."""

    OPERATION_NAME = "aiex.place"
    source_herd = Operand(INDEX)
    dest_herd = Operand(INDEX)
    dist_x = Attr("I32Attr", "distX")
    dist_y = Attr("I32Attr", "distY")

    def __init__(
        self, source_herd: Any, dest_herd: Any, dist_x: int, dist_y: int, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


place = builder(PlaceOp)


class NpuPreemptOp(OpView):
    """A point where the launch may be preempted."""

    OPERATION_NAME = "aiex.npu.preempt"
    level = Attr("UI8Attr")

    def __init__(
        self, level: int, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_preempt = builder(NpuPreemptOp)


class NpuPushQueueOp(OpView):
    """Queues a chain of descriptors for `repeat + 1` runs."""

    OPERATION_NAME = "aiex.npu.push_queue"
    column = Attr("I32Attr")
    row = Attr("I32Attr")
    direction = Attr(enums.DMAChannelDir)
    channel = Attr("I32Attr")
    issue_token = Attr("BoolAttr")
    repeat_count = Operand(I32)
    bd_id = Operand(I32)
    repeat_state_table_idx = Attr("UI8Attr")

    def __init__(
        self, column: int, row: int, direction: int, channel: int, issue_token: bool,
        repeat_count: Any, bd_id: Any, repeat_state_table_idx: int | None = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_push_queue = builder(NpuPushQueueOp)


class ReadScratchpadParameterOp(OpView):
    """Reads a parameter in a core."""

    OPERATION_NAME = "aiex.read_scratchpad_parameter"
    parameter = Attr("FlatSymbolRefAttr")
    buffer = Attr("FlatSymbolRefAttr")

    def __init__(
        self, result: Any, parameter: Any, buffer: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


read_scratchpad_parameter = builder(ReadScratchpadParameterOp)


class NpuWriteRTPOp(OpView):
    """Stores a run-time parameter in word `index` of a named buffer."""

    OPERATION_NAME = "aiex.npu.rtp_write"
    buffer = Attr("FlatSymbolRefAttr")
    index = Attr("UI32Attr")
    value = Operand(I32)

    def __init__(
        self, buffer: Any, index: int, value: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_rtp_write = builder(NpuWriteRTPOp)


class RunOp(OpView):
    """Runs a sequence of the device that was just configured."""

    OPERATION_NAME = "aiex.run"
    runtime_sequence_symbol = Attr("FlatSymbolRefAttr")
    args = Operand(None, "*")

    def __init__(
        self, runtime_sequence_symbol: Any, args: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


run = builder(RunOp)


class ScratchpadParameterOp(OpView):
    """A value that the host sets for each launch."""

    OPERATION_NAME = "aiex.scratchpad_parameter"
    sym_name = Attr("SymbolNameAttr")
    type = Attr("TypeAttr")
    state_table_idx = Attr("UI8Attr")
    kind = Attr(enums.ScratchpadParameterKind)
    min_value = Attr("APIntAttr")
    max_value = Attr("APIntAttr")

    def __init__(
        self, sym_name: str, type: Any, state_table_idx: int | None = None, kind: int | None = None,
        min_value: Any = None, max_value: Any = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


scratchpad_parameter = builder(ScratchpadParameterOp)


class SelectOp(OpView):
    """The tiles of a herd in two ranges."""

    OPERATION_NAME = "aiex.select"
    RESULT = INDEX
    start_herd = Operand(INDEX)
    iter_x = Operand(INDEX)
    iter_y = Operand(INDEX)

    def __init__(
        self, start_herd: Any, iter_x: Any, iter_y: Any, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


select = builder(SelectOp)


class SetLockOp(OpView):
    """Overwrites the count of a lock, without waiting."""

    OPERATION_NAME = "aiex.set_lock"
    lock = Operand(INDEX)
    value = Attr("I32Attr")
    value_val = Operand(I32, "?")

    def __init__(
        self, lock: Any, value: int | None = None, value_val: Any = None, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


set_lock = builder(SetLockOp)


class NpuSyncOp(OpView):
    """Waits for a completion token from a channel, on a rectangle of tiles."""

    OPERATION_NAME = "aiex.npu.sync"
    column = Operand(I32)
    row = Operand(I32)
    direction = Operand(I32)
    channel = Operand(I32)
    column_num = Operand(I32)
    row_num = Operand(I32)

    def __init__(
        self, column: Any, row: Any, direction: Any, channel: Any, column_num: Any, row_num: Any, *,
        loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class SyncScratchpadParametersFromHostOp(OpView):
    """The point of a sequence where cores receive their parameters."""

    OPERATION_NAME = "aiex.sync_scratchpad_parameters_from_host"

    def __init__(
        self, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


sync_scratchpad_parameters_from_host = builder(SyncScratchpadParametersFromHostOp)


class TokenOp(OpView):
    """A counter that orders the steps of cores and DMAs."""

    OPERATION_NAME = "aiex.token"
    value = Attr("I32Attr")
    sym_name = Attr("SymbolNameAttr")

    def __init__(
        self, value: int, sym_name: str, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


token = builder(TokenOp)


class NpuUpdateFromScratchpadOp(OpView):
    """Adds a function of a scratchpad entry to the 48-bit value in two words."""

    OPERATION_NAME = "aiex.npu.update_from_scratchpad"
    state_table_idx = Attr("UI8Attr")
    func = Attr(enums.StateTableFunc)
    func_arg = Attr("UI32Attr")
    address = Attr("UI32Attr")
    buffer = Attr("FlatSymbolRefAttr")
    column = Attr("I32Attr")
    row = Attr("I32Attr")

    def __init__(
        self, state_table_idx: int, address: int, func: int | None = None,
        func_arg: int | None = None, buffer: Any = None, column: int | None = None,
        row: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_update_from_scratchpad = builder(NpuUpdateFromScratchpadOp)


class UseTokenOp(OpView):
    """Waits for a token to have a value, or sets it."""

    OPERATION_NAME = "aiex.useToken"
    token_name = Attr("FlatSymbolRefAttr", "tokenName")
    value = Attr("I32Attr")
    action = Attr(enums.LockAction)

    def __init__(
        self, token_name: Any, value: int, action: int, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


use_token = builder(UseTokenOp)


class WaitScratchpadParametersOp(OpView):
    """Makes a core wait for the parameters of the next launch."""

    OPERATION_NAME = "aiex.wait_scratchpad_parameters"

    def __init__(
        self, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


wait_scratchpad_parameters = builder(WaitScratchpadParametersOp)


class NpuWrite32Op(OpView):
    """Stores a word."""

    OPERATION_NAME = "aiex.npu.write32"
    address = Operand(I32)
    value = Operand(I32)
    buffer = Attr("FlatSymbolRefAttr")
    column = Attr("I32Attr")
    row = Attr("I32Attr")

    def __init__(
        self, address: Any, value: Any, buffer: Any = None, column: int | None = None,
        row: int | None = None, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_write32 = builder(NpuWrite32Op)


class NpuWriteBdOp(OpView):
    """Writes a whole descriptor."""

    OPERATION_NAME = "aiex.npu.writebd"
    column = Attr("I32Attr")
    row = Attr("I32Attr")
    bd_id = Attr("I32Attr")
    buffer_length = Attr("I32Attr")
    buffer_offset = Attr("I32Attr")
    enable_packet = Attr("I32Attr")
    out_of_order_id = Attr("I32Attr")
    packet_id = Attr("I32Attr")
    packet_type = Attr("I32Attr")
    d0_size = Attr("I32Attr")
    d0_stride = Attr("I32Attr")
    d1_size = Attr("I32Attr")
    d1_stride = Attr("I32Attr")
    d2_size = Attr("I32Attr")
    d2_stride = Attr("I32Attr")
    iteration_current = Attr("I32Attr")
    iteration_size = Attr("I32Attr")
    iteration_stride = Attr("I32Attr")
    next_bd = Attr("I32Attr")
    use_next_bd = Attr("I32Attr")
    valid_bd = Attr("I32Attr")
    lock_rel_val = Attr("I32Attr")
    lock_rel_id = Attr("I32Attr")
    lock_acq_enable = Attr("I32Attr")
    lock_acq_val = Attr("I32Attr")
    lock_acq_id = Attr("I32Attr")
    d0_zero_before = Attr("I32Attr")
    d1_zero_before = Attr("I32Attr")
    d2_zero_before = Attr("I32Attr")
    d0_zero_after = Attr("I32Attr")
    d1_zero_after = Attr("I32Attr")
    d2_zero_after = Attr("I32Attr")
    burst_length = Attr("I32Attr")
    axcache = Attr("I32Attr")

    def __init__(
        self, column: int, row: int, bd_id: int, buffer_length: int, buffer_offset: int,
        enable_packet: int, out_of_order_id: int, packet_id: int, packet_type: int, d0_size: int,
        d0_stride: int, d1_size: int, d1_stride: int, d2_size: int, d2_stride: int,
        iteration_current: int, iteration_size: int, iteration_stride: int, next_bd: int,
        use_next_bd: int, valid_bd: int, lock_rel_val: int, lock_rel_id: int, lock_acq_enable: int,
        lock_acq_val: int, lock_acq_id: int, d0_zero_before: int, d1_zero_before: int,
        d2_zero_before: int, d0_zero_after: int, d1_zero_after: int, d2_zero_after: int,
        burst_length: int | None = None, axcache: int | None = None, *, loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


class NpuWriteConfigOp(OpView):
    """Writes a device's configuration onto an empty array."""

    OPERATION_NAME = "aiex.npu.write_config"
    device_ref = Attr("FlatSymbolRefAttr")

    def __init__(
        self, device_ref: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_write_config = builder(NpuWriteConfigOp)


class NpuWriteTeardownOp(OpView):
    """Undoes the `aiex.npu.write_config` before it."""

    OPERATION_NAME = "aiex.npu.write_teardown"
    device_ref = Attr("FlatSymbolRefAttr")

    def __init__(
        self, device_ref: Any, *, loc: Location | None = None, ip: InsertionPoint | None = None,
    ) -> None:
        self._build(locals())


npu_write_teardown = builder(NpuWriteTeardownOp)
