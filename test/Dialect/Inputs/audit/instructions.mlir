// The instructions of a sequence.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %knob = aie.buffer(%tile) {sym_name = "knob"} : memref<8xi32>
  %dial = aie.buffer(%tile) {sym_name = "dial"} : memref<8xi32>
  %free = aie.lock(%tile, 3)
  memref.global "private" constant @words : memref<2xi32> = dense<[1, 2]>
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.objectfifo_rearm_binding @again channels(%tile : index) locks(%free : index) {
      channel_dirs = array<i32: 0>, channel_indices = array<i32: 1>, lock_inits = array<i32: 2>,
      head_bd_ids = array<i32: 5>, repeat_counts = array<i32: 1>}
  aie.runtime_sequence(%x: memref<1024xi32>, %y: memref<1024xi32>) {
    %one = arith.constant 1 : i32
    %data = memref.get_global @words : memref<2xi32>
    aiex.npu.write32(%one, %one) {buffer = @knob} : i32, i32
    aiex.npu.maskwrite32(%one, %one, %one) {buffer = @dial} : i32, i32, i32
    aiex.npu.maskpoll(%one, %one, %one) {buffer = @knob} : i32, i32, i32
    aiex.npu.blockwrite(%data) {buffer = @knob, address = 1 : ui32} : memref<2xi32>
    %at = arith.constant 4096 : i32
    aiex.npu.write32(%at, %one) {column = 0 : i32, row = 2 : i32} : i32, i32
    aiex.npu.maskwrite32(%at, %one, %one) {column = 0 : i32, row = 2 : i32} : i32, i32, i32
    aiex.npu.maskpoll(%at, %one, %one) {column = 0 : i32, row = 2 : i32} : i32, i32, i32
    aiex.npu.blockwrite(%data) {column = 0 : i32, row = 2 : i32, address = 4096 : ui32} : memref<2xi32>
    aiex.npu.rtp_write(@knob, 0, %one) : i32
    aiex.npu.rtp_write(@dial, 0, %one) : i32
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 8][1, 1, 4, 8][0, 0, 16, 1]) {id = 2 : i64, metadata = @in, issue_token = true} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 4 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @in}
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.writebd {column = 0 : i32, row = 1 : i32, bd_id = 1 : i32, buffer_length = 64 : i32,
        buffer_offset = 0 : i32, enable_packet = 1 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32,
        packet_type = 0 : i32, d0_size = 4 : i32, d0_stride = 0 : i32, d1_size = 4 : i32, d1_stride = 0 : i32,
        d2_size = 4 : i32, d2_zero_after = 1 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 1 : i32,
        iteration_stride = 0 : i32, next_bd = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32,
        lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32,
        lock_acq_id = 0 : i32}
    aiex.npu.writebd {column = 0 : i32, row = 0 : i32, bd_id = 1 : i32, buffer_length = 64 : i32,
        buffer_offset = 0 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32,
        packet_type = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32,
        d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32,
        iteration_stride = 0 : i32, next_bd = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32,
        lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32,
        lock_acq_id = 0 : i32}
    aiex.npu.address_patch(%at : i32) {addr = 118820 : ui32, arg_idx = 0 : i32}
    aiex.npu.push_queue(0, 0, S2MM : 1) bd_id %one repeat %one {issue_token = true} : i32, i32
    aiex.npu.preempt {level = 1 : ui8}
    aiex.npu.create_scratchpad {size = 16 : ui32}
    aiex.npu.update_from_scratchpad<mul> {state_table_idx = 1 : ui8, address = 0 : ui32, buffer = @knob}
    aiex.npu.update_from_scratchpad {state_table_idx = 1 : ui8, address = 4096 : ui32, column = 0 : i32, row = 2 : i32}
    aiex.set_lock(%free, 7)
    aiex.dma_channel_reset(%tile, MM2S, 0)
    aiex.dma_channel_reset_for(@again)
    aiex.npu.load_pdi {id = 7 : i32}
  }
  aie.runtime_sequence @dynamic(%x: memref<1024xi32>, %n: i32) {
    aiex.npu.assert_bd_field(%n) {max = 63 : i32} : i32
    aiex.npu.assert_bd_divisible(%n) {divisor = 4 : i32} : i32
    %id = aiex.dma_bd_pool_pop(0, 0) partition [4, 8) : i32
    %task = aiex.dma_configure_task(%shim, S2MM, 0) bd_id %id : i32 {
      aie.dma_bd(%x : memref<1024xi32> len = %n)
      aie.end
    }
    aiex.dma_start_task(%task)
    aiex.dma_bd_pool_push(0, 0) partition [4, 8) bd_id %id : i32
  }
}
