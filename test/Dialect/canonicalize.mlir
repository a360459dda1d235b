// RUN: aie-opt --canonicalize %s | FileCheck %s

aie.device(npu2) @other {}
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile)
  %a = aie.buffer(%tile) {sym_name = "a"} : memref<8xi32>
  %b = aie.buffer(%tile) {sym_name = "b"} : memref<8xi32>
  aie.shim_dma_allocation @feed(%shim, MM2S, 0)

  // Constants stay in the core, and an acquire of nothing goes.
  // CHECK-LABEL: aie.core
  // CHECK-NEXT: %c1_i32 = arith.constant 1
  // CHECK-NEXT: aie.use_lock(%lock_0_2, Release, %c1_i32)
  // CHECK-NEXT: aie.end
  aie.core(%tile) {
    aie.use_lock(%lock, AcquireGreaterEqual, 0)
    aie.use_lock(%lock, Release, 1)
    aie.end
  }

  // CHECK-LABEL: aie.mem
  // CHECK: aie.dma_bd(%a : memref<8xi32> len = 8)
  // CHECK: aie.dma_bd(%b : memref<8xi32>)
  // CHECK-NEXT: aie.next_bd ^bb1
  // CHECK-NOT: aie.dma_bd
  aie.mem(%tile) {
    %eight = arith.constant 8 : i32
    aie.dma_start(S2MM, 0, ^first, ^done)
  ^first:
    aie.dma_bd(%a : memref<8xi32> len = %eight)
    aie.next_bd ^second
  ^second:
    aie.dma_bd(%b : memref<8xi32>)
    aie.next_bd ^third
  ^third:
    aie.dma_bd(%a : memref<8xi32> len = 8)
    aie.next_bd ^fourth
  ^fourth:
    aie.dma_bd(%b : memref<8xi32>)
    aie.next_bd ^first
  ^done:
    aie.end
  }

  // CHECK-LABEL: aie.runtime_sequence
  // CHECK-NEXT: aiex.npu.load_pdi {device_ref = @other}
  // CHECK-NEXT: (%arg0[1, 0, 0, 44][2, 1, 1, 64][128, 0, 0, 1]) {id = 3 : i64, issue_token = true, metadata = @feed}
  // CHECK-NEXT: (%arg0[0, 0, 0, 0][1, 1, 4, 8][0, 0, 16, 1])
  aie.runtime_sequence(%x: memref<512xi32>) {
    aiex.npu.load_pdi {device_ref = @other}
    aiex.npu.load_pdi {device_ref = @other}
    aiex.npu.dma_memcpy_nd(%x[1, 1, 1, 4][2, 2, 4, 8][128, 32, 8, 1]) {id = 3 : i64, issue_token = true, metadata = @feed} : memref<512xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 4, 8][0, 0, 16, 1]) {id = 4 : i64, metadata = @feed} : memref<512xi32>
  }
}
