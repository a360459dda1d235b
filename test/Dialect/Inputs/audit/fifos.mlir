// Object fifos of each kind.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(2, 2)
  %d = aie.tile(4, 4)
  %shim2 = aie.tile(2, 0)
  %mem2 = aie.tile(2, 1)
  %mem4 = aie.tile(4, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @low(%mem dimensionsToStream [<size = 2, stride = 1>, <size = 8, stride = 2>],
      {%a dimensionsFromStream [<size = 4, stride = 1>, <size = 4, stride = 4>]}, 2 : i32)
      {cons_dma_channels = array<i32: 0>} : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @high(%mem, {%b}, 2 : i32) {packet, packet_id = 3 : i8} : !aie.objectfifo<memref<48xi32>>
  aie.objectfifo.link [@in] -> [@low, @high]([] [0, 16])
  aie.objectfifo @left(%a, {%mem2}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @right(%b, {%mem2}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%mem2, {%shim2}, 2 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo.link [@left, @right] -> [@out]([0, 16] [])
  aie.objectfifo @near(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @beside(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.allocate @near(%b)
  aie.objectfifo @edged(%mem4 dimensionsToStream [<size = 14, stride = 1>], {%d}, 1 : i32)
      {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 1>]>}
      : !aie.objectfifo<memref<16xi32>> = [dense<7> : memref<16xi32>]
  aie.objectfifo @halves(%d, {%c}, 2 : i32) : !aie.objectfifo<memref<16xi32>> -> !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @words(%c, {%d}, 2 : i32) {aie_stream = 0 : i32, aie_stream_port = 0 : i32} : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @fed(%shim2, {%c}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @fed_too(%shim2, {%mem4}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  %host = aie.external_buffer : memref<16xi32>
  aie.objectfifo.register_external_buffers @fed(%shim2, {%host}) : (memref<16xi32>)

  aie.core(%a) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %many = arith.constant 6 : index
    %five = arith.constant 5 : i32
    scf.for %i = %zero to %many step %one {
      %view = aie.objectfifo.acquire @near(Produce, 2) : !aie.objectfifosubview<memref<16xi32>>
      %object = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<16xi32>> -> memref<16xi32>
      memref.store %five, %object[%zero] : memref<16xi32>
      aie.objectfifo.release @near(Produce, 1)
    }
    %more = aie.objectfifo.acquire @beside(Produce, 1) : !aie.objectfifosubview<memref<16xi32>>
    aie.objectfifo.release @beside(Produce, 1)
    aie.end
  }
  aie.runtime_sequence() {
    aiex.dma_channel_reset_for(@low)
    aiex.dma_channel_reset_for(@left)
  }
}
