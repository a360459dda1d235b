// c = a + b, on one core, 64 elements at a time.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)

  // Each fifo holds two objects, so that the DMA moves one while the core works on the other.
  aie.objectfifo @a(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @c(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %length = arith.constant 64 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %round = %zero to %forever step %one {
      %a = aie.objectfifo.acquire @a(Consume, 1) : memref<64xi32>
      %b = aie.objectfifo.acquire @b(Consume, 1) : memref<64xi32>
      %c = aie.objectfifo.acquire @c(Produce, 1) : memref<64xi32>
      scf.for %i = %zero to %length step %one {
        %x = memref.load %a[%i] : memref<64xi32>
        %y = memref.load %b[%i] : memref<64xi32>
        %sum = arith.addi %x, %y : i32
        memref.store %sum, %c[%i] : memref<64xi32>
      }
      aie.objectfifo.release @a(Consume, 1)
      aie.objectfifo.release @b(Consume, 1)
      aie.objectfifo.release @c(Produce, 1)
    }
    aie.end
  }

  // What happens on each launch: two transfers in, one out, and a wait for the last.
  aie.runtime_sequence(%a: memref<1024xi32>, %b: memref<1024xi32>, %c: memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @a} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @b} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 2 : i64, metadata = @c} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @c}
  }
}
