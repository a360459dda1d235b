// The core reads a table that nothing has filled.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %table = aie.buffer(%tile) {sym_name = "table"} : memref<64xi32>

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %rounds = arith.constant 0x7FFFFFFF : index
    scf.for %round = %zero to %rounds step %one {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
      memref.copy %table, %y : memref<64xi32> to memref<64xi32>
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%x: memref<4096xi32>, %y: memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
