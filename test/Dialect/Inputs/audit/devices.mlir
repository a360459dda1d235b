// Several devices, and control packets.
aie.device(npu2) @blank {}
aie.device(npu2) @first {
  %tile = aie.tile(0, 2)
  %knob = aie.buffer(%tile) {sym_name = "knob"} : memref<1xi32> = dense<1>
  aie.runtime_sequence @up() { aiex.npu.rtp_write(@knob, 0, 2) }
  aie.runtime_sequence @down() { aiex.npu.rtp_write(@knob, 0, 0) }
}
aie.device(npu2) @second {
  %tile = aie.tile(0, 3)
  %knob = aie.buffer(%tile) : memref<1xi32> = dense<1>
}
aie.device(npu2) @main {
  aie.runtime_sequence @calls() {
    aiex.configure @first {
      aiex.run @up() : ()
      aiex.run @down() : ()
    }
    aiex.configure @second {}
  }
  aie.runtime_sequence @writes() {
    aiex.npu.load_pdi {device_ref = @blank}
    aiex.npu.write_config @first
    aiex.npu.write_teardown @first
    aiex.npu.write_config @second
    aiex.npu.load_pdi {device_ref = @first}
  }
}
