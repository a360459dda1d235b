// FLAGS: --generate-ctrl-pkt-overlay
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  aie.runtime_sequence() {
    aiex.control_packet {address = 0x200400 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 1, 2>}
    aiex.control_packet {address = 0x200400 : ui32, opcode = 1 : i32, stream_id = 2 : i32, length = 2 : i32}
  }
}
