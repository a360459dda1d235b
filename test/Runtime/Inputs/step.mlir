// Passes four words through the kernel `step`, on each launch.
aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  %bias = aie.buffer(%tile) {sym_name = "bias"} : memref<1xi32> = dense<100>
  func.func private @step(memref<4xi32>, memref<4xi32>, i16) attributes {link_with = "step.o"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %forever = arith.constant 9223372036854775807 : index
    %factor = arith.constant -2 : i16
    scf.for %i = %c0 to %forever step %c1 {
      %in = aie.objectfifo.acquire @in(Consume, 1) : !aie.objectfifosubview<memref<4xi32>>
      %x = aie.objectfifo.subview.access %in[0] : !aie.objectfifosubview<memref<4xi32>> -> memref<4xi32>
      %out = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<4xi32>>
      %y = aie.objectfifo.subview.access %out[0] : !aie.objectfifosubview<memref<4xi32>> -> memref<4xi32>
      func.call @step(%x, %y, %factor) : (memref<4xi32>, memref<4xi32>, i16) -> ()
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%x: memref<4xi32>, %y: memref<2x2xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2x2xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
