// The softmax of each of 16 rows of 256 bfloat16.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)

  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xbf16>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xbf16>>

  func.func private @softmax(memref<256xbf16>, memref<256xbf16>, i32) attributes {link_with = "softmax.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    %length = arith.constant 256 : i32
    scf.for %row = %zero to %forever step %one {
      %in = aie.objectfifo.acquire @in(Consume, 1) : memref<256xbf16>
      %out = aie.objectfifo.acquire @out(Produce, 1) : memref<256xbf16>
      func.call @softmax(%in, %out, %length) : (memref<256xbf16>, memref<256xbf16>, i32) -> ()
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%in: memref<4096xbf16>, %out: memref<4096xbf16>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4096xbf16>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xbf16>
    aiex.npu.dma_wait {symbol = @out}
  }
}
