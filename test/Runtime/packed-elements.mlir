// Vectors, views and kernels over elements that LLVM would pad.
// RUN: echo 'extern "C" int first_byte(const unsigned char *at) { return *at; }' > %t.cc
// RUN: tessera run %s --kernel %t.cc --out 0=%t.bin && %show %t.bin | FileCheck %s

// Two vectors of three words with no gap; nibbles 3 to 6; the first byte of rows 0 and 1.
// CHECK: 1 2 3 2 4 6 4 5 6 7 33 101

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<48xi8>>
  %nibbles = aie.buffer(%tile) : memref<2x4xi4> = dense<[[1, 2, 3, 4], [5, 6, 7, 0]]>
  func.func private @first_byte(memref<4xi4, strided<[1], offset: ?>>) -> i32
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c6 = arith.constant 6 : index
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<48xi8>
    %triples = memref.view %y[%c0][] : memref<48xi8> to memref<2xvector<3xi32>>
    %words = memref.view %y[%c0][] : memref<48xi8> to memref<12xi32>

    %flat = memref.collapse_shape %nibbles [[0, 1]] : memref<2x4xi4> into memref<8xi4>
    %middle = vector.load %flat[%c3] : memref<8xi4>, vector<4xi4>
    %wide = arith.extui %middle : vector<4xi4> to vector<4xi32>
    vector.store %wide, %words[%c6] : memref<12xi32>, vector<4xi32>

    %first = arith.constant dense<[1, 2, 3]> : vector<3xi32>
    memref.store %first, %triples[%c0] : memref<2xvector<3xi32>>
    %back = memref.load %triples[%c0] : memref<2xvector<3xi32>>
    %twice = arith.addi %back, %back : vector<3xi32>
    memref.store %twice, %triples[%c1] : memref<2xvector<3xi32>>

    affine.for %row = 0 to 2 {
      %view = memref.subview %nibbles[%row, 0][1, 4][1, 1] : memref<2x4xi4> to memref<4xi4, strided<[1], offset: ?>>
      %byte = func.call @first_byte(%view) : (memref<4xi4, strided<[1], offset: ?>>) -> i32
      affine.store %byte, %words[%row + 10] : memref<12xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<12xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 12][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<12xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
