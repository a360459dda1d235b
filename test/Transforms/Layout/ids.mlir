// RUN: aie-opt --split-input-file --verify-diagnostics --aie-assign-lock-ids --aie-assign-bd-ids %s | FileCheck %s

// CHECK-LABEL: @locks
// CHECK: aie.lock(%tile_0_2, 1)
// CHECK: aie.lock(%tile_0_2, 0)
// CHECK: aie.lock(%tile_0_2, 2)
// CHECK: aie.lock(%tile_0_3, 0)
aie.device(npu1) @locks {
  %t = aie.tile(0, 2)
  %u = aie.tile(0, 3)
  %a = aie.lock(%t)
  %b = aie.lock(%t, 0)
  %c = aie.lock(%t)
  %d = aie.lock(%u)
}

// -----

// CHECK-LABEL: @descriptors
// CHECK: {bd_id = 1 : i32, next_bd_id = 0 : i32}
// CHECK: {bd_id = 0 : i32, next_bd_id = 1 : i32}
// CHECK: {bd_id = 24 : i32}
// CHECK: head_bd_ids = array<i32: 24>
// CHECK-SAME: repeat_counts = array<i32: 3>
aie.device(npu1) @descriptors {
  %m = aie.tile(0, 1)
  %b = aie.buffer(%m) : memref<16xi32>
  aie.memtile_dma(%m) {
    aie.dma_start(S2MM, 0, ^ping, ^odd)
  ^ping:
    aie.dma_bd(%b : memref<16xi32>)
    aie.next_bd ^pong
  ^pong:
    aie.dma_bd(%b : memref<16xi32>) {bd_id = 0 : i32}
    aie.next_bd ^ping
  ^odd:
    aie.dma_start(MM2S, 1, ^once, ^end, repeat_count = 3)
  ^once:
    aie.dma_bd(%b : memref<16xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.objectfifo_rearm_binding @again channels(%m : index) locks()
      {channel_dirs = array<i32: 1>, channel_indices = array<i32: 1>, lock_inits = array<i32>}
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-note @below {{first taken here}}
  %a = aie.lock(%t, 3)
  // expected-error @below {{lock 3 of core tile (0, 2) is used twice}}
  %b = aie.lock(%t, 3)
}

// -----

aie.device(npu1) {
  %m = aie.tile(0, 1)
  %b = aie.buffer(%m) : memref<16xi32>
  aie.memtile_dma(%m) {
    aie.dma_start(MM2S, 1, ^bd, ^end)
  ^bd:
    // expected-error @below {{has bd_id 2, but channel MM2S 1 of mem tile (0, 1) can use only 24 to 47}}
    aie.dma_bd(%b : memref<16xi32>) {bd_id = 2 : i32}
    aie.next_bd ^end
  ^end:
    aie.end
  }
}
