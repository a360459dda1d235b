// RUN: aie-opt --split-input-file --verify-diagnostics --aie-lower-cascade-flows %s | FileCheck %s --implicit-check-not=cascade_flow

// CHECK: aie.configure_cascade(%tile_0_3, North, East)
// CHECK: aie.configure_cascade(%tile_1_2, North, South)
// CHECK: aie.configure_cascade(%tile_1_3, West, South)
aie.device(npu1) {
  %a = aie.tile(0, 3)
  %b = aie.tile(1, 3)
  %c = aie.tile(1, 2)
  aie.cascade_flow(%a, %b)
  aie.cascade_flow(%b, %c)
}

// -----

aie.device(npu1) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  // expected-error @below {{must be directly south or east of its source}}
  aie.cascade_flow(%a, %b)
}

// -----

aie.device(npu1) {
  %a = aie.tile(0, 3)
  %b = aie.tile(1, 3)
  %c = aie.tile(0, 2)
  // expected-note @below {{set here}}
  aie.cascade_flow(%a, %b)
  // expected-error @below {{a core has one cascade input and one output}}
  aie.cascade_flow(%a, %c)
}
