// RUN: aie-opt --aie-localize-locks %s | FileCheck %s

// CHECK: aie.core
// CHECK-DAG: %[[SOUTH:.*]] = arith.constant 2 : index
// CHECK-DAG: %[[WEST:.*]] = arith.constant 19 : index
// CHECK-DAG: %[[NORTH:.*]] = arith.constant 36 : index
// CHECK-DAG: %[[OWN:.*]] = arith.constant 53 : index
// CHECK: aie.use_lock(%[[SOUTH]],
// CHECK: aie.use_lock(%[[WEST]],
// CHECK: aie.use_lock(%[[NORTH]],
// CHECK: aie.use_lock(%[[OWN]],
aie.device(npu1) {
  %south = aie.tile(1, 2)
  %west = aie.tile(0, 3)
  %north = aie.tile(1, 4)
  %own = aie.tile(1, 3)
  %s = aie.lock(%south, 2)
  %w = aie.lock(%west, 3)
  %n = aie.lock(%north, 4)
  %o = aie.lock(%own, 5)
  aie.core(%own) {
    aie.use_lock(%s, Release, 1)
    aie.use_lock(%w, Release, 1)
    aie.use_lock(%n, Release, 1)
    aie.use_lock(%o, Release, 1)
    aie.end
  }
}
