// Sums each 3 x 3 neighbourhood of an 18 x 34 image, on two cores. The first sums along a row. The
// second slides a window of three rows down the image, reading them from its neighbour's memory.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(0, 3)

  aie.objectfifo @image(%shim, {%first}, 2 : i32) : !aie.objectfifo<memref<34xi32>>
  aie.objectfifo @partial(%first, {%second}, 4 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo @blurred(%second, {%shim}, 2 : i32) : !aie.objectfifo<memref<32xi32>>

  func.func private @sum_across(memref<34xi32>, memref<32xi32>) attributes {link_with = "blur.o"}
  func.func private @sum_down(memref<32xi32>, memref<32xi32>, memref<32xi32>, memref<32xi32>) attributes {link_with = "blur.o"}

  aie.core(%first) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %row = %zero to %forever step %one {
      %in = aie.objectfifo.acquire @image(Consume, 1) : memref<34xi32>
      %out = aie.objectfifo.acquire @partial(Produce, 1) : memref<32xi32>
      func.call @sum_across(%in, %out) : (memref<34xi32>, memref<32xi32>) -> ()
      aie.objectfifo.release @image(Consume, 1)
      aie.objectfifo.release @partial(Produce, 1)
    }
    aie.end
  }

  aie.core(%second) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %rows = arith.constant 16 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %frame = %zero to %forever step %one {
      scf.for %row = %zero to %rows step %one {
        // An acquire counts what is already held, so after the first this waits for one new row.
        %above, %middle, %below = aie.objectfifo.acquire @partial(Consume, 3) : memref<32xi32>, memref<32xi32>, memref<32xi32>
        %out = aie.objectfifo.acquire @blurred(Produce, 1) : memref<32xi32>
        func.call @sum_down(%above, %middle, %below, %out) : (memref<32xi32>, memref<32xi32>, memref<32xi32>, memref<32xi32>) -> ()
        aie.objectfifo.release @partial(Consume, 1)
        aie.objectfifo.release @blurred(Produce, 1)
      }
      // The frame's last two rows.
      aie.objectfifo.release @partial(Consume, 2)
    }
    aie.end
  }

  aie.runtime_sequence(%in: memref<612xi32>, %out: memref<512xi32>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, 612][0, 0, 0, 1]) {id = 0 : i64, metadata = @image} : memref<612xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @blurred} : memref<512xi32>
    aiex.npu.dma_wait {symbol = @blurred}
  }
}
