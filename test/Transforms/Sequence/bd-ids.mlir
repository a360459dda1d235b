// Without waits for queue room, ids are reused as in MLIR-AIE. live-ids.test has the default.
// RUN: aie-opt --split-input-file --aie-materialize-bd-chains --aie-substitute-shim-dma-allocations \
// RUN:   --aie-assign-runtime-sequence-bd-ids=enforce-queue-depth=false %s \
// RUN:   | FileCheck %s --implicit-check-not=dma_free_task

// Ids return at an await or a free, and those that other transfers name are avoided.
// CHECK-LABEL: @reuse
// CHECK: dma_configure_task(%{{.*}}, MM2S, 1, <pkt_type = 0, pkt_id = 3>)
// CHECK: bd_id = 1
// CHECK: bd_id = 2
// CHECK: dma_start_task
// CHECK: bd_id = 3
// CHECK: bd_id = 1
aie.device(npu2) @reuse {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 1, <pkt_type = 0, pkt_id = 3>)
  aie.bd_chain @halves(%x: memref<8xi32>) {
    aie.dma_bd(%x : memref<8xi32> offset = 0 len = 4)
    aie.next_bd ^second
  ^second:
    aie.dma_bd(%x : memref<8xi32> offset = 4 len = 4)
    aie.end
  }
  aie.runtime_sequence(%x: memref<8xi32>) {
    %a = aiex.dma_start_bd_chain_for @halves(%x) : (memref<8xi32>) for @in
    %b = aiex.dma_configure_task_for @in { aie.dma_bd(%x : memref<8xi32>) aie.end }
    aiex.npu.dma_wait {symbol = @in}
    aiex.dma_free_task(%a)
    %c = aiex.dma_configure_task_for @in { aie.dma_bd(%x : memref<8xi32>) aie.end }
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
  }
}

// -----

// A task that is started again keeps its descriptor, and an odd mem tile channel uses the upper half.
// CHECK-LABEL: @restart
// CHECK: bd_id = 24
// CHECK: bd_id = 25
aie.device(npu2) @restart {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<8xi32>
  aie.runtime_sequence() {
    %a = aiex.dma_configure_task(%mem, MM2S, 1) { aie.dma_bd(%data : memref<8xi32>) aie.end } {issue_token = true}
    aiex.dma_start_task(%a)
    aiex.dma_await_task(%a)
    %b = aiex.dma_configure_task(%mem, S2MM, 1) { aie.dma_bd(%data : memref<8xi32>) aie.end }
    aiex.dma_start_task(%a)
  }
}

// -----

// A chosen id leaves room for one that is given later. An await without a token still frees.
// CHECK-LABEL: @given
// CHECK: bd_id = 1
// CHECK: bd_id = 0
// CHECK: bd_id = 1
aie.device(npu2) @given {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<8xi32>) {
    %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    %b = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) {bd_id = 0 : i32} aie.end }
    aiex.dma_await_task(%a)
    %c = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
  }
}

// -----

// A task that is freed with no wait since its start keeps its id from others, until there is a wait.
// CHECK-LABEL: @early_free
// CHECK: bd_id = 0
// CHECK: bd_id = 1
// CHECK: bd_id = 0
aie.device(npu2) @early_free {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<8xi32>) {
    %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    aiex.dma_start_task(%a)
    aiex.dma_free_task(%a)
    %b = aiex.dma_configure_task(%shim, S2MM, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end } {issue_token = true}
    aiex.dma_start_task(%b)
    aiex.dma_await_task(%b)
    %c = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
  }
}

// -----

// The await of %b takes the token of %a, so %b may still run. The second await shows its end.
// CHECK-LABEL: @earlier_token
// CHECK: bd_id = 0
// CHECK: bd_id = 1
// CHECK: bd_id = 2
// CHECK: bd_id = 0
// CHECK: bd_id = 1
aie.device(npu2) @earlier_token {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<8xi32>) {
    %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end } {issue_token = true}
    %b = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end } {issue_token = true}
    aiex.dma_start_task(%a)
    aiex.dma_start_task(%b)
    aiex.dma_await_task(%b)
    %c = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    aiex.dma_await_task(%a)
    %d = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    %e = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
  }
}

// -----

// After a free that no wait came before, one output's token does not show that the input has ended.
// CHECK-LABEL: @pipelined
// CHECK: bd_id = 2
// CHECK: bd_id = 0
// CHECK: bd_id = 3
aie.device(npu2) @pipelined {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<8xi32>) {
    %first = aiex.dma_configure_task(%shim, S2MM, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end } {issue_token = true}
    %second = aiex.dma_configure_task(%shim, S2MM, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end } {issue_token = true}
    %input = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    aiex.dma_start_task(%first)
    aiex.dma_start_task(%second)
    aiex.dma_start_task(%input)
    aiex.dma_free_task(%input)
    aiex.dma_await_task(%first)
    %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
    %b = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<8xi32>) aie.end }
  }
}

// -----

// Every id is pinned later on, so the first task takes the one that is wanted last.
// CHECK-LABEL: @all_pinned_later
// CHECK: aie.dma_bd({{.*}}len = 8){{.*}}bd_id = 15 : i32
aie.device(npu2) @all_pinned_later {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 1)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %first = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32> len = 8) aie.end } {issue_token = true}
    aiex.dma_start_task(%first)
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.dma_await_task(%first)
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 2 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 3 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 4 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 5 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 6 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 7 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 8 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 9 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 10 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 11 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 12 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 13 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 14 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 15 : i64, metadata = @in} : memref<64xi32>
  }
}
