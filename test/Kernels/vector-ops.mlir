// Ops of MLIR's vector dialect run in a core's body.
// RUN: tessera run %s --out 0=%t && od -An -v -td4 -w16 %t | FileCheck %s

// The square of a 2 x 2 matrix, its transpose, its sum in every lane, and a clamp of it.
// CHECK:      7 10 15 22
// CHECK-NEXT: 7 15 10 22
// CHECK-NEXT: 54 54 54 54
// CHECK-NEXT: 7 10 12 12
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %matrix = aie.buffer(%tile) : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.core(%tile) {
    %at0 = arith.constant 0 : index
    %at4 = arith.constant 4 : index
    %at8 = arith.constant 8 : index
    %at12 = arith.constant 12 : index
    %padding = arith.constant 0 : i32
    %zeros = arith.constant dense<0> : vector<2x2xi32>
    %twelves = arith.constant dense<12> : vector<4xi32>
    %out = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>

    %a = vector.transfer_read %matrix[%at0, %at0], %padding : memref<2x2xi32>, vector<2x2xi32>
    %square = vector.contract {
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
        iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %a, %zeros : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
    %flat = vector.shape_cast %square : vector<2x2xi32> to vector<4xi32>
    vector.store %flat, %out[%at0] : memref<16xi32>, vector<4xi32>

    %turned = vector.transpose %square, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
    %flatTurned = vector.shape_cast %turned : vector<2x2xi32> to vector<4xi32>
    vector.transfer_write %flatTurned, %out[%at4] : vector<4xi32>, memref<16xi32>

    %sum = vector.multi_reduction <add>, %square, %padding [0, 1] : vector<2x2xi32> to i32
    %sums = vector.broadcast %sum : i32 to vector<4xi32>
    vector.store %sums, %out[%at8] : memref<16xi32>, vector<4xi32>

    %loaded = vector.load %out[%at0] : memref<16xi32>, vector<4xi32>
    %clamped = arith.minsi %loaded, %twelves : vector<4xi32>
    vector.store %clamped, %out[%at12] : memref<16xi32>, vector<4xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%out: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
