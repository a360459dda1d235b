// Descriptors that are rewritten in flight only when the core is slow.

// RUN: tessera check %s --sequence main:repeats 2>&1 | FileCheck %s --check-prefix=RUNNING
// RUNNING: warning: the design works only while {{.*}}: descriptor 1 is rewritten {{.*}} still runs on S2MM 0
// RUN: not tessera run %s --sequence main:repeats --schedule-seed 1 2>&1 | FileCheck %s --check-prefix=FAULT
// FAULT: error: descriptor 1 is rewritten

// RUN: tessera check %s --sequence main:spare_tokens 2>&1 | FileCheck %s --check-prefix=SECOND
// SECOND: warning: a second launch works only while

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %n = arith.constant 64 : index
    %rounds = arith.constant 0x7FFFFFFF : index
    scf.for %round = %zero to %rounds step %one {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
      scf.for %i = %zero to %n step %one {
        %v = memref.load %x[%i] : memref<64xi32>
        %w = arith.muli %v, %v : i32
        memref.store %w, %y[%i] : memref<64xi32>
      }
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence @repeats(%x: memref<1024xi32>, %y: memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][3, 1, 1, 64][64, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 192][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 192][1, 1, 1, 64][0, 0, 0, 1]) {id = 3 : i64, metadata = @in} : memref<1024xi32>
    // The first task may have runs of descriptor 1 left.
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 192][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_wait {symbol = @out}
  }
  // The second task's token is left over, and ends the next launch's wait too soon.
  aie.runtime_sequence @spare_tokens(%x: memref<1024xi32>, %y: memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][2, 1, 1, 64][64, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.maskpoll {address = 0x1D220 : ui32, column = 0 : i32, row = 0 : i32, value = 0 : ui32, mask = 0x80003 : ui32}
  }
}
