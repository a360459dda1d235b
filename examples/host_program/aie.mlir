// c = max(a + b, 0), in tiles of 256. The Makefile puts in the device that NPU2 selects.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)

  aie.objectfifo @a(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @b(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @c(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>

  func.func private @add_relu(memref<256xi32>, memref<256xi32>, memref<256xi32>)
      attributes {link_with = "add_relu.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %round = %zero to %forever step %one {
      %a = aie.objectfifo.acquire @a(Consume, 1) : memref<256xi32>
      %b = aie.objectfifo.acquire @b(Consume, 1) : memref<256xi32>
      %c = aie.objectfifo.acquire @c(Produce, 1) : memref<256xi32>
      func.call @add_relu(%a, %b, %c) : (memref<256xi32>, memref<256xi32>, memref<256xi32>) -> ()
      aie.objectfifo.release @a(Consume, 1)
      aie.objectfifo.release @b(Consume, 1)
      aie.objectfifo.release @c(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%a: memref<4096xi32>, %b: memref<4096xi32>, %c: memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @a} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @b} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 2 : i64, metadata = @c} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @c}
  }
}
