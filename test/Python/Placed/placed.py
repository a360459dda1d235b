# RUN: %python %s | FileCheck %s --implicit-check-not='loc('
"""The ops that the placed API makes, with what `import *` provides."""

# ruff: noqa: F403, F405
from aie.dialects.aie import *
from aie.dialects.aiex import *
from aie.extras.context import mlir_mod_ctx
from aie.extras.dialects.memref import view
from aie.helpers.dialects.scf import _for as range_
from aie.utils.trace import configure_trace, start_trace
from aie.utils.trace.events import CoreEvent, MemEvent, PortEvent

square = np.ndarray[(4, 4), np.dtype[np.uint8]]
words = T.memref(16, T.i32())

with mlir_mod_ctx() as ctx:
    # CHECK: aie.device(npu2) @"odd \22name\22" {
    @device(AIEDevice.npu2, 'odd "name"')
    def _():
        shim, middle, worker, other = (tile(0, row) for row in range(4))
        assert int(worker.row) == 2 and worker != other and middle.is_mem_tile()

        # CHECK: func.func private @kernel(memref<16xui8>, i16, f32) attributes {link_with = "k.o"}
        kernel = external_func(
            "kernel", [T.memref(16, T.ui8()), np.int16, np.float32], link_with="k.o"
        )
        # CHECK: @rows(%{{.*}} dimensionsToStream [<size = 2, stride = 8>, <size = 8, stride = 1>], {%{{.*}}}, [1 : i32, 3 : i32])
        # CHECK-SAME: repeat_count = 2 {{.*}} = [dense<7> : memref<4x4xui8>]
        rows = object_fifo(
            "rows", middle, [worker], [1, 3], square, [(2, 8), (8, 1)], initValues=[7]
        )
        rows.set_repeat_count(2)

        # CHECK: {sym_name = "scale"} : memref<2xbf16> = dense<[1.500000e+00, 0xFF80]>
        buffer(worker, T.memref(2, T.bf16()), "scale", initial_value=[1.5, -np.inf])
        setting = buffer(worker, T.memref(2, 2, T.f32()), "setting", use_write_rtp=True)
        scratch = buffer(worker, T.memref(64, T.i8()), "scratch")
        data = buffer(other, words, "data")
        full = lock(other, init=1, sym_name="full")

        # CHECK: aie.packet_flow(3) {
        # CHECK-NEXT: aie.packet_source<%tile_0_3, DMA : 0>
        # CHECK-NEXT: aie.packet_dest<%shim_noc_tile_0_0, DMA : 0>
        packetflow(3, other, WireBundle.DMA, 0, {"dest": shim, "port": "DMA", "channel": 0})
        shim_dma_allocation("out", shim, DMAChannelDir.S2MM, 0)

        # CHECK: aie.core(%tile_0_2) {
        # CHECK: %[[SHIFT:.*]] = arith.constant 8 : index
        # CHECK-NEXT: memref.view %scratch[%[[SHIFT]]][] : memref<64xi8> to memref<4xi32>
        # CHECK: scf.for %[[I:.*]] = %
        # CHECK: %[[SECOND:.*]] = aie.objectfifo.subview.access %{{.*}}[1]
        # CHECK-NEXT: %[[FLAT:.*]] = memref.collapse_shape %[[SECOND]]
        # CHECK-NEXT: %[[N:.*]] = arith.index_cast %[[I]] : index to i16
        # CHECK-NEXT: %[[HALF:.*]] = arith.constant 5.000000e-01 : f32
        # CHECK-NEXT: func.call @kernel(%[[FLAT]], %[[N]], %[[HALF]])
        # CHECK: } {stack_size = 2048 : i32}
        @core(worker, stack_size=2048)
        def _():
            view(scratch, [4], np.int32, shift=2)
            for i in range_(3):
                kernel(rows.acquire(ObjectFifoPort.Consume, 2)[1], i, 0.5)
                rows.release(ObjectFifoPort.Consume, 2)

        # CHECK: aie.dma_start(MM2S, 0, ^bb1, ^bb2)
        # CHECK: aie.use_lock(%full, AcquireGreaterEqual,
        # CHECK: aie.dma_bd(%data : memref<16xi32> offset = 4 len = 8 sizes = [2, 4] strides = [8, 1]) {packet = #aie.packet_info<pkt_type = 0, pkt_id = 3>}
        # CHECK: aie.next_bd ^bb1
        @mem(other)
        def _(block):
            dma_start(DMAChannelDir.MM2S, 0, dest=block["send"], chain=block["done"])
            with block["send"]:
                use_lock(full, LockAction.AcquireGreaterEqual)
                dma_bd(data, [2, 4], [8, 1], 4, 8, packet=(0, 3))
                use_lock(full, LockAction.Release, 0)
                next_bd(block["send"])
            with block["done"]:
                EndOp()

        # CHECK: aie.trace @trace_core_1(%tile_0_2) {
        # CHECK: "PORT_STALLED_3"
        # CHECK-COUNT-7: "NONE"
        # CHECK-NEXT: aie.trace.port<3> port = North channel = 1 direction = MM2S
        # CHECK: aie.trace @trace_memtile_2(
        # CHECK: aie.trace.port<7> port = DMA channel = 3 direction = MM2S
        # CHECK: aie.trace @trace_mem_3(%tile_0_2) {
        # CHECK: "GROUP_LOCK"
        configure_trace(
            [worker, middle],
            coretile_events=[PortEvent(CoreEvent.PORT_STALLED_3, WireBundle.North, 1, False)],
            coremem_events=[MemEvent.GROUP_LOCK],
        )

        # CHECK: aie.runtime_sequence @go(%[[Y:.*]]: memref<16xi32>) {
        # CHECK-NEXT: aie.trace.host_config {buffer_size = 4096 : i32}
        # CHECK-COUNT-3: aie.trace.start_config
        # CHECK: %[[ONE:.*]] = arith.constant 1065353216 : i32
        # CHECK-NEXT: aiex.npu.rtp_write(@setting, 2, %[[ONE]])
        # CHECK: aiex.set_lock(%full, 1)
        # CHECK: aie.dma_bd(%[[Y]] : memref<16xi32> offset = 0 len = 8 sizes = [2, 1, 1, 8] strides = [8, 0, 0, 1])
        # CHECK: {issue_token = true, repeat_count = 1 : i32}
        @runtime_sequence(words)
        def go(y):
            start_trace(4096)
            setting[1, 0] = 1.0
            set_lock_value(full, 1)
            task = shim_dma_single_bd_task(
                "out", y, sizes=[2, 1, 1, 8], strides=[8, 0, 0, 1], issue_token=True
            )
            dma_start_task(task)
            dma_await_task(task)


assert ctx.module.operation.verify() is True
print(ctx.module)
