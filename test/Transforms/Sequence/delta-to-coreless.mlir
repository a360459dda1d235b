// A delta brings in a design with no core, whose objects are smaller than those before it. Whole
// objects of the second are no leftover, though they fill only a part of one of the first.
// RUN: tessera check %s --reconfigure=delta --alloc-scheme=basic-sequential --sequence=main:go 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning --implicit-check-not=remark
// CHECK: main:go runs to its end

aie.device(npu2_1col) @large {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<60xi32>>
  aie.objectfifo @out(%mem, {%shim}, 1 : i32) : !aie.objectfifo<memref<60xi32>>
  aie.objectfifo.link [@in] -> [@out] ([] [])
  aie.core(%tile) {
    aie.end
  }
  aie.runtime_sequence @go(%x: memref<60xi32>, %y: memref<60xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 60][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<60xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 60][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<60xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
aie.device(npu2_1col) @small {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%mem, {%shim}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@out] ([] [])
  aie.runtime_sequence @go(%x: memref<60xi32>, %y: memref<60xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<60xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<60xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
aie.device(npu2_1col) @main {
  aie.runtime_sequence @go(%x: memref<60xi32>, %y: memref<60xi32>) {
    aiex.configure @large {
      aiex.run @go(%x, %y) : (memref<60xi32>, memref<60xi32>)
    }
    aiex.configure @small {
      aiex.run @go(%x, %y) : (memref<60xi32>, memref<60xi32>)
    }
  }
}
