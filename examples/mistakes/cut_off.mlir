// The sequence loads the next design without waiting for the output of this one.
!whole = memref<4096xi32>
aie.device(npu2_1col) @next {}
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<!whole>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<!whole>
  aie.objectfifo.link [@in] -> [@out]([] [])

  aie.runtime_sequence(%x: !whole, %y: !whole) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : !whole
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @in, issue_token = true} : !whole
    aiex.npu.dma_wait {symbol = @in}
    aiex.npu.load_pdi {device_ref = @next}
  }
}
