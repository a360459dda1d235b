// RUN: aie-opt --split-input-file --verify-diagnostics %s

// The second launch finds @blank loaded already.
aie.device(npu2) @blank {}
aie.device(npu2) @work { %t = aie.tile(0, 2) }
aie.device(npu2) {
  aie.runtime_sequence() {
    aiex.npu.load_pdi {device_ref = @blank}
    // expected-error @below {{the firmware skips the load of @blank}}
    // expected-note @below {{still in place}}
    aiex.npu.write_config @work
  }
}

// -----

// A teardown at the end clears the array for the next launch.
aie.device(npu2) @work { %t = aie.tile(0, 2) }
aie.device(npu2) {
  aie.runtime_sequence() {
    aiex.npu.write_config @work
    aiex.npu.write_teardown @work
    // expected-error @below {{must follow a write_config of @work}}
    aiex.npu.write_teardown @work
  }
}

// -----

aie.device(npu1) @older {}
aie.device(npu2) {
  aie.runtime_sequence() {
    // expected-error @below {{runs on npu2, but @older is for npu1}}
    aiex.configure @older {}
  }
}
