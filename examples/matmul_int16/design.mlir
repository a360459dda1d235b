// C = A x B for 128 x 128 matrices of 16-bit integers, in blocks of 64 x 64.
//
// The mem tile cuts blocks of A into tiles of 4 x 4 and blocks of B into tiles of 4 x 8, and puts
// the 4 x 8 tiles of C back into rows.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)

  aie.objectfifo @a(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<64x64xi16>>
  aie.objectfifo @tilesA(%mem dimensionsToStream
      [<size = 16, stride = 256>, <size = 16, stride = 4>, <size = 4, stride = 64>, <size = 4, stride = 1>],
      {%tile}, 2 : i32) : !aie.objectfifo<memref<64x64xi16>>
  aie.objectfifo.link [@a] -> [@tilesA]([] [])

  aie.objectfifo @b(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<64x64xi16>>
  aie.objectfifo @tilesB(%mem dimensionsToStream
      [<size = 16, stride = 256>, <size = 8, stride = 8>, <size = 4, stride = 64>, <size = 8, stride = 1>],
      {%tile}, 2 : i32) : !aie.objectfifo<memref<64x64xi16>>
  aie.objectfifo.link [@b] -> [@tilesB]([] [])

  aie.objectfifo @tilesC(%tile, {%mem}, 1 : i32) : !aie.objectfifo<memref<64x64xi32>>
  aie.objectfifo @c(%mem dimensionsToStream
      [<size = 16, stride = 256>, <size = 4, stride = 8>, <size = 8, stride = 32>, <size = 8, stride = 1>],
      {%shim}, 1 : i32) : !aie.objectfifo<memref<64x64xi32>>
  aie.objectfifo.link [@tilesC] -> [@c]([] [])

  func.func private @clear(memref<64x64xi32>) attributes {link_with = "matmul.o"}
  func.func private @multiply_add(memref<64x64xi16>, memref<64x64xi16>, memref<64x64xi32>) attributes {link_with = "matmul.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant 2 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @tilesC(Produce, 1) : memref<64x64xi32>
      func.call @clear(%c) : (memref<64x64xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @tilesA(Consume, 1) : memref<64x64xi16>
        %b = aie.objectfifo.acquire @tilesB(Consume, 1) : memref<64x64xi16>
        func.call @multiply_add(%a, %b, %c) : (memref<64x64xi16>, memref<64x64xi16>, memref<64x64xi32>) -> ()
        aie.objectfifo.release @tilesA(Consume, 1)
        aie.objectfifo.release @tilesB(Consume, 1)
      }
      aie.objectfifo.release @tilesC(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%a: memref<16384xi16>, %b: memref<16384xi16>, %c: memref<16384xi32>) {
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][2, 2, 64, 64][8192, 64, 128, 1]) {id = 0 : i64, metadata = @c} : memref<16384xi32>
    // For each row of blocks: its blocks of A once for each column, and all of B, column by column.
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][2, 2, 64, 64][0, 64, 128, 1]) {id = 1 : i64, metadata = @a} : memref<16384xi16>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][2, 2, 64, 64][64, 8192, 128, 1]) {id = 2 : i64, metadata = @b} : memref<16384xi16>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 64, 0][2, 2, 64, 64][0, 64, 128, 1]) {id = 3 : i64, metadata = @a} : memref<16384xi16>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][2, 2, 64, 64][64, 8192, 128, 1]) {id = 4 : i64, metadata = @b} : memref<16384xi16>
    aiex.npu.dma_wait {symbol = @c}
  }
}
