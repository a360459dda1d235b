// RUN: aie-opt --aie-insert-trace-flows --aie-insert-trace-flows %s | FileCheck %s
// RUN: aie-opt --aie-insert-trace-flows="distribute-channels=true lateral-routing=true packet-id-start=7 default-bd-id=9 burst-length=128" %s | FileCheck %s --check-prefix=WIDE
// RUN: aie-opt --aie-insert-trace-flows="lateral-routing=true lateral-target-col=3 shim-channel=0" %s | FileCheck %s --check-prefix=FORCED
// RUN: tessera compile %s -o %t && tessera compile %t/physical.mlir -o %t.again
// RUN: cmp %t/insts_main_sequence.bin %t.again/insts_main_sequence.bin

// Ids go by column and row. The shim cannot hear its own broadcast.
// CHECK: aie.tile(0, 0) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 15>}
// CHECK: aie.trace @memory
// CHECK-NEXT: aie.trace.packet id = 2 type = mem
// CHECK: aie.trace @shim
// CHECK-NEXT: aie.trace.packet id = 1 type = shimtile
// CHECK-NEXT: aie.trace.start event = <"USER_EVENT_1">
// CHECK-NEXT: aie.trace.stop event = <"USER_EVENT_0">
// CHECK: aie.runtime_sequence{{.*}}%arg1: memref<4096xi8>)
// CHECK-SAME: trace_buffer = #aie.trace_buffer<arg_index = 1, offset = 0, size = 4096, dedicated = true>
// CHECK: aie.trace.start_config @shim
// CHECK: write32(%c[[#0x14000]]_i32, %c[[#0x7A00]]_i32) {column = 0 : i32, row = 2 : i32}
// CHECK: writebd {bd_id = 15 : i32, buffer_length = 1024 : i32, buffer_offset = 0 : i32, burst_length = 64
// CHECK: address_patch(%c0_i32 : i32) {addr = [[#0x1D1E4]] : ui32, arg_idx = 1 : i32}
// CHECK: maskwrite32(%c[[#0x1D208]]_i32, %c[[#0xF00]]_i32, %c[[#0xFF00]]_i32)
// CHECK: write32(%c[[#0x1D20C]]_i32, %c-2147483633_i32)
// CHECK: write32(%c[[#0x34000]]_i32, %c[[#0x7F00]]_i32)
// CHECK: write32(%c[[#0x3404C]]_i32, %c127_i32)
// CHECK: write32(%c[[#0x34008]]_i32, %c127_i32
// CHECK: aiex.npu.preempt
// CHECK: write32(%c[[#0x34048]]_i32, %c126_i32)
// CHECK: write32(%c[[#0x34008]]_i32{{.*}}, %c126_i32
// CHECK: aie.packet_flow(2)
// CHECK-NEXT: aie.packet_source<%tile_0_2, Trace : 1>
// CHECK-NEXT: aie.packet_dest<%shim_noc_tile_0_0, DMA : 1>
// CHECK-NEXT: {keep_pkt_header = true}
// CHECK: aie.packet_flow(1)
// CHECK-NOT: aie.packet_flow

// WIDE: arg_index = 1, offset = 0, size = 8192
// WIDE: writebd {bd_id = 9 : i32, {{.*}}burst_length = 128 : i32, column = 1
// WIDE: writebd {bd_id = 8 : i32
// WIDE: address_patch(%c4096_i32 : i32)
// WIDE: aie.packet_flow(8)
// WIDE: aie.packet_dest<%shim_noc_tile_1_0, DMA : 1>
// WIDE: aie.packet_flow(7)
// WIDE: aie.packet_dest<%shim_noc_tile_1_0, DMA : 0>

// FORCED-COUNT-2: aie.packet_dest<%shim_noc_tile_3_0, DMA : 0>
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.core(%core) { aie.end }
  aie.trace @memory(%core) {
    aie.trace.packet type = mem
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @shim(%shim) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    aie.trace.start_config @memory
    aie.trace.start_config @shim
    aiex.npu.preempt {level = 0 : ui8}
  }
}
