// RUN: tessera upgrade %s | FileCheck %s

aie.device(npu) {
  %tile = aie.tile(1, 2)
  %params = aie.buffer(%tile) {sym_name = "params"} : memref<4xi32>
  aie.shim_dma_allocation @drain(S2MM, 1, 1)
  %two = arith.constant 2 : i64

  // CHECK-LABEL: aie.runtime_sequence @first(%arg0: memref<4x16xi32>)
  func.func @first(%x: memref<4x16xi32>) {
    // Three strides: the offsets index the memref, so the start is 2 * 16 + 4.
    // CHECK: aiex.npu.dma_memcpy_nd(%arg0[0, 0, 0, 36][1, 1, 2, 4][0, 0, 8, 1]) {id = 0 : i64, metadata = @drain}
    aiex.ipu.dma_memcpy_nd(0, 0, %x[0, 0, %two, 4][1, 1, 2, 4][0, 0, 8]) {id = 0 : i64, metadata = @drain} : memref<4x16xi32>
    // CHECK: aiex.npu.rtp_write(@params, 3, %c-7_i32) : i32
    aiex.ipu.rtp_write(1, 2, 3, -7) {buffer_sym_name = "params"}
    // CHECK: aiex.npu.writebd {bd_id = 2 : i32, buffer_length = 16 : i32, buffer_offset = 64 : i32, column = 1 : i32,
    // CHECK-SAME: d2_size = 0 : i32
    // CHECK-SAME: row = 0 : i32
    // 1 << 25 | 0x1D004 + 2 * 0x20
    // CHECK: aiex.npu.address_patch(%c64_i32 : i32) {addr = 33673284 : ui32, arg_idx = 3 : i32}
    aiex.npu.writebd_shimtile {column = 1 : i32, column_num = 1 : i32, ddr_id = 3 : i32, bd_id = 2 : i32,
        buffer_length = 16 : i32, buffer_offset = 64 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32,
        packet_id = 0 : i32, packet_type = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d1_size = 0 : i32,
        d1_stride = 0 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32,
        iteration_stride = 0 : i32, next_bd = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32,
        lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32,
        lock_acq_id = 0 : i32}
    // CHECK: aiex.npu.push_queue(1, 0, S2MM : 1) bd_id %c2_i32 repeat %c5_i32 {issue_token = true} : i32, i32
    // CHECK-NEXT: }
    aiex.npu.shimtile_push_queue {metadata = @drain, bd_id = 2 : i32, repeat_count = 5 : i32, issue_token = true}
    return
  }

  // CHECK-LABEL: aie.runtime_sequence(
  aiex.runtime_sequence(%x: memref<64xi32>) {
    // CHECK: aie.trace.host_config {arg_idx = 4 : i32, buffer_size = 8192 : i32}
    aie.trace.host_config buffer_size = 8192
    // CHECK: aiex.npu.maskwrite32(%c16_i32, %c1_i32, %c-1_i32) {column = 1 : i32, row = 2 : i32}
    aiex.npu.maskwrite32 {column = 1 : i32, row = 2 : i32, address = 16 : ui32, value = 1 : ui32, mask = 0xFFFFFFFF : ui32}
    // CHECK: aiex.npu.sync(%c3_i32, %c0_i32, %c1_i32, %c0_i32, %c1_i32, %c1_i32)
    aiex.npu.sync {column = 3 : i32, row = 0 : i32, direction = 1 : i32, channel = 0 : i32, column_num = 1 : i32, row_num = 1 : i32}
    // CHECK: aiex.npu.address_patch(%c16_i32 : i32) {addr = 4 : ui32, arg_idx = 0 : i32}
    aiex.npu.address_patch {addr = 4 : ui32, arg_idx = 0 : i32, arg_plus = 16 : i32}
  }

  // CHECK-LABEL: aie.runtime_sequence @reuse(
  aie.runtime_sequence @reuse(%x: memref<64xi32>) {
    // CHECK: aie.trace.host_config {buffer_size = 64 : i32, egress_shim_col = 1 : i32, reuse_output_buffer = true}
    aie.trace.host_config buffer_size = 64 egress_shim_col = 1 arg_idx = -1
  }
}
