// RUN: aie-opt --split-input-file --verify-diagnostics --aie-assign-core-link-files %s | FileCheck %s

// CHECK: aie.end
// CHECK-NEXT: link_files = ["own.o", "a.o", "deep.o"], link_merge_files = ["m.ll"]}
aie.device(npu1) {
  %tile = aie.tile(0, 2)
  func.func private @a() attributes {link_with = "a.o"}
  func.func private @also_a() attributes {link_with = "a.o"}
  func.func private @deep() attributes {link_with = "deep.o"}
  func.func private @merged() attributes {link_with = "m.ll", link_with_mode = "merge"}
  // expected-warning @below {{no core calls @idle, so "idle.o" is not linked for it}}
  func.func private @idle() attributes {link_with = "idle.o"}
  func.func @helper() {
    func.call @deep() : () -> ()
    return
  }
  aie.core(%tile) {
    func.call @a() : () -> ()
    func.call @helper() : () -> ()
    func.call @also_a() : () -> ()
    func.call @merged() : () -> ()
    aie.end
  } {link_with = "own.o"}
}

// -----

aie.device(npu1) {
  // expected-error @below {{the only mode is "merge"}}
  func.func private @a() attributes {link_with = "a.o", link_with_mode = "inline"}
}

// -----

aie.device(npu1) {
  // expected-error @below {{has a link_with_mode but no file}}
  func.func private @a() attributes {link_with_mode = "merge"}
}

// -----

aie.device(npu1) {
  %tile = aie.tile(0, 2)
  func.func private @a() attributes {link_with = "k.ll", link_with_mode = "merge"}
  func.func private @b() attributes {link_with = "k.ll"}
  // expected-error @below {{merges "k.ll", which the device also links}}
  aie.core(%tile) {
    func.call @a() : () -> ()
    func.call @b() : () -> ()
    aie.end
  }
}
