// RUN: aie-opt --aie-verify-runtime-rearm --aie-lower-dma-channel-reset --aie-dma-to-npu \
// RUN:   --aie-lower-set-lock --aie-lower-core-reset %s | aie-translate --aie-npu-to-binary --aie-output-binary -o %t
// RUN: tessera disasm %t | FileCheck %s

// CHECK: (1, 2) CORE_CONTROL = 0x00000002 mask 0x2
// CHECK-NEXT: (1, 2) CORE_CONTROL = 0x00000000 mask 0x2
// CHECK-NEXT: (1, 2) DMA_MM2S_0_CTRL = 0x00000002 mask 0x2
// CHECK-NEXT: (1, 2) DMA_MM2S_0_CTRL = 0x00000000 mask 0x2
// CHECK-NEXT: (1, 2) LOCK3_VALUE = 0x00000007
// CHECK-NEXT: (1, 2) DMA_S2MM_1_CTRL = 0x00000002 mask 0x2
// CHECK-NEXT: (1, 2) DMA_S2MM_1_CTRL = 0x00000000 mask 0x2
// CHECK-NEXT: (1, 2) LOCK3_VALUE = 0x00000002
// CHECK-NEXT: (1, 2) DMA_S2MM_1_START_QUEUE = 0x00010005
aie.device(npu2) {
  %tile = aie.tile(1, 2)
  %free = aie.lock(%tile, 3)
  aie.objectfifo_rearm_binding @again channels(%tile : index) locks(%free : index) {
      channel_dirs = array<i32: 0>, channel_indices = array<i32: 1>, lock_inits = array<i32: 2>,
      head_bd_ids = array<i32: 5>, repeat_counts = array<i32: 1>}
  aie.runtime_sequence() {
    aiex.core_reset(%tile)
    aiex.dma_channel_reset(%tile, MM2S, 0)
    aiex.set_lock(%free, 7)
    aiex.dma_channel_reset_for(@again)
  }
}
