// Sharpens an image of 34 rows of 128 bytes. Each row of the result comes from three of the input,
// so it has 32.
aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)

  aie.objectfifo @in(%shim, {%tile}, 4 : i32) : !aie.objectfifo<memref<128xui8>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<128xui8>>

  func.func private @set_modes() attributes {link_with = "sharpen.o"}
  func.func private @sharpen(memref<128xui8>, memref<128xui8>, memref<128xui8>, memref<128xui8>) attributes {link_with = "sharpen.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %rows = arith.constant 32 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    // The core keeps its modes from one kernel to the next.
    func.call @set_modes() : () -> ()
    scf.for %image = %zero to %forever step %one {
      scf.for %y = %zero to %rows step %one {
        %above, %row, %below = aie.objectfifo.acquire @in(Consume, 3) : memref<128xui8>, memref<128xui8>, memref<128xui8>
        %out = aie.objectfifo.acquire @out(Produce, 1) : memref<128xui8>
        func.call @sharpen(%above, %row, %below, %out) : (memref<128xui8>, memref<128xui8>, memref<128xui8>, memref<128xui8>) -> ()
        aie.objectfifo.release @in(Consume, 1)
        aie.objectfifo.release @out(Produce, 1)
      }
      aie.objectfifo.release @in(Consume, 2)
    }
    aie.end
  }

  aie.runtime_sequence(%in: memref<4352xui8>, %out: memref<4096xui8>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, 4352][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4352xui8>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xui8>
    aiex.npu.dma_wait {symbol = @out}
  }
}
