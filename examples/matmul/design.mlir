// C = A x B for 64 x 64 matrices, on four cores, in blocks of 16 x 16.
//
// Core k computes rows 16k to 16k + 15 of C. One mem tile deals each column of four A blocks out to
// the cores and joins their four C blocks. The other broadcasts each B block to all of them.
aie.device(npu2_2col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %memB = aie.tile(1, 1)
  %tile0 = aie.tile(0, 2)
  %tile1 = aie.tile(0, 3)
  %tile2 = aie.tile(0, 4)
  %tile3 = aie.tile(0, 5)

  aie.objectfifo @a(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<64x16xi32>>
  aie.objectfifo @a0(%mem, {%tile0}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @a1(%mem, {%tile1}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @a2(%mem, {%tile2}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @a3(%mem, {%tile3}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo.link [@a] -> [@a0, @a1, @a2, @a3]([] [0, 256, 512, 768])

  // On the way through, each B block is transposed, so that the kernel reads both operands by rows.
  aie.objectfifo @b(%shim, {%memB}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @bt(%memB dimensionsToStream [<size = 16, stride = 1>, <size = 16, stride = 16>],
                     {%tile0, %tile1, %tile2, %tile3}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo.link [@b] -> [@bt]([] [])

  aie.objectfifo @c0(%tile0, {%mem}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @c1(%tile1, {%mem}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @c2(%tile2, {%mem}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @c3(%tile3, {%mem}, 2 : i32) : !aie.objectfifo<memref<16x16xi32>>
  aie.objectfifo @c(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<64x16xi32>>
  aie.objectfifo.link [@c0, @c1, @c2, @c3] -> [@c]([0, 256, 512, 768] [])

  func.func private @clear(memref<16x16xi32>) attributes {link_with = "matmul.o"}
  func.func private @multiply_add(memref<16x16xi32>, memref<16x16xi32>, memref<16x16xi32>) attributes {link_with = "matmul.o"}

  aie.core(%tile0) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant 4 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @c0(Produce, 1) : memref<16x16xi32>
      func.call @clear(%c) : (memref<16x16xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @a0(Consume, 1) : memref<16x16xi32>
        %b = aie.objectfifo.acquire @bt(Consume, 1) : memref<16x16xi32>
        func.call @multiply_add(%a, %b, %c) : (memref<16x16xi32>, memref<16x16xi32>, memref<16x16xi32>) -> ()
        aie.objectfifo.release @a0(Consume, 1)
        aie.objectfifo.release @bt(Consume, 1)
      }
      aie.objectfifo.release @c0(Produce, 1)
    }
    aie.end
  }

  aie.core(%tile1) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant 4 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @c1(Produce, 1) : memref<16x16xi32>
      func.call @clear(%c) : (memref<16x16xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @a1(Consume, 1) : memref<16x16xi32>
        %b = aie.objectfifo.acquire @bt(Consume, 1) : memref<16x16xi32>
        func.call @multiply_add(%a, %b, %c) : (memref<16x16xi32>, memref<16x16xi32>, memref<16x16xi32>) -> ()
        aie.objectfifo.release @a1(Consume, 1)
        aie.objectfifo.release @bt(Consume, 1)
      }
      aie.objectfifo.release @c1(Produce, 1)
    }
    aie.end
  }

  aie.core(%tile2) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant 4 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @c2(Produce, 1) : memref<16x16xi32>
      func.call @clear(%c) : (memref<16x16xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @a2(Consume, 1) : memref<16x16xi32>
        %b = aie.objectfifo.acquire @bt(Consume, 1) : memref<16x16xi32>
        func.call @multiply_add(%a, %b, %c) : (memref<16x16xi32>, memref<16x16xi32>, memref<16x16xi32>) -> ()
        aie.objectfifo.release @a2(Consume, 1)
        aie.objectfifo.release @bt(Consume, 1)
      }
      aie.objectfifo.release @c2(Produce, 1)
    }
    aie.end
  }

  aie.core(%tile3) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant 4 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @c3(Produce, 1) : memref<16x16xi32>
      func.call @clear(%c) : (memref<16x16xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @a3(Consume, 1) : memref<16x16xi32>
        %b = aie.objectfifo.acquire @bt(Consume, 1) : memref<16x16xi32>
        func.call @multiply_add(%a, %b, %c) : (memref<16x16xi32>, memref<16x16xi32>, memref<16x16xi32>) -> ()
        aie.objectfifo.release @a3(Consume, 1)
        aie.objectfifo.release @bt(Consume, 1)
      }
      aie.objectfifo.release @c3(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%a: memref<4096xi32>, %b: memref<4096xi32>, %c: memref<4096xi32>) {
    // A goes in strips of 16 columns, all of it once for each strip of C.
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][4, 4, 64, 16][0, 16, 64, 1]) {id = 0 : i64, metadata = @a} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 4, 64, 16][0, 16, 64, 1]) {id = 1 : i64, metadata = @b} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 4, 64, 16][0, 16, 64, 1]) {id = 2 : i64, metadata = @c} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @c}
  }
}
