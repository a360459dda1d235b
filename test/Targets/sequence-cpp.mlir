// Generated C++ programs the device as the static path does for the same numbers.
// RUN: rm -rf %t && mkdir %t
// RUN: tessera compile %s -o %t 2>&1 | FileCheck %s --check-prefix=SAYS
// RUN: clang++ -std=c++17 -Wall -Wextra -Werror -I %t %S/Inputs/generate.cpp -o %t/generate
// RUN: python3 %S/Inputs/compare_streams.py %s %t 3 5 8  1 4 64  20 1 2  0 2 4  2 3 64

// A value that a field cannot hold gives no stream, here or in the evaluator.
// RUN: not %t/generate 1 1024 4
// RUN: not %t/generate 1 2 3
// RUN: not tessera compile %s -o %t --scalar 2=1 --scalar 3=1024 --scalar 4=4 2>&1 | FileCheck %s --check-prefix=GUARD

// RUN: aie-opt --aie-lower-dynamic-bd-pool --aie-dma-tasks-to-npu --aie-dma-to-npu %s > %t/lowered.mlir
// RUN: aie-opt --convert-aiex-to-emitc %t/lowered.mlir | FileCheck %s --check-prefix=EMITC
// RUN: aie-translate --aie-npu-to-cpp %t/lowered.mlir | FileCheck %s --check-prefix=CPP
// RUN: not aie-translate --aie-npu-to-binary %t/lowered.mlir 2>&1 | FileCheck %s --check-prefix=BINARY

// SAYS: remark: this sequence depends on its scalar arguments, so insts_main_rows.h holds
// GUARD: error: with argument 2 = 1, {{.*}}the size of dimension 1 must be at most 1023
// EMITC: emitc.func @generate_txn_main_rows(%{{.*}}: i64, %{{.*}}: i64, %{{.*}}: i64)
// CPP: inline std::optional<std::vector<uint32_t>> generate_txn_main_rows(int64_t v1, int64_t v2, int64_t v3)
// BINARY: is dynamic: its instructions depend on scalar argument 2

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence @rows(%in: memref<65536xi16>, %out: memref<65536xi16>, %tiles: i64, %rows: i64, %cols: i64) {
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    %c64 = arith.constant 64 : i64
    %area = arith.muli %rows, %cols : i64
    %len = arith.trunci %area : i64 to i32
    %first = aiex.dma_configure_task(%shim, S2MM, 0) {
      aie.dma_bd(%out : memref<65536xi16> len = %len)
      aie.next_bd ^rest
    ^rest:
      aie.dma_bd(%out : memref<65536xi16> len = %len sizes = [%rows, 1, %rows, %cols] strides = [128, 0, 64, 1])
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%first)
    %last = scf.for %tile = %c0 to %tiles step %c1 iter_args(%previous = %first) -> index : i64 {
      %start = arith.muli %tile, %c64 : i64
      %offset = arith.trunci %start : i64 to i32
      %task = aiex.dma_configure_task(%shim, S2MM, 0) {
        aie.dma_bd(%in : memref<65536xi16> offset = %offset len = %len sizes = [%rows, %cols] strides = [64, 1])
        aie.next_bd ^rest
      ^rest:
        aie.dma_bd(%in : memref<65536xi16> len = 2)
        aie.end
      } {issue_token = true}
      aiex.dma_start_task(%task)
      aiex.dma_await_task(%previous)
      aiex.dma_free_task(%previous)
      scf.yield %task : index
    }
    %isTall = arith.cmpi sgt, %rows, %c1 : i64
    scf.if %isTall {
      aiex.dma_start_task(%last)
    }
    aiex.dma_await_task(%last)
  }
}
