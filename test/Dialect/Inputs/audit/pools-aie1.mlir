// A pool with a lock for each buffer.
aie.device(xcvc1902) {
  %tile = aie.tile(2, 3)
  %state = aie.lock(%tile) {sym_name = "state"}
  aie.objectfifo.pool @ring(%tile) {depth = 1 : i32, locks = [@state]} : memref<16xi32> {
    aie.objectfifo.segment @all {offset = 0 : i32, size = 16 : i32}
  }
  aie.objectfifo.dma_endpoint @receive(%tile) fills @ring {channelIndex = 0 : i32}
  aie.objectfifo.dma_endpoint @send(%tile) drains @ring {channelIndex = 0 : i32}
}
