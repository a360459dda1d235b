// RUN: aie-opt --aie-dma-tasks-to-npu %s | FileCheck %s

// The buffer and one lock lie in the mem tile to the west, whose window starts at 0.
// CHECK-DAG: %[[ADDRESS:.*]] = arith.constant 1028 : i32
// CHECK-DAG: %[[OWN:.*]] = arith.constant 131072 : i32
// CHECK: aiex.npu.writebd {bd_id = 2 : i32, buffer_length = 12 : i32, buffer_offset = 16 : i32
// CHECK-SAME: d0_size = 2 : i32, d0_stride = 0 : i32, d0_zero_after = 1 : i32, d0_zero_before = 0
// CHECK-SAME: d1_size = 4 : i32, d1_stride = 3
// CHECK-SAME: lock_acq_enable = 1 : i32, lock_acq_id = 5 : i32, lock_acq_val = -2 : i32, lock_rel_id = 70 : i32, lock_rel_val = 2 : i32
// CHECK-SAME: next_bd = 3 : i32
// CHECK-SAME: use_next_bd = 1
// CHECK-NEXT: maskwrite32(%{{.*}}, %[[ADDRESS]], %{{.*}})
// CHECK-NEXT: aiex.npu.writebd {bd_id = 3
// CHECK-SAME: iteration_current = 1 : i32, iteration_size = 3 : i32, iteration_stride = 7
// CHECK-NEXT: maskwrite32(%{{.*}}, %[[OWN]], %{{.*}})
// CHECK-NEXT: push_queue(1, 1, MM2S : 0) bd_id %c2_i32{{.*}} repeat %c6_i32{{.*}} {issue_token = true}
// CHECK-NEXT: push_queue(1, 1, MM2S : 0) bd_id %c2_i32{{.*}} repeat %c0_i32{{.*}} {issue_token = false}
// CHECK-NEXT: aiex.npu.sync
aie.device(npu1) {
  %west = aie.tile(0, 1)
  %mem = aie.tile(1, 1)
  %far = aie.buffer(%west) {address = 4096 : i32} : memref<128xi16>
  %near = aie.buffer(%mem) {address = 0 : i32} : memref<128xi16>
  %full = aie.lock(%west, 5)
  %free = aie.lock(%mem, 6)
  aie.runtime_sequence() {
    %task = aiex.dma_configure_task(%mem, MM2S, 0) {
      %two = arith.constant 2 : i32
      aie.use_lock(%full, AcquireGreaterEqual, %two)
      aie.dma_bd(%far : memref<128xi16> offset = 8 len = 24 sizes = [4, 4] strides = [8, 1]
          pad [<const_pad_before = 0, const_pad_after = 0>, <const_pad_before = 0, const_pad_after = 2>]) {bd_id = 2 : i32}
      aie.use_lock(%free, Release, %two)
      aie.next_bd ^second
    ^second:
      aie.dma_bd(%near : memref<128xi16> len = 16) {bd_id = 3 : i32, iteration = #aie.bd_iteration<size = 4, stride = 16, current = 1>}
      aie.end
    } {issue_token = true, repeat_count = 6 : i32}
    aiex.dma_start_task(%task)
    aiex.dma_start_task(%task) {no_token, repeat_count = 0 : i32}
    aiex.dma_await_task(%task)
  }
}
