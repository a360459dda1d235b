// RUN: not tessera run --load-pdi-to-ctrl-pkt %s --scalar 0=1 2>&1 | FileCheck %s
// RUN: tessera run --expand-load-pdis %s --scalar 0=1

aie.device(npu2) @main {
  aie.runtime_sequence(%wanted: i32) {
    %zero = arith.constant 0 : i32
    %loads = arith.cmpi ne, %wanted, %zero : i32
    scf.if %loads {
      // CHECK: [[@LINE+1]]:7: error: {{.*}} is under run-time control flow, where control packets cannot go
      aiex.npu.load_pdi {device_ref = @other}
    }
  }
}
aie.device(npu2) @other {
  %mem = aie.tile(0, 1)
  aie.lock(%mem, 0) {init = 5 : i32}
}
