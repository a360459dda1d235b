// The core makes as many objects as a count that it reaches through every kind of control flow.
// `check` and `run` must both end when the host takes that many, and hang when it takes one more.

// RUN: sed 's/WORDS/28/' %s > %t.exact.mlir && sed 's/WORDS/32/' %s > %t.more.mlir
// RUN: tessera run %t.exact.mlir && tessera check %t.exact.mlir | FileCheck %s --check-prefix=EXACT
// RUN: not tessera run %t.more.mlir 2>&1 | FileCheck %s
// RUN: not tessera check %t.more.mlir 2>&1 | FileCheck %s

// EXACT: main:sequence runs to its end
// CHECK: core (0, 2) has reached the end of its program
// CHECK: has received 28 of 32 words

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %limit = aie.buffer(%tile) {sym_name = "limit"} : memref<2xi32>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>

  func.func private @halve(%value: i32) -> i32 {
    %one = arith.constant 1 : i32
    %half = arith.shrui %value, %one : i32
    return %half : i32
  }

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %three = arith.constant 3 : index
    %unset = arith.constant 0 : i32
    // 250, once the sequence has written it.
    %given = scf.while : () -> i32 {
      %value = memref.load %limit[%one] : memref<2xi32>
      %waits = arith.cmpi eq, %value, %unset : i32
      scf.condition(%waits) %value : i32
    } do {
    ^body(%ignored: i32):
      scf.yield
    }
    // -6 as a byte, so 250 again only without its sign.
    %byte = arith.trunci %given : i32 to i8
    %wide = arith.extui %byte : i8 to i32
    // Three swaps, in which the first is halved: (250, 56), (56, 125), (125, 28), (28, 62).
    %other = arith.constant 56 : i32
    %pair:2 = scf.for %i = %zero to %three step %one iter_args(%a = %wide, %b = %other) -> (i32, i32) {
      %half = func.call @halve(%a) : (i32) -> i32
      scf.yield %b, %half : i32, i32
    }
    %isNegative = arith.cmpi slt, %byte, %byte : i8
    %chosen = scf.if %isNegative -> i32 {
      scf.yield %pair#1 : i32
    } else {
      scf.yield %pair#0 : i32
    }
    %words = arith.index_cast %chosen : i32 to index
    %case = arith.remui %words, %three : index
    %count = scf.index_switch %case -> index
    case 1 {
      %four = arith.constant 4 : index
      %objects = arith.divui %words, %four : index
      scf.yield %objects : index
    }
    default {
      scf.yield %zero : index
    }
    scf.for %n = %zero to %count step %one {
      %object = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%y: memref<64xi32>) {
    aiex.npu.rtp_write(@limit, 1, 250)
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, WORDS][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
