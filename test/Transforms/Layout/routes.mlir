// RUN: aie-opt --split-input-file --verify-diagnostics --aie-assign-bd-ids --aie-resolve-routes %s | FileCheck %s --implicit-check-not=aie.route

// CHECK-LABEL: @chosen_channels
// CHECK: aie.shim_dma_allocation @source(%shim_noc_tile_0_0, MM2S, 1)
// CHECK: aiex.dma_configure_task_for @source
// CHECK: %[[TASK:.*]] = aiex.dma_configure_task(%mem_tile_0_1, S2MM, 1)
// CHECK: {issue_token = true, repeat_count = 2 : i32}
// CHECK: aiex.dma_start_task(%[[TASK]])
// CHECK: aie.flow(%shim_noc_tile_0_0, DMA : 1, %mem_tile_0_1, DMA : 1)
// CHECK: aie.flow(%shim_noc_tile_0_0, DMA : 1, %tile_0_2, Core : 0)
aie.device(npu2) @chosen_channels {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %core = aie.tile(0, 2)
  %b = aie.buffer(%mem) : memref<64xi32>
  aie.flow(%shim, DMA : 0, %mem, DMA : 0)
  aie.route_endpoint @source(%shim) DMA
  aie.route_endpoint @store(%mem) DMA
  aie.route_endpoint @stream(%core) Core
  aie.route from @source to [@store, @stream]
  aie.runtime_sequence(%x : memref<64xi32>) {
    %send = aiex.dma_configure_task_for @source {
      aie.dma_bd(%x : memref<64xi32>)
      aie.end
    }
    %take = aiex.dma_configure_task_for @store {
      aie.dma_bd(%b : memref<64xi32>)
      aie.end
    } {issue_token = true, repeat_count = 2 : i32}
    aiex.dma_start_task(%take)
  }
}

// -----

// CHECK-LABEL: @reset
// CHECK: aiex.dma_channel_reset(%tile_0_2, S2MM, 1)
// CHECK: aiex.set_lock(%free, 2)
// CHECK: aiex.set_lock(%full, 0)
// CHECK: aiex.npu.push_queue(0, 2, S2MM : 1) bd_id %c5_i32
aie.device(npu2) @reset {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  %b = aie.buffer(%core) : memref<64xi32>
  %free = aie.lock(%core) {init = 2 : i32, sym_name = "free"}
  %full = aie.lock(%core) {sym_name = "full"}
  aie.route_endpoint @source(%shim) DMA
  aie.route_endpoint @sink(%core) DMA {channelIndex = 1 : i32}
  aie.route from @source to [@sink]
  aie.mem(%core) {
    aie.dma_start(S2MM, 1, ^bd, ^end)
  ^bd:
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    aie.dma_bd(%b : memref<64xi32>) {bd_id = 5 : i32}
    aie.use_lock(%full, Release, 1)
    aie.next_bd ^bd
  ^end:
    aie.end
  }
  aie.runtime_sequence() {
    aiex.dma_channel_reset_for(@sink)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  // expected-note @below {{channel 0 is taken here}}
  aie.shim_dma_allocation @a(%shim, MM2S, 0)
  // expected-note @below {{channel 1 is taken here}}
  aie.shim_dma_allocation @b(%shim, MM2S, 1)
  // expected-error @below {{finds no free DMA channel to send on shim NoC tile (0, 0)}}
  aie.route_endpoint @source(%shim) DMA
  aie.route_endpoint @sink(%core) DMA
  aie.route from @source to [@sink]
}
