// RUN: aie-opt --aie-standard-lowering="tilecol=0 tilerow=2" %s | FileCheck %s --implicit-check-not=aie.device --implicit-check-not=core_0_3
// RUN: aie-opt --aie-standard-lowering=device=versal %s | FileCheck %s --check-prefix=AIE1
// RUN: not aie-opt --aie-standard-lowering=device=other %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: aie-opt --aiex-standard-lowering %s | FileCheck %s --check-prefix=AIEX --implicit-check-not=aiex.npu

// UNKNOWN: error: there is no device named 'other'
// AIEX: aie.runtime_sequence

// CHECK: memref.global "public" @data : memref<4xi32>
// CHECK-LABEL: func.func @core_0_2()
// CHECK-DAG: %[[ID:.*]] = arith.constant 51 : i32
// CHECK-DAG: %[[VALUE:.*]] = arith.constant -2 : i32
// CHECK: call @llvm.aie2p.acquire(%[[ID]], %[[VALUE]])
// CHECK: %[[BEAT:.*]]:2 = call @llvm.aie2p.get.ss()
// CHECK: call @llvm.aie2p.put.ms(%[[BEAT]]#0,
// CHECK: %[[WORD:.*]] = call @llvm.aie2p.scd.read.vec
// CHECK: call @llvm.aie2p.mcd.write.vec(%[[WORD]],
// CHECK: call @llvm.aie2p.event
// CHECK: call @llvm.aie2p.release
// CHECK: return
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  %data = aie.buffer(%tile) {sym_name = "data"} : memref<4xi32>
  %lock = aie.lock(%tile, 3)
  aie.core(%tile) {
    %channel = arith.constant 0 : i32
    aie.use_lock(%lock, AcquireGreaterEqual, 2)
    %word = aie.get_stream(%channel : i32) : i32
    aie.put_stream(%channel : i32, %word : i32)
    %lanes = aie.get_cascade() : vector<16xi32>
    aie.put_cascade(%lanes : vector<16xi32>)
    aie.event(1)
    aie.use_lock(%lock, Release, 1)
    aie.end
  }
  aie.core(%other) {
    aie.end
  }
  aie.runtime_sequence() {
    aiex.npu.write32 {address = 0 : ui32, value = 1 : ui32, column = 0 : i32, row = 2 : i32}
  }
}

// AIE1-LABEL: func.func @core_1_1()
// AIE1: call @llvm.aie.lock.acquire.reg
// AIE1: call @llvm.aie.get.fss
// AIE1: call @llvm.aie.get.scd() : () -> i384
// AIE1: call @llvm.aie.event0()
aie.device(xcvc1902) @versal {
  %tile = aie.tile(1, 1)
  %lock = aie.lock(%tile, 0)
  aie.core(%tile) {
    %channel = arith.constant 0 : i32
    aie.use_lock(%lock, Acquire, 1)
    %word = aie.get_stream(%channel : i32) : f32
    %sum = aie.get_cascade() : i384
    aie.event(0)
    aie.end
  }
}
