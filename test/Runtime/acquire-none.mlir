// Acquiring "at least 0" never waits, although the hardware's request for 0 means "exactly 0".
// RUN: tessera run %s --out 0=%t.bin && %show %t.bin | FileCheck %s
// RUN: aie-opt --aie-scf-to-control-flow %s | tessera run - --out 0=%t.bin && %show %t.bin | FileCheck %s
// CHECK: 2

aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<1xi32>>
  %stock = aie.lock(%tile) {init = 3 : i32}
  aie.core(%tile) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c3 = arith.constant 3 : i32
    %view = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<1xi32>>
    %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<1xi32>> -> memref<1xi32>
    scf.for %count = %c0 to %c3 step %c1 : i32 {
      aie.use_lock(%stock, AcquireGreaterEqual, %count)
      affine.store %count, %y[0] : memref<1xi32>
    }
    aie.use_lock(%stock, Acquire, %c0)
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<1xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 1][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<1xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
