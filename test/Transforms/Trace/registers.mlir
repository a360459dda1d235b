// RUN: aie-opt --aie-trace-to-config %s | FileCheck %s --check-prefix=FIELDS
// RUN: aie-opt --aie-trace-to-config --aie-trace-pack-reg-writes %s | FileCheck %s --check-prefix=PACKED
// RUN: aie-opt --aie-trace-to-config --aie-trace-pack-reg-writes --aie-inline-trace-config %s | FileCheck %s --check-prefix=INLINED

// FIELDS: aie.trace.config @core_config(%tile_1_2) packet_type = core
// FIELDS: register = "Trace_Control0" field = "Trace_Start_Event" value = "BROADCAST_15"
// FIELDS: field = "Port_5_ID" value = "North:1"
// FIELDS: aie.trace.start_config @core_config

// PACKED-LABEL: @core_config
// PACKED-NEXT: "Combo_event_inputs" value = [[#0x1817251A]] mask = [[#0x7F7F7F7F]]
// PACKED-NEXT: "Combo_event_control" value = [[#0x030201]]
// PACKED-NEXT: "Edge_Detection_event_control" value = [[#0x041A0000]]
// PACKED-NEXT: "Trace_Control0" value = [[#0x797A0001]]
// PACKED-NEXT: "Trace_Control1" value = 3 mask
// PACKED-NEXT: "Stream_Switch_Event_Port_Selection_0" value = [[#0x2E]]
// PACKED-NEXT: "Stream_Switch_Event_Port_Selection_1" value = [[#0x1000]]
// PACKED-NEXT: "Trace_Event0" value = [[#0x4B21]]
// PACKED-LABEL: @staging_config
// PACKED-NEXT: "Trace_Control1" value = [[#0x3004]]
// PACKED-NEXT: "Trace_Control0" value = [[#0x9C010000]]

// INLINED: aie.runtime_sequence
// INLINED: %[[AT:.*]] = arith.constant [[#0x940D4]]
// INLINED: %[[WORD:.*]] = arith.constant [[#0x3004]]
// INLINED: aiex.npu.write32(%[[AT]], %[[WORD]]) {column = 1 : i32, row = 1 : i32}
// INLINED-COUNT-8: aiex.npu.write32{{.*}} {column = 1 : i32, row = 2 : i32}
// INLINED-NOT: aie
aie.device(npu2) {
  %mem = aie.tile(1, 1)
  %core = aie.tile(1, 2)
  aie.trace @core(%core) {
    aie.trace.mode "Event-PC"
    aie.trace.packet id = 3 type = core
    aie.trace.event<CoreEventAIE2P::INSTR_EVENT_0>
    aie.trace.event<"PORT_RUNNING_0">
    aie.trace.port<0> port = North channel = 1 direction = S2MM
    aie.trace.port<5> port = North channel = 1 direction = MM2S
    aie.trace.combo_event<0> <"LOCK_STALL"> AND_NOT <"INSTR_VECTOR">
    aie.trace.combo_event<1> <"MEMORY_STALL"> OR <"STREAM_STALL">
    aie.trace.combo_event<2> <"COMBO_EVENT_0"> OR_NOT <"COMBO_EVENT_1">
    aie.trace.edge_event<1> event = <"LOCK_STALL"> trigger = FALLING
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @staging(%mem) {
    aie.trace.packet id = 4 type = memtile
    aie.trace.start event = <"TRUE">
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence() {
    aie.trace.start_config @staging
    aie.trace.start_config @core
  }
}
