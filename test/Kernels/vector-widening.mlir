// A contraction sums in a type that is wider than its factors.
// RUN: tessera run %s --out 0=%t && od -An -v -td4 -w16 %t | FileCheck %s

// Neither bytes nor bfloat16 can hold this square of a matrix.
// CHECK-COUNT-2: 16390 -2 -3 16135
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %matrix = aie.buffer(%tile) : memref<2x2xi8> = dense<[[-128, 2], [3, 127]]>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%tile) {
    %at0 = arith.constant 0 : index
    %at4 = arith.constant 4 : index
    %padding = arith.constant 0 : i8
    %zeros = arith.constant dense<0> : vector<2x2xi32>
    %floatZeros = arith.constant dense<0.0> : vector<2x2xf32>
    %out = aie.objectfifo.acquire @out(Produce, 1) : memref<8xi32>

    %bytes = vector.transfer_read %matrix[%at0, %at0], %padding : memref<2x2xi8>, vector<2x2xi8>
    %square = vector.contract {
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction"]}
      %bytes, %bytes, %zeros : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>
    %flat = vector.shape_cast %square : vector<2x2xi32> to vector<4xi32>
    vector.store %flat, %out[%at0] : memref<8xi32>, vector<4xi32>

    %halves = arith.sitofp %bytes : vector<2x2xi8> to vector<2x2xbf16>
    %floatSquare = vector.contract {
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction"]}
      %halves, %halves, %floatZeros : vector<2x2xbf16>, vector<2x2xbf16> into vector<2x2xf32>
    %floats = vector.shape_cast %floatSquare : vector<2x2xf32> to vector<4xf32>
    %whole = arith.fptosi %floats : vector<4xf32> to vector<4xi32>
    vector.store %whole, %out[%at4] : memref<8xi32>, vector<4xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%out: memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
