// RUN: rm -rf %t && tessera compile %s -o %t
// RUN: FileCheck %s < %t/main_core_0_2.ll
// RUN: FileCheck %s --check-prefix=STACK < %t/physical.mlir

// The stack of AIE2 is aligned to 32 bytes. More than that is found within a larger slot.
// CHECK: alloca i32, i64 8, align 32
// CHECK: alloca i8, i64 159{{$}}
// CHECK: and i64 %{{.*}}, -128
// CHECK: alloca i8, i64 2{{$}}
// CHECK: alloca i64, i64 256

// 32 + 32, 32 + 128, 4 and 2048 bytes, and 512 for the frames.
// STACK: stack_size = 2816

aie.device(npu1) {
  %tile = aie.tile(0, 2)
  func.func private @use(memref<8xi32>, memref<8xi32>, memref<16xi1>, memref<256xindex>)
  aie.core(%tile) {
    %near = memref.alloca() {alignment = 32} : memref<8xi32>
    %far = memref.alloca() {alignment = 128} : memref<8xi32>
    %flags = memref.alloca() : memref<16xi1>
    %places = memref.alloca() : memref<256xindex>
    func.call @use(%near, %far, %flags, %places) : (memref<8xi32>, memref<8xi32>, memref<16xi1>, memref<256xindex>) -> ()
    aie.end
  }
}
