// RUN: aie-opt --split-input-file --aie-objectFifo-stateful-transform %s | FileCheck %s --check-prefixes=CHECK,DYNAMIC
// RUN: aie-opt --split-input-file --aie-objectFifo-stateful-transform --aie-objectFifo-unroll %s | FileCheck %s --check-prefixes=CHECK,STATIC

// Counts are cumulative: the second acquire waits for nothing and the third for one object.
// CHECK-LABEL: @straight
// CHECK: aie.core
// CHECK-NOT: memref.alloca
// CHECK: aie.use_lock(%f_prod_lock_0, AcquireGreaterEqual, %c1_i32
// CHECK-NOT: aie.use_lock
// CHECK: call @use(%f_buff_0)
// CHECK: aie.use_lock(%f_prod_lock_0, AcquireGreaterEqual, %c1_i32
// CHECK: call @use(%f_buff_1)
// CHECK: aie.use_lock(%f_cons_lock_0, Release, %c2_i32
// CHECK: call @use(%f_buff_2)
aie.device(npu2) @straight {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @f(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func private @use(memref<8xi32>)
  aie.core(%a) {
    %0 = aie.objectfifo.acquire @f(Produce, 1) : memref<8xi32>
    %1 = aie.objectfifo.acquire @f(Produce, 1) : memref<8xi32>
    func.call @use(%1) : (memref<8xi32>) -> ()
    %2, %3 = aie.objectfifo.acquire @f(Produce, 2) : memref<8xi32>, memref<8xi32>
    func.call @use(%3) : (memref<8xi32>) -> ()
    aie.objectfifo.release @f(Produce, 2)
    %4 = aie.objectfifo.acquire @f(Produce, 1) : memref<8xi32>
    func.call @use(%4) : (memref<8xi32>) -> ()
    aie.end
  }
}

// -----

// A window of two over three buffers, for 11 passes: one peeled, three rounds of three, and one over.
// CHECK-LABEL: @window
// DYNAMIC: scf.for
// DYNAMIC: arith.maxsi
// DYNAMIC: arith.select
// DYNAMIC: } {aie.unroll_hint = 3 : i64}
// STATIC-NOT: memref.alloca
// STATIC: aie.use_lock(%f_cons_lock_0, AcquireGreaterEqual, %c2_i32
// STATIC: call @use(%f_buff_1)
// STATIC: scf.for
// STATIC: aie.use_lock(%f_cons_lock_0, AcquireGreaterEqual, %c1_i32
// STATIC: call @use(%f_buff_2)
// STATIC: call @use(%f_buff_0)
// STATIC: call @use(%f_buff_1)
// STATIC: }{{$}}
// STATIC: call @use(%f_buff_2)
// STATIC-NOT: call
aie.device(npu2) @window {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @f(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func private @use(memref<8xi32>)
  aie.core(%b) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %end = arith.constant 11 : index
    scf.for %i = %zero to %end step %one {
      %old, %new = aie.objectfifo.acquire @f(Consume, 2) : memref<8xi32>, memref<8xi32>
      func.call @use(%new) : (memref<8xi32>) -> ()
      aie.objectfifo.release @f(Consume, 1)
    }
    aie.end
  }
}

// -----

// Unrolling until depths of 29 and 31 line up would not fit, so the loop stays as it is.
// CHECK-LABEL: @coprime
// CHECK: scf.for
// CHECK-COUNT-4: aie.use_lock
// CHECK-NOT: aie.use_lock
aie.device(npu2) @coprime {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @f(%a, {%b}, 29 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @g(%a, {%b}, 31 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%a) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %end = arith.constant 100000 : index
    scf.for %i = %zero to %end step %one {
      %f = aie.objectfifo.acquire @f(Produce, 1) : memref<8xi32>
      %g = aie.objectfifo.acquire @g(Produce, 1) : memref<8xi32>
      memref.copy %f, %g : memref<8xi32> to memref<8xi32>
      aie.objectfifo.release @f(Produce, 1)
      aie.objectfifo.release @g(Produce, 1)
    }
    aie.end
  }
}

// -----

// AIE1 has a lock per buffer, and a held one is not acquired again.
// CHECK-LABEL: @binary_locks
// CHECK: aie.core
// CHECK-NOT: scf.if
// CHECK: aie.use_lock(%f_lock_0, Acquire, %c1_i32
// CHECK: aie.use_lock(%f_lock_1, Acquire, %c1_i32
// CHECK: aie.use_lock(%f_lock_0, Release, %c0_i32
// CHECK-NOT: %f_lock_1
// CHECK: aie.use_lock(%f_lock_0, Acquire, %c1_i32
aie.device(xcvc1902) @binary_locks {
  %a = aie.tile(1, 2)
  %b = aie.tile(1, 3)
  aie.objectfifo @f(%a, {%b}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%b) {
    %0, %1 = aie.objectfifo.acquire @f(Consume, 2) : memref<8xi32>, memref<8xi32>
    aie.objectfifo.release @f(Consume, 1)
    %2, %3 = aie.objectfifo.acquire @f(Consume, 2) : memref<8xi32>, memref<8xi32>
    aie.end
  }
}
