// RUN: aie-opt --aie-decompose-large-dma-bd %s | FileCheck %s

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)

  // CHECK-LABEL: @factored
  // CHECK-NEXT: [0, 0, 0, 7][1, 3, 2, 750][0, 2000, 750, 1]) {id = 0
  aie.runtime_sequence @factored(%x: memref<9000xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 7][1, 1, 3, 1500][0, 0, 2000, 1]) {id = 0 : i64, metadata = @out} : memref<9000xi32>
  }

  // Only the last piece issues a token, and id 1 is someone else's.
  // CHECK-LABEL: @cut
  // CHECK-NEXT: [0, 0, 0, 0][1, 1, 1, 1023][0, 0, 0, 2]) {id = 0 : i64, metadata = @out, tessera.continued, tessera.piece}
  // CHECK-NEXT: [0, 0, 0, 1023][1, 1, 1, 10][0, 0, 0, 2]) {id = 2 : i64, issue_token = true, metadata = @out, tessera.piece}
  aie.runtime_sequence @cut(%x: memref<9000xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 1033][0, 0, 0, 2]) {id = 0 : i64, issue_token = true, metadata = @out} : memref<9000xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<9000xi32>
  }

  // The outermost dimension moves into the iteration, and the repeat count follows.
  // CHECK-LABEL: @regrouped
  // CHECK: len = 3072 sizes = [3, 2, 2, 768] strides = [4000, 1600, 768, 1]
  // CHECK: repeat_count = 5
  aie.runtime_sequence @regrouped(%x: memref<16000xi32>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<16000xi32> len = 9216 sizes = [3, 2, 1536] strides = [4000, 1600, 1])
      aie.end
    } {repeat_count = 1 : i32}
  }

  // CHECK-LABEL: @chained
  // CHECK: offset = 1 len = 1023 sizes = [2, 1, 1, 1023] strides = [3000, 0, 0, 2]
  // CHECK-NEXT: aie.next_bd
  // CHECK: offset = 2047 len = 10 sizes = [2, 1, 1, 10] strides = [3000, 0, 0, 2]
  // CHECK-NEXT: aie.end
  // CHECK-NEXT: repeat_count = 1
  aie.runtime_sequence @chained(%x: memref<9000xi32>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<9000xi32> offset = 1 len = 1033 sizes = [2, 1, 1, 1033] strides = [3000, 0, 0, 2])
      aie.end
    } {repeat_count = 1 : i32}
  }

  // CHECK-LABEL: @five_dimensions
  // CHECK: offset = 0 len = 32 sizes = [3, 2, 4, 4]
  aie.runtime_sequence @five_dimensions(%x: memref<9000xi32>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<9000xi32> len = 16 sizes = [3, 2, 1, 4, 4] strides = [1000, 100, 0, 8, 1])
      aie.end
    } {repeat_count = 5 : i32}
  }
}
