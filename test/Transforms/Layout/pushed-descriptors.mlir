// RUN: aie-opt --aie-assign-bd-ids %s | FileCheck %s

// A static program avoids the whole chain that a write to the queue of MM2S 0 starts.
// CHECK-LABEL: @chain
// CHECK: aie.dma_bd({{.*}}{bd_id = 2 :
aie.device(npu2) @chain {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<4xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(S2MM, 0, ^take, ^end)
  ^take:
    aie.dma_bd(%data : memref<4xi32>)
    aie.next_bd ^take
  ^end:
    aie.end
  }
  aie.runtime_sequence() {
    aiex.npu.writebd {column = 0 : i32, row = 1 : i32, bd_id = 0 : i32, buffer_length = 4 : i32, valid_bd = 1 : i32, use_next_bd = 1 : i32, next_bd = 1 : i32, buffer_offset = 0 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32, packet_type = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32, iteration_stride = 0 : i32, lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32, lock_acq_id = 0 : i32}
    aiex.npu.writebd {column = 0 : i32, row = 1 : i32, bd_id = 1 : i32, buffer_length = 4 : i32, valid_bd = 1 : i32, use_next_bd = 0 : i32, next_bd = 0 : i32, buffer_offset = 0 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32, packet_type = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32, iteration_stride = 0 : i32, lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32, lock_acq_id = 0 : i32}
    aiex.npu.write32 {address = 0xa0634 : ui32, column = 0 : i32, row = 1 : i32, value = 0 : ui32}
  }
}

// A descriptor that the sequence starts without writing it can only be the static one.
// CHECK-LABEL: @unwritten
// CHECK: aie.dma_bd({{.*}}{bd_id = 0 :
aie.device(npu2) @unwritten {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<4xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(S2MM, 0, ^take, ^end)
  ^take:
    aie.dma_bd(%data : memref<4xi32>)
    aie.next_bd ^take
  ^end:
    aie.end
  }
  aie.runtime_sequence() {
    aiex.npu.push_queue(0, 1, MM2S : 0) {bd_id = 0 : i32, issue_token = false, repeat_count = 0 : i32}
  }
}
