// Transposes a 32 x 48 matrix with no core at all: a mem tile's DMA reads it back column by column.
aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)

  aie.objectfifo @rows(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<32x48xi32>>
  aie.objectfifo @columns(%mem dimensionsToStream [<size = 48, stride = 1>, <size = 32, stride = 48>],
                          {%shim}, 1 : i32) : !aie.objectfifo<memref<32x48xi32>>
  // Linked fifos share their buffers on the mem tile.
  aie.objectfifo.link [@rows] -> [@columns]([] [])

  aie.runtime_sequence(%in: memref<1536xi32>, %out: memref<1536xi32>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, 1536][0, 0, 0, 1]) {id = 0 : i64, metadata = @rows} : memref<1536xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 1536][0, 0, 0, 1]) {id = 1 : i64, metadata = @columns} : memref<1536xi32>
    aiex.npu.dma_wait {symbol = @columns}
  }
}
