// DEFINE: %{lower} = aie-opt --aie-ctrl-packet-infer-tiles \
// DEFINE:   --aie-generate-column-control-overlay=route-shim-to-tile-ctrl=true --aie-ctrl-packet-to-dma
// RUN: %{lower} %s | FileCheck %s --check-prefixes=CHECK,BATCHED --implicit-check-not=memcpy
// RUN: sed s/npu2/npu1/ %s | %{lower} | FileCheck %s --check-prefixes=CHECK,ALONE --implicit-check-not=memcpy
// RUN: aie-opt --aie-ctrl-packet-infer-tiles --aie-generate-column-control-overlay=configuration=true \
// RUN:   --aie-import-overlay --aie-ctrl-packet-to-dma %s | FileCheck %s --check-prefix=MARKED
// RUN: aie-opt --aie-ctrl-packet-infer-tiles %s | aie-translate --aie-ctrlpkt-to-bin --aie-output-binary=false | FileCheck %s --check-prefix=BINARY
// RUN: not aie-opt --aie-ctrl-packet-to-dma %s 2>&1 | FileCheck %s --check-prefix=UNSERVED

// CHECK:    aie.runtime_sequence @poke(%{{.*}}: memref<4xi32>, %[[PACKETS:.*]]: memref<?xi32>)
// BATCHED:    dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 0][1, 1, 1, 9][0, 0, 0, 1]) {id = 0 : i64, issue_token = true, metadata = @ctrlpkt_col0_mm2s_chan0}
// ALONE:      dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 0][1, 1, 1, 3]
// ALONE:      dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 3][1, 1, 1, 6]
// CHECK-NEXT: aiex.npu.sync
// CHECK-NEXT: dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 9][1, 1, 1, 2]
// CHECK:      dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 11][1, 1, 1, 3]
// CHECK:      dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 14][1, 1, 1, 4]{{.*}}@ctrlpkt_col1_mm2s_chan1
// CHECK:      aiex.npu.preempt
// CHECK-NEXT: dma_memcpy_nd(%[[PACKETS]][0, 0, 0, 18][1, 1, 1, 3]

// MARKED: [0, 0, 0, 14]{{.*}}@ctrlpkt_col1_mm2s_chan0

// BINARY:      8000001B
// BINARY-NEXT: 0001F000
// BINARY-NEXT: 00000009
// BINARY-NEXT: 8000001B
// BINARY-NEXT: 00300400
// BINARY:      8000001B
// BINARY-NEXT: 82500400
// BINARY-NEXT: 8000001B

// UNSERVED: error: {{.*}} addresses tile (0, 2), but no control channel serves it
aie.device(npu2) {
  aie.runtime_sequence @poke(%data: memref<4xi32>) {
    aiex.control_packet {address = 0x21F000 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 9>}
    aiex.control_packet {address = 0x200400 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 1, 2, 3, 4>}
    aiex.control_packet {address = 0x200400 : ui32, opcode = 1 : i32, stream_id = 2 : i32, length = 2 : i32}
    aiex.control_packet {address = 0x200410 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 5>}
    aiex.control_packet {address = 0x2300400 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 6, 7>}
    aiex.npu.preempt {level = 1 : ui8}
    aiex.control_packet {address = 0x2300408 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 8>}
  }
}
