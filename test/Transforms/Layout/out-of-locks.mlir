// RUN: not tessera compile %s -o %t 2>&1 | FileCheck %s

// CHECK: error: core tile (0, 2) is out of locks: all 16 are taken
// CHECK-COUNT-8: note: 2 taken here
aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.objectfifo @f0(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f1(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f2(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f3(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f4(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f5(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f6(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f7(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @f8(%t, {%t}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
}
