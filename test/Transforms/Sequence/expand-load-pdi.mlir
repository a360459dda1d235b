// RUN: aie-opt --aie-expand-load-pdi %s | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: aie-opt --aie-expand-load-pdi=reconfigure=delta %s 2> %t | FileCheck %s --check-prefixes=CHECK,DELTA
// RUN: FileCheck %s --check-prefix=REMARK < %t

aie.device(npu2) @main {
  // A lone load would be skipped on the second launch, so both empty images load.
  // CHECK-LABEL: @lone
  // CHECK: load_pdi {device_ref = @empty_0, expand_mode = 0 : i32}
  // CHECK-NEXT: load_pdi {device_ref = @empty_1, expand_mode = 0 : i32}
  // CHECK-NEXT: write32(%{{.*}}, %c5_i32)
  // CHECK-NEXT: load_pdi {device_ref = @six, expand_mode = 0 : i32}
  aie.runtime_sequence @lone() {
    aiex.npu.load_pdi {device_ref = @five}
    aiex.npu.load_pdi {device_ref = @six, expand_mode = 0 : i32}
  }

  // CHECK-LABEL: @pair
  // CHECK: load_pdi {device_ref = @empty_0
  // DELTA-NEXT: load_pdi {device_ref = @empty_1
  // CHECK-NEXT: write32(%{{.*}}, %c5_i32)
  // FULL-NEXT: load_pdi {device_ref = @empty_1
  // CHECK-NEXT: write32(%{{.*}}, %c6_i32)
  aie.runtime_sequence @pair() {
    aiex.npu.load_pdi {device_ref = @five}
    aiex.npu.load_pdi {device_ref = @six}
  }

  // CHECK-LABEL: @unknown
  // CHECK: load_pdi {device_ref = @empty_0
  // CHECK: load_pdi {device_ref = @empty_1
  // CHECK-NEXT: write32(%{{.*}}, %c6_i32)
  aie.runtime_sequence @unknown(%address: i32) {
    aiex.npu.load_pdi {device_ref = @five}
    aiex.npu.write32(%address, %address) : i32, i32
    // REMARK: [[@LINE+1]]:5: remark: @six is configured in full: the effect of 'aiex.npu.write32'
    aiex.npu.load_pdi {device_ref = @six}
  }

  // CHECK-LABEL: @runs_ahead
  aie.runtime_sequence @runs_ahead() {
    aiex.npu.load_pdi {device_ref = @source}
    // REMARK: [[@LINE+1]]:5: remark: @six is configured in full: core tile (0, 2) produces without waiting
    aiex.npu.load_pdi {device_ref = @six}
  }

  // CHECK-LABEL: @late
  // CHECK: write32(%[[LOCK:.*]], %c5_i32)
  // CHECK-NEXT: write32(%[[LOCK]], %c0_i32)
  aie.runtime_sequence @late() {
    aiex.npu.load_pdi {device_ref = @blank, expand_mode = 0 : i32}
    aiex.npu.write_config @five
    aiex.npu.write_teardown @five
  }
}
aie.device(npu2) @blank {}
aie.device(npu2) @source {
  %tile = aie.tile(0, 2)
  %full = aie.lock(%tile, 0)
  aie.core(%tile) {
    aie.use_lock(%full, Release, 1)
    aie.end
  }
}
aie.device(npu2) @five {
  %mem = aie.tile(0, 1)
  aie.lock(%mem, 0) {init = 5 : i32}
}
aie.device(npu2) @six {
  %mem = aie.tile(0, 1)
  aie.lock(%mem, 0) {init = 6 : i32}
}
// CHECK: aie.device(npu2) @empty_0
// CHECK: aie.device(npu2) @empty_1
