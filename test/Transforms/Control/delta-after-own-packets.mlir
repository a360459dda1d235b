// The sequence sends words of its own along the overlay, and they may change any register.
// RUN: rm -rf %t && tessera compile --load-pdi-to-ctrl-pkt --reconfigure=delta %s -o %t 2>&1 | FileCheck %s

aie.device(npu2) @main {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%packets: memref<3xi32>) {
    aiex.npu.load_pdi {device_ref = @other}
    // CHECK-NOT: remark
    aiex.npu.load_pdi {device_ref = @other}
    aiex.npu.write32 {address = 0x1D214 : ui32, column = 0 : i32, row = 0 : i32, value = 0 : ui32}
    // CHECK: [[@LINE+1]]:5: remark: @other is configured in full: control packets reach tile (0, 0)
    aiex.npu.load_pdi {device_ref = @other}
  }
}
aie.device(npu2) @other {
  %mem = aie.tile(0, 1)
  aie.lock(%mem, 0) {init = 5 : i32}
}
