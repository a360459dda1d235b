// Each launch gives x + step + the number of earlier launches. A negative x makes the kernel crash.
aiex.scratchpad_parameter @step : i32
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @x(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @y(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  func.func private @count(memref<4xi32>, memref<4xi32>, i32) attributes {link_with = "count.o"}
  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %launches = arith.constant 3 : index
    scf.for %launch = %zero to %launches step %one {
      %x = aie.objectfifo.acquire @x(Consume, 1) : memref<4xi32>
      %y = aie.objectfifo.acquire @y(Produce, 1) : memref<4xi32>
      %step = aiex.read_scratchpad_parameter @step : i32
      func.call @count(%x, %y, %step) : (memref<4xi32>, memref<4xi32>, i32) -> ()
      aie.objectfifo.release @x(Consume, 1)
      aie.objectfifo.release @y(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%x: memref<4xi32>, %y: memref<4xi32>) {
    // FULL-ELF aiex.npu.load_pdi {device_ref = @main}
    aiex.sync_scratchpad_parameters_from_host
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @x} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @y} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @y}
  }
}
