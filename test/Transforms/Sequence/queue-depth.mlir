// DEFINE: %{lower} = aie-opt --split-input-file --aie-unroll-runtime-sequence-loops %s
// RUN: %{lower} --aie-dma-to-npu | FileCheck %s --implicit-check-not=maskpoll
// RUN: %{lower} --aie-dma-to-npu --aie-dma-to-npu | FileCheck %s --implicit-check-not=maskpoll
// RUN: %{lower} --aie-dma-to-npu=enforce-queue-depth=false 2> %t | not grep maskpoll
// RUN: FileCheck %s --check-prefix=OFF --implicit-check-not=warning < %t

// OFF-COUNT-4: warning: the queue of MM2S 0 of tile (0, 0) may be full here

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

// -----

// A write to the queue register is a push too.
// CHECK-LABEL: @written
// CHECK-COUNT-4: aiex.npu.write32
// CHECK-NEXT: maskpoll
aie.device(npu2) @written {
  aie.runtime_sequence(%n: i32, %c: i1) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %five = arith.constant 5 : i32
    %queue = arith.constant 0x1D214 : i32
    scf.for %i = %zero to %five step %one : i32 {
      aiex.npu.write32(%queue, %i) : i32, i32
    }
  }
}

// -----

// However often this loop runs, at most two tasks are outstanding.
// CHECK-LABEL: @awaited
aie.device(npu2) @awaited {
  aie.runtime_sequence(%n: i32, %c: i1) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = true} : i32, i32
    scf.for %i = %zero to %n step %one : i32 {
      aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = true} : i32, i32
      aiex.npu.sync(%zero, %zero, %one, %zero, %one, %one) : i32, i32, i32, i32, i32, i32
    }
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
  }
}

// -----

// This one may fill the queue, for itself and for what follows.
// CHECK-LABEL: @unawaited
// CHECK: scf.for
// CHECK-NEXT: maskpoll
// CHECK: }
// CHECK-NEXT: maskpoll
aie.device(npu2) @unawaited {
  aie.runtime_sequence(%n: i32, %c: i1) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    scf.for %i = %zero to %n step %one : i32 {
      aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
    }
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
  }
}

// -----

// A sync on one path only shows nothing.
// CHECK-LABEL: @branch
// CHECK: aiex.npu.sync
// CHECK-NEXT: }
// CHECK-NEXT: maskpoll
aie.device(npu2) @branch {
  aie.runtime_sequence(%n: i32, %c: i1) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = true} : i32, i32
    scf.if %c {
      aiex.npu.sync(%zero, %zero, %one, %zero, %one, %one) : i32, i32, i32, i32, i32, i32
    }
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %zero {issue_token = false} : i32, i32
  }
}
