// RUN: tessera run %s --scalar 1=-5 --param count=9 --param gain=2.5 --out 0=%t.bin
// RUN: %show %t.bin | FileCheck %s
// CHECK: -5 9 25 0

// A leading zero does not make a number octal.
// RUN: tessera run %s --scalar 1=-010 --param count=09 --param gain=0x4020 --out 0=%t.bin 2>&1 | count 0
// RUN: %show %t.bin | xargs | grep -x -- '-10 9 25 0'
// RUN: tessera run %s --scalar 1=0 --param gain=2 2>&1 | grep "warning: parameter @gain takes '2' as its raw bits"
// RUN: not tessera run %s --scalar 1=0 --param gain=1e60 2>&1 | grep "not a value of"

// RUN: not tessera run %s --scalar 1=0x100000000 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: error: argument 1 is 'i32', which cannot hold 4294967296
// RUN: not tessera run %s --scalar 1=0 --param count=0x40000000 2>&1 | FileCheck %s --check-prefix=BITS
// BITS: error: parameter @count cannot be '0x40000000': only its low 30 bits reach the device

aiex.scratchpad_parameter @count : i32
aiex.scratchpad_parameter @gain : bf16
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  %setting = aie.buffer(%tile) {sym_name = "setting"} : memref<1xi32>
  aie.core(%tile) {
    %view = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<4xi32>>
    %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<4xi32>> -> memref<4xi32>
    %scalar = affine.load %setting[0] : memref<1xi32>
    affine.store %scalar, %y[0] : memref<4xi32>
    %count = aiex.read_scratchpad_parameter @count : i32
    affine.store %count, %y[1] : memref<4xi32>
    %gain = aiex.read_scratchpad_parameter @gain : bf16
    %ten = arith.constant 10.0 : bf16
    %scaled = arith.mulf %gain, %ten : bf16
    %whole = arith.fptosi %scaled : bf16 to i32
    affine.store %whole, %y[2] : memref<4xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<4xi32>, %value: i32) {
    aiex.npu.rtp_write(@setting, 0, %value) : i32
    aiex.sync_scratchpad_parameters_from_host
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
