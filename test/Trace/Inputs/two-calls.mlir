// Squares twice. The test appends square.mlir as the devices @first and @second.
aie.device(npu1) @main {
  aie.runtime_sequence(%x: memref<1024xi32>, %y: memref<1024xi32>) {
    aiex.configure @first {
      aiex.run @sequence(%x, %y) : (memref<1024xi32>, memref<1024xi32>)
    }
    aiex.configure @second {
      aiex.run @sequence(%y, %x) : (memref<1024xi32>, memref<1024xi32>)
    }
  }
}
