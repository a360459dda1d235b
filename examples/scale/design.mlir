// y = 7 * x in a C++ kernel. The compiler places the tiles, and the sequence sets the factor.
aie.device(npu1) {
  %shim = aie.logical_tile<ShimNOCTile>(?, ?)
  %tile = aie.logical_tile<CoreTile>(?, ?)

  aie.objectfifo @x(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @y(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  %factor = aie.buffer(%tile) {sym_name = "factor"} : memref<1xi32>

  // `tessera run` finds scale.cc beside this file.
  func.func private @scale(memref<256xi32>, memref<256xi32>, i32) attributes {link_with = "scale.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %round = %zero to %forever step %one {
      %x = aie.objectfifo.acquire @x(Consume, 1) : memref<256xi32>
      %y = aie.objectfifo.acquire @y(Produce, 1) : memref<256xi32>
      // Read after the acquire: the sequence writes the factor before it sends any data.
      %k = memref.load %factor[%zero] : memref<1xi32>
      func.call @scale(%x, %y, %k) : (memref<256xi32>, memref<256xi32>, i32) -> ()
      aie.objectfifo.release @x(Consume, 1)
      aie.objectfifo.release @y(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%x: memref<4096xi32>, %y: memref<4096xi32>) {
    %seven = arith.constant 7 : i32
    aiex.npu.rtp_write(@factor, 0, %seven) : i32
    %fill = aiex.dma_configure_task_for @x {
      aie.dma_bd(%x : memref<4096xi32> offset = 0 len = 4096)
      aie.end
    }
    %drain = aiex.dma_configure_task_for @y {
      aie.dma_bd(%y : memref<4096xi32> offset = 0 len = 4096)
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%fill)
    aiex.dma_start_task(%drain)
    aiex.dma_await_task(%drain)
    aiex.dma_free_task(%fill)
  }
}
