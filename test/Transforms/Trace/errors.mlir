// RUN: aie-opt --split-input-file --verify-diagnostics --aie-insert-trace-flows --aie-trace-to-config --aie-trace-pack-reg-writes --aie-inline-trace-config %s

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    // expected-error @below {{names 'LOCK_STAL', which is not an event of the core trace unit of tile (0, 2); the nearest are LOCK_STALL,}}
    aie.trace.event<"LOCK_STAL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    // expected-error @below {{is not an event of the core trace unit}}
    // expected-note @below {{the tile's memory unit has it}}
    aie.trace.event<"DMA_S2MM_0_START_TASK">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  // expected-note @below {{takes an S2MM channel}}
  aie.objectfifo @a(%core, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  // expected-note @below {{takes an S2MM channel}}
  aie.objectfifo @b(%core, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.runtime_sequence(%x : memref<64xi32>) {
    // expected-error @below {{takes both S2MM channels of the shim in column 0, and no other shim has room}}
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    // expected-error @below {{column 4, where npu1 has no shim NoC tile}}
    aie.trace.host_config {buffer_size = 4096 : i32, egress_shim_col = 4 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  // expected-error @below {{has nowhere to send its packets}}
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  // expected-note @below {{the other one is here}}
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  // expected-error @below {{is the second trace of the core trace unit}}
  aie.trace @u(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  // expected-error @below {{never stops}}
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    // expected-error @below {{names broadcast 16}}
    aie.trace.start broadcast = 16
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>, %n : i32) {
    // expected-error @below {{not every argument is a memref}}
    aie.trace.host_config {buffer_size = 4096 : i32, reuse_output_buffer = true}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    // expected-error @below {{names @missing, which is not an aie.trace}}
    aie.trace.start_config @missing
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace.config @c(%core) {
    // expected-note @below {{first set here}}
    aie.trace.reg register = "Trace_Control1" field = "ID" value = 1
    // expected-error @below {{sets bits of Trace_Control1 that are already set}}
    aie.trace.reg register = "Trace_Control1" value = 2 mask = 3
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace.config @c(%core) {
    // expected-error @below {{field ID holds at most 31}}
    aie.trace.reg register = "Trace_Control1" field = "ID" value = 32
  }
}
