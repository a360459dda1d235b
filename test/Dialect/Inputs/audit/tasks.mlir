// Tasks, chains and scratchpad parameters.
aiex.scratchpad_parameter @gain : i16
aiex.scratchpad_parameter @bias : i16
aiex.scratchpad_parameter @start : i32
aiex.scratchpad_parameter @extra : i32
aiex.scratchpad_parameter @again : i32
aiex.scratchpad_parameter @idle : i32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %other = aie.tile(1, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %slot = aie.buffer(%mem) : memref<64xi32>
  %seen = aie.buffer(%tile) {sym_name = "seen"} : memref<2xi16>
  aie.shim_dma_allocation @in(%other, MM2S, 0)
  aie.shim_dma_allocation @out(%other, S2MM, 0)
  aie.bd_chain @whole(%data: memref<256xi32>) {
    aie.dma_bd(%data : memref<256xi32>)
    aie.end
  }
  aie.bd_chain @half(%data: memref<256xi32>) {
    aie.dma_bd(%data : memref<256xi32> len = 128)
    aie.end
  }
  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %gain = aiex.read_scratchpad_parameter @gain : i16
    %bias = aiex.read_scratchpad_parameter @bias : i16
    %difference = arith.subi %gain, %bias : i16
    memref.store %difference, %seen[%zero] : memref<2xi16>
    aie.end
  }
  aie.runtime_sequence(%x: memref<256xi32>) {
    %send = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<256xi32> len = 32) {offset_parameter = @start, length_parameter = @extra, length_unit = 16 : i32}
      aie.end
    } {repeat_count = 9 : i32}
    aiex.dma_start_task(%send) {repeat_parameter = @again}
    %take = aiex.dma_configure_task(%mem, S2MM, 0) {
      aie.dma_bd(%slot : memref<64xi32>) {packet = #aie.packet_info<pkt_id = 5>}
      aie.end
    }
    aiex.dma_start_task(%take)
    %named = aiex.dma_configure_task_for @in {
      aie.dma_bd(%x : memref<256xi32>)
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%named)
    %back = aiex.dma_configure_task_for @out {
      aie.dma_bd(%x : memref<256xi32>)
      aie.end
    }
    aiex.dma_start_task(%back)
    %0 = aiex.dma_start_bd_chain @whole(%x) : (memref<256xi32>) on (%shim, S2MM, 0)
    %1 = aiex.dma_start_bd_chain @half(%x) : (memref<256xi32>) on (%shim, S2MM, 1)
    %2 = aiex.dma_start_bd_chain_for @whole(%x) : (memref<256xi32>) for @in
    %3 = aiex.dma_start_bd_chain_for @half(%x) : (memref<256xi32>) for @out
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 12 : i64, metadata = @in,
        offset_parameter = @start, length_parameter = @extra, length_unit = 16 : i64} : memref<256xi32>
  }
}
