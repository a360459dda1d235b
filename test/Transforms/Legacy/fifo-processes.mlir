// RUN: aie-opt --aie-register-objectFifos %s | FileCheck %s --implicit-check-not register_process --implicit-check-not tensor
// RUN: tessera compile %s -o %t

// CHECK: aie.core(%tile_0_3)
// CHECK:   scf.for %{{.*}} = %c0 to %c3 step %c1 {
// CHECK-NEXT: aie.objectfifo.acquire @rows(Consume, 2)
// CHECK-NEXT: func.call @work()
// CHECK-NEXT: aie.objectfifo.release @rows(Consume, 1)
// CHECK-NEXT: }
// CHECK-NEXT: aie.objectfifo.acquire @rows(Consume, 2)
// CHECK-NEXT: func.call @work()
// CHECK-NEXT: aie.objectfifo.release @rows(Consume, 2)
// CHECK-NEXT: aie.end
aie.device(npu1) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @rows(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func @work() { return }
  %acquires = arith.constant dense<2> : tensor<1xi32>
  %releases = arith.constant dense<[1, 1, 1, 2]> : tensor<4xi32>
  %passes = arith.constant 4 : index
  aie.objectfifo.register_process @rows(Consume, %acquires : tensor<1xi32>, %releases : tensor<4xi32>, @work, %passes)
}
