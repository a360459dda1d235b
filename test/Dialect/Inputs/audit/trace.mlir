// Trace units.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %core = aie.tile(0, 2)
  %next = aie.tile(0, 3)
  aie.trace @core(%core) {
    aie.trace.mode "Event-PC"
    aie.trace.packet id = 3 type = core
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"LOCK_STALL"> label = "idle"
    aie.trace.port<0> port = North channel = 1 direction = S2MM
    aie.trace.port<5> port = South channel = 1 direction = MM2S
    aie.trace.combo_event<0> <"LOCK_STALL"> AND_NOT <"INSTR_VECTOR">
    aie.trace.edge_event<1> event = <"LOCK_STALL"> trigger = FALLING
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @staging(%mem) {
    aie.trace.mode "Event-Time"
    aie.trace.start event = <"TRUE">
    aie.trace.stop event = <"NONE">
  }
  aie.trace @either(%next) {
    aie.trace.packet type = core
    aie.trace.event<"TRUE">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace.config @raw(%core) packet_type = mem {
    aie.trace.reg register = "Trace_Event0" value = 1 mask = 255
    aie.trace.reg register = "Trace_Event1" field = "Trace_Event4" value = 1
    aie.trace.reg register = "Trace_Event1" field = "Trace_Event5" value = 2
  }
  aie.runtime_sequence(%x: memref<64xi32>) {
    aie.trace.host_config {buffer_size = 8192 : i32}
    aie.trace.start_config @staging
    aie.trace.start_config @core
    aie.trace.start_config @either
    aie.trace.start_config @raw
  }
}
