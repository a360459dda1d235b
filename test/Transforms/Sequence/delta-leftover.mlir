// Words that a run leaves in a stream would reach the next design, so that one is loaded in full.
// RUN: sed s/SENT/8/ %s | tessera compile - -o %t --reconfigure=delta 2>&1 | FileCheck %s --check-prefix=EXACT --allow-empty
// RUN: sed s/SENT/20/ %s | tessera compile - -o %t --reconfigure=delta 2>&1 | FileCheck %s --check-prefix=SURPLUS

// EXACT-NOT: configured in full
// SURPLUS: remark: @copy is configured in full: words may still be on their way to tile (0, 0)

aie.device(npu2) @main {
  aie.runtime_sequence(%x: memref<32xi32>) {
    aiex.configure @copy { aiex.run @once(%x) : (memref<32xi32>) }
    aiex.configure @copy { aiex.run @once(%x) : (memref<32xi32>) }
  }
}
aie.device(npu2) @copy {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo.link [@in] -> [@out]([] [])
  aie.runtime_sequence @once(%x: memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, SENT][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<32xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 24][1, 1, 1, 8][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
