// Printing is stable, and the generic form reads back as the same design.
// RUN: aie-opt %s -o %t
// RUN: aie-opt %t | diff %t -
// RUN: aie-opt --mlir-print-op-generic %s | aie-opt | diff %t -
// RUN: FileCheck %s < %t

// CHECK: aiex.scratchpad_parameter @gain : i16
aiex.scratchpad_parameter @gain : i16
aie.device(npu2) @blank {}

// CHECK: aie.device(npu2) {
aie.device(npu2) {
  // CHECK: %shim_noc_tile_0_0 = aie.tile(0, 0)
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // CHECK: aie.logical_tile<CoreTile>(1, ?)
  %free = aie.logical_tile<CoreTile>(1, ?)
  // CHECK: %lut = aie.buffer(%mem_tile_0_1) {sym_name = "lut"} : memref<4xi32> = dense<[1, 2, 4, 8]>
  %lut = aie.buffer(%mem) {sym_name = "lut"} : memref<4xi32> = dense<[1, 2, 4, 8]>
  %blocks = aie.buffer(%tile) : memref<4x!aiex.bfp<"v8bfp16ebs8">>
  %lock = aie.lock(%mem, 63) {init = 1 : i32}
  // CHECK: aie.objectfifo @rows(%mem_tile_0_1 dimensionsToStream [<size = 2, stride = 1>], {%tile_0_2, %{{.*}} dimensionsFromStream [<size = 1, stride = 1>]}, [1, 2, 2]) : !aie.objectfifo<memref<2xi32>> -> !aie.objectfifo<memref<1xi32>> = [dense<7> : memref<2xi32>]
  aie.objectfifo @rows(%mem dimensionsToStream [<stride = 1, size = 2>],
      {%tile, %free dimensionsFromStream [<size = 1, stride = 1>]}, [1, 2, 2])
      : !aie.objectfifo<memref<2xi32>> -> !aie.objectfifo<memref<1xi32>> = [dense<7> : memref<2xi32>]
  // CHECK: aie.shim_dma_allocation @feed(%shim_noc_tile_0_0, MM2S, 1, <pkt_type = 0, pkt_id = 2>)
  aie.shim_dma_allocation @feed(%shim, "MM2S", 1, <pkt_id = 2>)
  aie.route_endpoint @from(%shim) DMA
  aie.route_endpoint @to(%tile) Core {channelIndex = 0 : i32}
  // CHECK: aie.route from @from to [@to]
  aie.route from @from to [@to]
  aie.memtile_dma(%mem) {
    // CHECK: aie.dma_start(MM2S, 5, ^bb1, ^bb2, repeat_count = 3) {pad_value = 9 : i32}
    aie.dma_start(MM2S, 5, ^send, ^done, repeat_count = 3) {pad_value = 9 : i32}
  ^send:
    // CHECK: aie.dma_bd(%lut : memref<4xi32> len = 6 sizes = [4] strides = [1] pad [<const_pad_before = 1, const_pad_after = 1>])
    aie.dma_bd(%lut : memref<4xi32> len = 6 sizes = [4] strides = [1] pad [<const_pad_before = 1, const_pad_after = 1>])
    aie.next_bd ^done
  ^done:
    aie.end
  }
  aie.core(%tile) {
    aiex.wait_scratchpad_parameters
    %gain = aiex.read_scratchpad_parameter @gain : i16
    aie.end
    // CHECK: } {stack_address = 16384 : i32, stack_bank = 1 : i32}
  } {stack_bank = 1 : i32, stack_address = 16384 : i32}
  aie.trace @probe(%tile) {
    // CHECK: aie.trace.mode "Event-PC"
    aie.trace.mode "Event-PC"
    // CHECK: aie.trace.event<"CoreEventAIE2P::LOCK_STALL"> label = "idle"
    aie.trace.event<CoreEventAIE2P::LOCK_STALL> label = "idle"
    aie.trace.combo_event<0> <"TRUE"> AND_NOT <"NONE">
  }
  aie.trace.config @raw(%tile) packet_type = mem {
    // CHECK: value = 4294967295 mask = 255
    aie.trace.reg register = "Trace_Event0" value = 0xFFFFFFFF mask = 255
    aie.trace.reg register = "Trace_Event1" field = "Trace_Event4" value = MemEventAIE2P::TRUE
  }
  aie.runtime_sequence @go(%x: memref<64xi32>, %n: i32, %rows: i64) {
    aiex.npu.load_pdi {device_ref = @blank}
    // CHECK: aiex.dma_bd_pool_pop(0, 0) partition [4, 8) : i32
    %id = aiex.dma_bd_pool_pop(0, 0) partition [4, 8) : i32
    %task = aiex.dma_configure_task(%shim, S2MM, 0) repeat %n : i32 {
      // CHECK: offset = %arg1 len = 8 sizes = [%arg2, 4] strides = [8, 1]) bd_id_val %{{.*}} : i32
      aie.dma_bd(%x : memref<64xi32> offset = %n len = 8 sizes = [%rows, 4] strides = [8, 1]) bd_id_val %id : i32
      aie.end
    }
    aiex.dma_start_task(%task) {no_token}
    // CHECK: aiex.set_lock(%lock_0_1, %arg1)
    aiex.set_lock(%lock, %n)
    // CHECK: aiex.npu.address_patch(%arg2 : i64) addr %arg1 : i32 buffer %arg0 : memref<64xi32> {addr = 0 : ui32}
    aiex.npu.address_patch(%rows : i64) addr %n : i32 buffer %x : memref<64xi32> {addr = 0 : ui32}
    // CHECK: aiex.npu.update_from_scratchpad<mul>
    aiex.npu.update_from_scratchpad<mul> {state_table_idx = 1 : ui8, address = 0 : ui32}
  }
  aiex.cert.section @code {
    aiex.cert.page {
      aiex.cert.job(1) {
        // CHECK: aiex.cert.load_pdi(1, @code)
        aiex.cert.load_pdi(1, @code)
        aiex.cert.preempt(0, @code, @code)
      }
    }
  }
}
