// RUN: aie-opt --split-input-file --aie-dma-to-npu %s | FileCheck %s

// CHECK-LABEL: @narrow
// CHECK: memref.global "private" constant @blockwrite_data_0 : memref<8xi32> = dense<[16, 0, 0, 4194304, -2143289329, 33554432, 2097279, 33554432]>
// CHECK-DAG: %[[OFFSET:.*]] = arith.constant 136 : i32
// CHECK-DAG: %[[QUEUE:.*]] = arith.constant 119316 : i32
// CHECK-DAG: %[[TASK:.*]] = arith.constant 131077 : i32
// CHECK: blockwrite({{.*}}) {address = 118944 : ui32}
// CHECK-NEXT: address_patch(%[[OFFSET]] : i32) {addr = 118948 : ui32, arg_idx = 1 : i32}
// CHECK-NEXT: write32(%[[QUEUE]], %[[TASK]])
aie.device(npu1) @narrow {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%unused: memref<4xi32>, %x: memref<1024xi16>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 2, 4][3, 1, 4, 8][256, 0, 32, 1]) {id = 5 : i64, metadata = @in} : memref<1024xi16>
  }
}

// -----

// S2MM always asks for a token, equal descriptors share their data, and views add to the offset.
// CHECK-LABEL: @tokens
// CHECK: @blockwrite_data_0
// CHECK-NOT: @blockwrite_data_1
// CHECK-DAG: %[[ID:.*]] = arith.constant 3840 : i32
// CHECK-DAG: %[[MASK:.*]] = arith.constant 7936 : i32
// CHECK-DAG: %[[TASK:.*]] = arith.constant -2147483647 : i32
// CHECK-DAG: %[[OFFSET:.*]] = arith.constant 192 : i32
// CHECK: maskwrite32(%{{.*}}, %[[ID]], %[[MASK]])
// CHECK-NEXT: write32(%{{.*}}, %[[TASK]])
// CHECK: aiex.npu.sync
// CHECK: address_patch(%[[OFFSET]] : i32)
aie.device(npu2) @tokens {
  %shim = aie.tile(0, 0) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 15>}
  aie.shim_dma_allocation @out(%shim, S2MM, 1)
  aie.runtime_sequence(%y: memref<4x16xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4x16xi32>
    aiex.npu.dma_wait {symbol = @out}
    %row = memref.subview %y[3, 0][1, 16][1, 1] : memref<4x16xi32> to memref<16xi32, strided<[1], offset: 48>>
    %plain = memref.reinterpret_cast %row to offset: [0], sizes: [16], strides: [1] : memref<16xi32, strided<[1], offset: 48>> to memref<16xi32>
    aiex.npu.dma_memcpy_nd(%plain[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<16xi32>
  }
}

// -----

// CHECK-LABEL: @buffers
// CHECK-DAG: %[[LOCAL:.*]] = arith.constant 1032 : i32
// CHECK-DAG: %[[ABSOLUTE:.*]] = arith.constant 35652620 : i32
// CHECK: write32(%[[LOCAL]], %{{.*}}) {column = 1 : i32, row = 2 : i32}
// CHECK: write32(%[[ABSOLUTE]], %{{.*}}) : i32, i32
aie.device(npu2) @buffers {
  %tile = aie.tile(1, 2)
  %knobs = aie.buffer(%tile) {address = 1024 : i32, sym_name = "knobs"} : memref<4xi32>
  aie.runtime_sequence() {
    %three = arith.constant 3 : i32
    aiex.npu.rtp_write(@knobs, 2, %three) : i32
    aiex.npu.write32(%three, %three) {buffer = @knobs} : i32, i32
  }
}
