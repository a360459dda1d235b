// Two cores share a table, and no lock tells the reader when it is filled.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %writer = aie.tile(0, 2)
  %reader = aie.tile(0, 3)
  aie.objectfifo @in(%shim, {%writer}, 1 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%reader, {%shim}, 1 : i32) : !aie.objectfifo<memref<64xi32>>
  %table = aie.buffer(%writer) {sym_name = "table"} : memref<64xi32> = dense<0>

  aie.core(%writer) {
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    memref.copy %x, %table : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  }

  aie.core(%reader) {
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %table, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }

  aie.runtime_sequence(%x: memref<64xi32>, %y: memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
