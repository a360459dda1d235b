// Two copies run side by side, and the sequence waits for only one before it reuses a descriptor of
// the other.
!object = memref<64xi32>
!whole = memref<256xi32>
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @left_in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<!object>
  aie.objectfifo @left_out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<!object>
  aie.objectfifo.link [@left_in] -> [@left_out]([] [])
  aie.objectfifo @right_in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<!object>
  aie.objectfifo @right_out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<!object>
  aie.objectfifo.link [@right_in] -> [@right_out]([] [])

  aie.runtime_sequence(%x: !whole, %y: !whole) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @right_in} : !whole
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 64][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @right_in} : !whole
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 128][1, 1, 1, 128][0, 0, 0, 1]) {id = 2 : i64, metadata = @left_in} : !whole
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 128][1, 1, 1, 128][0, 0, 0, 1]) {id = 3 : i64, metadata = @left_out} : !whole
    aiex.npu.dma_wait {symbol = @left_out}
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 1 : i64, metadata = @right_out} : !whole
    aiex.npu.dma_wait {symbol = @right_out}
  }
}
