// A setting that could have no effect, or a wrong one, is refused by name.
// RUN: aie-opt --split-input-file --verify-diagnostics --aie-objectFifo-stateful-transform %s

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f has padDimensions, but starts on core tile (0, 2)}}
  aie.objectfifo @f(%tile dimensionsToStream [<size = 6, stride = 1>], {%mem}, 1 : i32) {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 1>]>} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f has 1 padDimensions for 0 dimensionsToStream}}
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 1>]>} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{send 6 elements with their padDimensions, but each object has 8}}
  aie.objectfifo @f(%mem dimensionsToStream [<size = 4, stride = 1>], {%tile}, 1 : i32) {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 1>]>} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  // expected-error @below {{which the objects of @in do not fill}}
  aie.objectfifo @f(%mem dimensionsToStream [<size = 2, stride = 1>], {%tile}, 1 : i32) {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 1>]>} : !aie.objectfifo<memref<4xi32>> = [dense<0> : memref<4xi32>]
  aie.objectfifo.link [@in] -> [@f]([] [])
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f has dimensionsFromStream that move 4 elements, but each buffer holds 8}}
  aie.objectfifo @f(%mem, {%tile dimensionsFromStream [<size = 2, stride = 1>, <size = 2, stride = 2>]}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<12xi32>>
  // expected-error @below {{move 8 elements, but each buffer holds 12}}
  aie.objectfifo @f(%mem dimensionsToStream [<size = 2, stride = 1>, <size = 4, stride = 2>], {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-note @below {{this link keeps its data in}}
  aie.objectfifo.link [@in] -> [@f]([] [])
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-error @below {{reach element 14, but each segment holds 8}}
  aie.objectfifo @f(%mem dimensionsToStream [<size = 8, stride = 2>], {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @g(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-note @below {{this link keeps its data in}}
  aie.objectfifo.link [@in] -> [@f, @g]([] [0, 8])
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<32xi32>>
  // expected-error @below {{need one more dimension for the objects that share a buffer}}
  aie.objectfifo @f(%mem dimensionsToStream [<size = 2, stride = 1>, <size = 2, stride = 2>, <size = 2, stride = 4>, <size = 2, stride = 8>], {%tile}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-note @below {{this link keeps its data in}}
  aie.objectfifo.link [@in] -> [@f]([] [])
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-error @below {{has the offset 4, but with one input and one output}}
  aie.objectfifo.link [@in] -> [@f]([] [4])
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<20xi32>>
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @g(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-error @below {{no fifo would move the elements of @in before it}}
  aie.objectfifo.link [@in] -> [@f, @g]([] [4, 12])
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f has plio = true, but no end on a shim tile}}
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) {plio = true} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f has a repeat_count, but a depth of 0 on mem tile (0, 1)}}
  aie.objectfifo @f(%mem, {%tile}, [0, 2]) {repeat_count = 2 : i32} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %tile = aie.tile(0, 2)
  // expected-error @below {{is allocated in shared memory, but its packet needs a stream}}
  aie.objectfifo @f(%tile, {%tile}, 1 : i32) {packet} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.allocate @f(%tile)
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %east = aie.tile(1, 1)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-error @below {{shares its buffers with @in, which is allocated on mem tile (1, 1)}}
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@f]([] [])
  aie.objectfifo.allocate @in(%east)
  aie.objectfifo.allocate @f(%mem)
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f asks for packets, but has no descriptors on core tile (0, 2)}}
  aie.objectfifo @f(%tile, {%mem}, 1 : i32) {packet, aie_stream = 0 : i32, aie_stream_port = 0 : i32} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%shim, {%tile}, 1 : i32) {packet_id = 3 : i8} : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence(%x: memref<8xi32>) {
    %task = aiex.dma_configure_task_for @f {
      // expected-error @below {{sends packets with id 4 into @f, which carries id 3}}
      aie.dma_bd(%x : memref<8xi32>) {packet = #aie.packet_info<pkt_type = 0, pkt_id = 4>}
      aie.end
    }
  }
}
