// A fifo of constants is rightly never released.
// RUN: aie-opt --aie-objectFifo-stateful-transform %s 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: aie.core

aie.device(npu2_1col) {
  %owner = aie.tile(0, 2)
  %reader = aie.tile(0, 3)
  aie.objectfifo @table(%owner, {%reader}, 1 : i32) : !aie.objectfifo<memref<2xi32>> = [dense<[1, 2]> : memref<2xi32>]
  aie.core(%reader) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %many = arith.constant 100 : index
    scf.for %pass = %zero to %many step %one {
      %table = aie.objectfifo.acquire @table(Consume, 1) : memref<2xi32>
    }
    aie.end
  }
}
