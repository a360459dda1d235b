// RUN: aie-opt --aie-normalize-address-spaces --aie-transform-bfp-types %s | FileCheck %s

// CHECK: aie.buffer{{.*}} : memref<4xi72>
// CHECK: func.func private @kernel(memref<4xi72>, memref<2xi136>)
// CHECK: func.call @kernel({{.*}}) : (memref<4xi72>, memref<2xi136>)
!small = memref<4x!aiex.bfp<"v8bfp16ebs8">, 2>
!large = memref<2x!aiex.bfp<"v16bfp16ebs16">>
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %a = aie.buffer(%tile) : !small
  %b = aie.buffer(%tile) : !large
  func.func private @kernel(!small, !large)
  aie.core(%tile) {
    func.call @kernel(%a, %b) : (!small, !large) -> ()
    aie.end
  }
}
