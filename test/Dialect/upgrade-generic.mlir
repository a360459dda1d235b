// Properties that an op no longer has must not be lost.
// RUN: tessera upgrade %s | FileCheck %s

// CHECK: aie.device(npu1)
"aie.device"() <{device = 4 : i32}> ({
  %tile = "aie.tile"() <{col = 0 : i32, row = 2 : i32}> : () -> index
  %lock = "aie.lock"(%tile) : (index) -> index
  // CHECK: aie.shim_dma_allocation @feed(%shim_noc_tile_1_0, MM2S, 0)
  "aie.shim_dma_allocation"() <{sym_name = @feed, channel_dir = 1 : i32, channel_index = 0 : i64, col = 1 : i64}> : () -> ()
  "aiex.runtime_sequence"() ({
  ^entry(%x: memref<64xi32>):
    %task = "aiex.dma_configure_task"(%tile) <{direction = 1 : i32, channel = 0 : i32}> ({
      // CHECK: aie.use_lock(%lock_0_2, AcquireGreaterEqual, %c3_i32)
      "aie.use_lock"(%lock) <{action = 2 : i32, value = 3 : i32}> : (index) -> ()
      // CHECK: aie.dma_bd(%arg0 : memref<64xi32> offset = 8 len = 4 sizes = [4] strides = [2])
      "aie.dma_bd"(%x) <{offset = 8 : i32, len = 4 : i32, dimensions = #aie<bd_dim_layout_array[<size = 4, stride = 2>]>}> : (memref<64xi32>) -> ()
      "aie.end"() : () -> ()
    }) : (index) -> index
    // CHECK: aiex.npu.write32(%c32_i32, %c9_i32) : i32, i32
    "aiex.ipu.write32"() <{address = 32 : ui32, value = 9 : ui32}> : () -> ()
    // CHECK: aiex.npu.address_patch(%c9_i32 : i32) {addr = 4 : ui32, arg_idx = 1 : i32}
    "aiex.npu.address_patch"() <{addr = 4 : ui32, arg_idx = 1 : i32, arg_plus = 9 : i32}> : () -> ()
  }) : () -> ()
  // CHECK: aie.runtime_sequence @sequence_1()
  "aiex.runtime_sequence"() ({}) : () -> ()
}) : () -> ()
