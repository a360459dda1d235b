// Peano's back end has no floating-point maximum. The device's IR is run here as host code.
// RUN: rm -rf %t && tessera compile %s -o %t
// RUN: not grep -E 'llvm\.(max|min)' %t/main_core_0_2.ll
// RUN: clang -w --target=$(clang -dumpmachine) %t/main_core_0_2.ll %S/Inputs/extremes.c -o %t/run && %t/run | FileCheck %s

// Each row has maximumf, minimumf, maxnumf and minnumf.
// CHECK:      1 2: 2 1 2 1
// CHECK-NEXT: -1 -2: -1 -2 -1 -2
// CHECK-NEXT: 0 -0: 0 -0 0 -0
// CHECK-NEXT: -0 0: 0 -0 0 -0
// CHECK-NEXT: nan 3: nan nan 3 3
// CHECK-NEXT: 3 nan: nan nan 3 3

aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %numbers = aie.buffer(%tile) {sym_name = "numbers"} : memref<6xf32>
  aie.core(%tile) {
    %a = affine.load %numbers[0] : memref<6xf32>
    %b = affine.load %numbers[1] : memref<6xf32>
    %0 = arith.maximumf %a, %b : f32
    %1 = arith.minimumf %a, %b : f32
    %2 = arith.maxnumf %a, %b : f32
    %3 = arith.minnumf %a, %b : f32
    affine.store %0, %numbers[2] : memref<6xf32>
    affine.store %1, %numbers[3] : memref<6xf32>
    affine.store %2, %numbers[4] : memref<6xf32>
    affine.store %3, %numbers[5] : memref<6xf32>
    aie.end
  }
}
