// RUN: aie-opt --aie-txn-to-ctrl-packet %s | FileCheck %s --check-prefix=WHOLE
// RUN: aie-opt --aie-txn-to-ctrl-packet --aie-legalize-ctrl-packet --aie-ctrl-packet-infer-tiles %s | FileCheck %s

// WHOLE: aiex.control_packet {address = 35652608 : ui32, data = array<i32: 1, 2, 3, 4, 5, 6>, opcode = 0 : i32, stream_id = 0 : i32}

// CHECK:      aie.tile(1, 2) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 27>}
// CHECK:      aiex.control_packet {address = 35652608 : ui32, data = array<i32: 1, 2, 3, 4>,
// CHECK-NEXT: aiex.control_packet {address = 35652624 : ui32, data = array<i32: 5, 6>,
aie.device(npu1) {
  memref.global "private" constant @words : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
  aie.runtime_sequence() {
    %words = memref.get_global @words : memref<6xi32>
    aiex.npu.blockwrite(%words) {address = 0x400 : ui32, column = 1 : i32, row = 2 : i32} : memref<6xi32>
  }
}
