// Pools, and a channel that an endpoint names.
aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %far = aie.tile(2, 2)
  %own = aie.buffer(%tile) {sym_name = "own"} : memref<16xi32>
  %room = aie.lock(%tile) {sym_name = "room"}
  %ready = aie.lock(%tile) {sym_name = "ready"}
  aie.objectfifo.pool @table(%mem) {depth = 2 : i32, repeatCount = 2 : i32, initValues = [dense<1> : memref<16xi32>]} : memref<16xi32> {
    aie.objectfifo.segment @low {offset = 0 : i32, size = 8 : i32}
    aie.objectfifo.segment @high {offset = 8 : i32, size = 8 : i32}
  }
  aie.objectfifo.dma_endpoint @send(%mem) drains @table {segments = [@low], iterCount = 2 : i32, padValue = 3 : i32,
      dimensions = #aie<bd_dim_layout_array[<size = 8, stride = 1>]>,
      padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 4, const_pad_after = 4>]>}
  aie.objectfifo.dma_endpoint @spare(%mem) drains @table {segments = [@high], channelIndex = 2 : i32,
      packet = #aie.packet_info<pkt_type = 0, pkt_id = 1>}
  aie.objectfifo.pool @inbox(%tile) {depth = 1 : i32, buffers = [@own]} : memref<16xi32> {
    aie.objectfifo.segment @all {offset = 0 : i32, size = 16 : i32, produceLock = @room, consumeLock = @ready}
  }
  aie.objectfifo.pool @loose(%far) {depth = 1 : i32, disableSynchronization} : memref<16xi32> {
    aie.objectfifo.segment @low {offset = 0 : i32, size = 8 : i32}
    aie.objectfifo.segment @high {offset = 8 : i32, size = 8 : i32}
  }
  aie.objectfifo.dma_endpoint @receive(%tile) fills @inbox
  aie.objectfifo.dma_endpoint @pass(%tile) drains @inbox {channelIndex = 0 : i32}
  aie.objectfifo.dma_endpoint @enter(%far) fills @loose {channelIndex = 0 : i32}
  aie.objectfifo.core_endpoint @look(%far) drains @loose {segments = [@low]}
  aie.objectfifo.core_endpoint @peek(%far) drains @loose {segments = [@high]}
  aie.route from @send to [@receive, @second]
  aie.route_endpoint @second(%far) DMA
  %kept = aie.buffer(%far) : memref<16xi32>
  aie.mem(%far) {
    aie.dma_start(S2MM, @second, ^bd, ^end)
  ^bd:
    aie.dma_bd(%kept : memref<16xi32>)
    aie.next_bd ^bd
  ^end:
    aie.end
  }
}
