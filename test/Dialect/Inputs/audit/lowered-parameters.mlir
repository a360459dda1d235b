// Scratchpad parameters that have their entries already.
aiex.scratchpad_parameter @start : i32 {state_table_idx = 0 : ui8, kind = 1 : i32}
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 1)
  aie.runtime_sequence(%x: memref<256xi32>) {
    %zero = arith.constant 0 : i32
    aiex.npu.create_scratchpad {size = 32 : ui32}
    %send = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<256xi32> len = 32)
          {offset_state_table_idx = 0 : ui8, length_state_table_idx = 1 : ui8, length_unit = 16 : i32, length_core_encoded}
      aie.end
    }
    aiex.dma_start_task(%send) {repeat_state_table_idx = 2 : ui8}
    aiex.npu.push_queue(0, 0, S2MM : 1) bd_id %zero repeat %zero {issue_token = false, repeat_state_table_idx = 2 : ui8} : i32, i32
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 12 : i64, metadata = @in,
        offset_state_table_idx = 0 : ui8, length_state_table_idx = 1 : ui8, length_unit = 16 : i64} : memref<256xi32>
  }
}
