// Upstream dialects in a core's body, with and without the optional loop passes.
// RUN: tessera run %s --out 0=%t.bin | FileCheck %s --check-prefix=DEBUG
// RUN: %show %t.bin | FileCheck %s
// RUN: aie-opt --aie-hoist-vector-transfer-pointers --aie-vector-transfer-lowering --aie-vector-to-pointer-loops %s \
// RUN:   | tessera run - --out 0=%t.bin && %show %t.bin | FileCheck %s

// DEBUG: core (0, 2): 12
// Sums of rows; the second column; a matrix product; then a root, a quotient, a byte view and bf16.
// CHECK: 15 18 21 24 2 6 10 10 11 14 35 46 12 3 7 256

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  memref.global "private" constant @bytes : memref<8xi8> = dense<[0, 0, 0, 0, 7, 0, 0, 0]>
  func.func private @root(%x: i32) -> i32 {
    %square = arith.muli %x, %x : i32
    %float = arith.sitofp %square : i32 to f32
    %root = math.sqrt %float : f32
    %back = arith.fptosi %root : f32 to i32
    return %back : i32
  }
  aie.core(%tile) {
    // A buffer may be declared in the core that uses it.
    %table = aie.buffer(%tile) : memref<3x4xi32, 2> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %zero = arith.constant 0 : i32
    %five = arith.constant 5 : i32
    %zeros = arith.constant dense<0> : vector<4xi32>
    %view = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<16xi32>>
    %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<16xi32>> -> memref<16xi32>

    %sums = scf.for %row = %c0 to %c3 step %c1 iter_args(%sum = %zeros) -> vector<4xi32> {
      %lanes = vector.transfer_read %table[%row, %c0], %zero {in_bounds = [true]} : memref<3x4xi32, 2>, vector<4xi32>
      %next = arith.addi %sum, %lanes : vector<4xi32>
      scf.yield %next : vector<4xi32>
    }
    vector.store %sums, %y[%c0] : memref<16xi32>, vector<4xi32>

    %column = memref.subview %table[0, 1][3, 1][1, 1] : memref<3x4xi32, 2> to memref<3xi32, strided<[4], offset: 1>, 2>
    %slot = memref.subview %y[4][3][1] : memref<16xi32> to memref<3xi32, strided<[1], offset: 4>>
    memref.copy %column, %slot : memref<3xi32, strided<[4], offset: 1>, 2> to memref<3xi32, strided<[1], offset: 4>>
    affine.for %i = 0 to 1 {
      %last = affine.load %y[%i + 6] : memref<16xi32>
      affine.store %last, %y[%i + 7] : memref<16xi32>
    }

    %corner = vector.transfer_read %table[%c0, %c0], %zero : memref<3x4xi32, 2>, vector<2x2xi32>
    %none = vector.shape_cast %zeros : vector<4xi32> to vector<2x2xi32>
    %square = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                               iterator_types = ["parallel", "parallel", "reduction"]} %corner, %corner, %none : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
    %flat = vector.shape_cast %square : vector<2x2xi32> to vector<4xi32>
    vector.transfer_write %flat, %y[%c8] : vector<4xi32>, memref<16xi32>

    %twelve = affine.load %table[2, 3] : memref<3x4xi32, 2>
    %root = func.call @root(%twelve) : (i32) -> i32
    aie.debug(%root : i32)
    affine.store %root, %y[12] : memref<16xi32>
    %quotient = arith.ceildivsi %twelve, %five : i32
    affine.store %quotient, %y[13] : memref<16xi32>
    %bytes = memref.get_global @bytes : memref<8xi8>
    %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xi32>
    %seven = memref.load %words[%c0] : memref<1xi32>
    affine.store %seven, %y[14] : memref<16xi32>
    %offset = arith.constant 245 : i32
    %odd = arith.addi %twelve, %offset : i32
    %narrow = arith.sitofp %odd : i32 to bf16
    %rounded = arith.fptosi %narrow : bf16 to i32
    affine.store %rounded, %y[15] : memref<16xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
