// RUN: aie-opt --aie-unroll-runtime-sequence-loops --aie-dma-to-npu %s | not grep maskpoll
// RUN: aie-opt --aie-unroll-runtime-sequence-loops --aie-dma-to-npu=enforce-queue-depth=true %s \
// RUN:   | FileCheck %s --implicit-check-not=maskpoll

// The fifth push waits for room. The sync then shows that the queue is empty again.
// CHECK-DAG: %[[STATUS:.*]] = arith.constant 119336 : i32
// CHECK-DAG: %[[FULL:.*]] = arith.constant 4194304 : i32
// CHECK-COUNT-4: aiex.npu.write32
// CHECK-NEXT: maskpoll(%[[STATUS]], %{{.*}}, %[[FULL]])
// CHECK-NEXT: aiex.npu.write32
// CHECK: aiex.npu.sync
// CHECK-NEXT: aiex.npu.write32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence() {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %four = arith.constant 4 : i32
    scf.for %id = %zero to %four step %one : i32 {
      aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %id repeat %zero {issue_token = false} : i32, i32
    }
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %four repeat %zero {issue_token = true} : i32, i32
    aiex.npu.dma_wait {symbol = @in}
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
  }
}
