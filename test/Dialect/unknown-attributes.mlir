// RUN: aie-opt --split-input-file --verify-diagnostics --cse %s
// Printing alone keeps what it does not know.
// RUN: echo 'aie.tile(1, 1) {colour = 2}' | aie-opt 2>&1 | FileCheck %s
// CHECK: warning: 'aie.tile' op has no attribute 'colour'{{.*}}[-Wunknown-attribute]
// CHECK: aie.tile(1, 1) {colour = 2 : i64}

aie.device(npu2) {
  %t = aie.tile(0, 2) {user.note = "kept"}
  // expected-error @below {{has no attribute 'initial'; did you mean 'init'?}}
  %l = aie.lock(%t) {initial = 1 : i32}
}

// -----

aie.device(npu2) {
  %t = aie.tile(0, 2)
  // expected-error @below {{has no attribute 'memBank'; did you mean 'mem_bank'?}}
  %b = "aie.buffer"(%t) <{memBank = 1 : i32}> : (index) -> memref<4xi32>
}

// -----

aie.device(npu2) {
  %t = aie.tile(0, 2)
  // expected-error @below {{'processor_bus', which no release of MLIR-AIE defines}}
  aie.core(%t) { aie.end } {processor_bus}
}

// -----

aie.device(npu2) {
  func.func private @noted() attributes {itypes = "s"}
  // expected-error @below {{has no attribute 'linkwith'; did you mean 'link_with'?}}
  func.func private @f() attributes {linkwith = "f.o"}
}

// -----

aie.device(npu2) {
  func.func private @f()
  func.func @g() {
    // expected-error @below {{has no attribute 'link_with'; that belongs on func.func}}
    call @f() {link_with = "f.o"} : () -> ()
    return
  }
}

// -----

aie.device(npu2) {
  // expected-error @below {{needs its attribute 'link_with' to be the name of a file}}
  func.func private @f() attributes {link_with = ["f.o"]}
}

// -----

aie.device(npu2) {
  %t = aie.tile(0, 2)
  // expected-error @below {{has both stack_size = 1024 : i32 and stackSize = 2048 : i32}}
  aie.core(%t) { aie.end } {stack_size = 1024 : i32, stackSize = 2048 : i32}
}

// -----

aie.device(npu2) {
  %t = aie.tile(0, 2)
  %l = aie.lock(%t)
  aie.core(%t) {
    // expected-error @below {{is NonBlocking, but an acquire always waits}}
    aie.use_lock(%l, AcquireGreaterEqual, 1, NonBlocking)
    aie.end
  }
}

// -----

aie.device(npu2) {
  %t = aie.tile(0, 2)
  %l = aie.lock(%t)
  aie.core(%t) {
    // expected-error @below {{has acq_en = false, which only the acquire of an aie.dma_bd can have}}
    aie.use_lock(%l, AcquireGreaterEqual, 1) {acq_en = false}
    aie.end
  }
}
