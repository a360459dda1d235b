// RUN: aie-opt --aie-scf-to-control-flow %s | FileCheck %s --check-prefix=BRANCH
// RUN: aie-opt --aie-vector-transfer-lowering %s | FileCheck %s --check-prefix=LOAD
// RUN: aie-opt --aie-vector-transfer-lowering=max-transfer-rank=0 %s | FileCheck %s --check-prefix=KEPT
// RUN: aie-opt --aie-hoist-vector-transfer-pointers %s | FileCheck %s --check-prefix=CARRY
// RUN: aie-opt --aie-vector-transfer-lowering --aie-vector-to-pointer-loops %s | FileCheck %s --check-prefix=CARRY

// BRANCH-NOT: scf.for
// BRANCH: cf.cond_br
// BRANCH: aie.runtime_sequence
// BRANCH: scf.for

// LOAD: vector.load
// LOAD: vector.store
// KEPT: vector.transfer_read

// Row 1 starts at element 16, and each trip moves two rows.
// CARRY-DAG: %[[START:.*]] = arith.constant 24 : index
// CARRY-DAG: %[[STEP:.*]] = arith.constant 32 : index
// CARRY: %[[FLAT:.*]] = memref.collapse_shape
// CARRY: scf.for {{.*}} iter_args(%[[AT:.*]] = %[[START]])
// CARRY: vector.{{transfer_read|load}} %[[FLAT]][%[[AT]]]
// CARRY: %[[NEXT:.*]] = arith.addi %[[AT]], %[[STEP]]
// CARRY: scf.yield %[[NEXT]]
aie.device(npu1) {
  %tile = aie.tile(0, 2)
  %rows = aie.buffer(%tile) : memref<8x16xi32>
  %last = aie.buffer(%tile) : memref<8xi32>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %pad = arith.constant 0 : i32
    scf.for %row = %c1 to %c8 step %c2 {
      %half = vector.transfer_read %rows[%row, %c8], %pad {in_bounds = [true]} : memref<8x16xi32>, vector<8xi32>
      vector.transfer_write %half, %last[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
    }
    aie.end
  }
  aie.runtime_sequence(%count: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %count step %c1 {
    }
  }
}
