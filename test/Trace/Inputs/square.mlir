// Four blocks of 256 words go through a mem tile to a core and back. All four kinds of unit trace.
!block = memref<256xi32>
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @fetch(%shim, {%mem}, 2 : i32) : !aie.objectfifo<!block>
  aie.objectfifo @values(%mem, {%tile}, 2 : i32) : !aie.objectfifo<!block>
  aie.objectfifo.link [@fetch] -> [@values]([] [])
  aie.objectfifo @squares(%tile, {%shim}, 2 : i32) : !aie.objectfifo<!block>
  func.func private @square(!block, !block) attributes {link_with = "square.o"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %forever = arith.constant 9223372036854775807 : index
    scf.for %i = %c0 to %forever step %c1 {
      %in = aie.objectfifo.acquire @values(Consume, 1) : !aie.objectfifosubview<!block>
      %x = aie.objectfifo.subview.access %in[0] : !aie.objectfifosubview<!block> -> !block
      %out = aie.objectfifo.acquire @squares(Produce, 1) : !aie.objectfifosubview<!block>
      %y = aie.objectfifo.subview.access %out[0] : !aie.objectfifosubview<!block> -> !block
      func.call @square(%x, %y) : (!block, !block) -> ()
      aie.objectfifo.release @values(Consume, 1)
      aie.objectfifo.release @squares(Produce, 1)
    }
    aie.end
  }

  aie.trace @core(%tile) {
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"INSTR_EVENT_1">
    aie.trace.event<"LOCK_STALL">
    aie.trace.event<"PORT_RUNNING_0">
    aie.trace.event<"PORT_RUNNING_1">
    aie.trace.port<0> port = DMA channel = 0 direction = S2MM
    aie.trace.port<1> port = DMA channel = 0 direction = MM2S
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @memory(%tile) {
    aie.trace.packet id = 7 type = mem
    aie.trace.event<"DMA_S2MM_0_FINISHED_BD">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @mem_tile(%mem) {
    aie.trace.event<"PORT_RUNNING_0">
    aie.trace.port<0> port = DMA channel = 0 direction = S2MM
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @shim(%shim) {
    aie.trace.event<"DMA_MM2S_0_FINISHED_TASK">
    aie.trace.event<"PORT_RUNNING_0">
    aie.trace.port<0> port = South channel = 2 direction = S2MM
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }

  aie.runtime_sequence(%x: memref<1024xi32>, %y: memref<1024xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32, egress_shim_col = 1 : i32}
    aie.trace.start_config @core
    aie.trace.start_config @memory
    aie.trace.start_config @mem_tile
    aie.trace.start_config @shim
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @squares} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @fetch} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @squares}
  }
}
