// RUN: aie-opt --split-input-file --verify-diagnostics --aie-ctrl-packet-infer-tiles --aie-ctrl-packet-to-dma %s -o /dev/null

aie.device(npu2_1col) {
  aie.runtime_sequence() {
    // expected-error @below {{is in tile (1, 2), outside npu2_1col}}
    aiex.control_packet {address = 0x2200400 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 1>}
  }
}

// -----

aie.device(npu2) {
  aie.runtime_sequence() {
    // expected-error @below {{writes, but has no data}}
    aiex.control_packet {address = 0x200400 : ui32, opcode = 0 : i32, stream_id = 0 : i32, length = 1 : i32}
  }
}

// -----

aie.device(npu2) {
  aie.runtime_sequence() {
    // expected-error @below {{moves 5 words, and a packet moves 1 to 4}}
    aiex.control_packet {address = 0x200400 : ui32, opcode = 1 : i32, stream_id = 0 : i32, length = 5 : i32}
  }
}
