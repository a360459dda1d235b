// RUN: aie-opt --aie-materialize-runtime-sequences --aie-dma-to-npu --aie-assign-pdi-ids %s | FileCheck %s

// The copy of @knob is renamed and has no initial value, and the callee's patch follows the view.
// CHECK-LABEL: aie.device(npu2) @top
// CHECK: %[[TILE:.*]] = aie.tile(0, 2)
// CHECK: aie.buffer(%[[TILE]]) {address = 2048 : i32, sym_name = "knob_0"} : memref<1xi32>{{ *$}}
// CHECK-NOT: aie.buffer
// CHECK: aie.runtime_sequence
// CHECK-DAG: %[[KNOB:.*]] = arith.constant 2048 : i32
// CHECK-DAG: %[[OFFSET:.*]] = arith.constant 36 : i32
// CHECK: load_pdi {device_ref = @middle, id = 2 : i32}
// CHECK-NEXT: load_pdi {device_ref = @leaf, id = 3 : i32}
// CHECK: write32(%[[KNOB]]
// CHECK: address_patch(%[[OFFSET]] : i32) {addr = 118788 : ui32, arg_idx = 1 : i32}
// CHECK: write32(%[[KNOB]]
// CHECK-LABEL: aie.device(npu2) @middle
aie.device(npu2) @top {
  %tile = aie.tile(0, 2)
  %knob = aie.buffer(%tile) {address = 1024 : i32, sym_name = "knob"} : memref<1xi32>
  aie.runtime_sequence(%unused: memref<4xi32>, %bytes: memref<64xi8>) {
    %shift = arith.constant 32 : index
    %view = memref.view %bytes[%shift][] : memref<64xi8> to memref<8xi32>
    aiex.configure @middle {
      aiex.run @twice(%view) : (memref<8xi32>)
    }
  }
}
aie.device(npu2) @middle {
  aie.runtime_sequence @twice(%x: memref<8xi32>) {
    aiex.configure @leaf {
      aiex.run @once(%x) : (memref<8xi32>)
      aiex.run @once(%x) : (memref<8xi32>)
    }
  }
}
aie.device(npu2) @leaf {
  %tile = aie.tile(0, 2)
  %knob = aie.buffer(%tile) {address = 2048 : i32, sym_name = "knob"} : memref<1xi32> = dense<1>
  aie.runtime_sequence @once(%x: memref<8xi32>) {
    %four = arith.constant 4 : i32
    aiex.npu.rtp_write(@knob, 0, %four) : i32
    aiex.npu.address_patch(%four : i32) {addr = 118788 : ui32, arg_idx = 0 : i32}
  }
}
