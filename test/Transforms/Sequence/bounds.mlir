// A transfer stays in its buffer, and means by each number what the design says.
// RUN: aie-opt --split-input-file --verify-diagnostics --aie-check-descriptor-bounds \
// RUN:   --aie-lower-scratchpad-parameters --aie-decompose-large-dma-bd --aie-assign-runtime-sequence-bd-ids \
// RUN:   --aie-dma-tasks-to-npu --aie-dma-to-npu %s -o /dev/null

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  // expected-note @below {{declared here}}
  %a = aie.buffer(%mem) {sym_name = "a"} : memref<64xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // expected-error @below {{reaches element 79 of @a, which has 64}}
    aie.dma_bd(%a : memref<64xi32> offset = 16)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  // expected-note @below {{declared here}}
  %a = aie.buffer(%mem) {sym_name = "a"} : memref<64xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // expected-error @below {{reaches element 67 of @a}}
    aie.dma_bd(%a : memref<64xi32> offset = 16 len = 16 sizes = [4, 4] strides = [16, 1])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  // expected-note @below {{declared here}}
  %a = aie.buffer(%mem) {sym_name = "a"} : memref<64xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // expected-error @below {{reaches element 79 of @a}}
    aie.dma_bd(%a : memref<64xi32> len = 16) {iteration = #aie.bd_iteration<size = 3, stride = 32, current = 0>}
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %a = aie.buffer(%mem) {sym_name = "a"} : memref<64xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // The length ends this pattern in time.
    aie.dma_bd(%a : memref<64xi32> offset = 16 len = 12 sizes = [4, 4] strides = [16, 1])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<?xi8>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{a len of 2147483652}}
      aie.dma_bd(%x : memref<?xi8> len = 2147483652)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<?xi8>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{an offset of 4000000000}}
      aie.dma_bd(%x : memref<?xi8>, 4000000000, 4)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-note @below {{it has the type}}
    %v = memref.reinterpret_cast %x to offset: [0], sizes: [2, 4], strides: [8, 1] : memref<64xi32> to memref<2x4xi32, strided<[8, 1]>>
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{a strided view that is not contiguous}}
      aie.dma_bd(%v : memref<2x4xi32, strided<[8, 1]>>)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  // expected-note @below {{it has the type}}
  aie.runtime_sequence(%x: memref<4x4xi32, affine_map<(i, j) -> (j, i)>>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{strided memory that is not contiguous}}
      aie.dma_bd(%x : memref<4x4xi32, affine_map<(i, j) -> (j, i)>>)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.buffer(%mem) {sym_name = "a", address = 0 : i32} : memref<64xi32>
  aie.runtime_sequence() {
    %v = memref.reinterpret_cast %a to offset: [0], sizes: [128], strides: [1] : memref<64xi32> to memref<128xi32>
    %task = aiex.dma_configure_task(%mem, MM2S, 0) {
      // expected-error @below {{ends at byte 512 of a buffer of 256}}
      aie.dma_bd(%v : memref<128xi32>)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.buffer(%mem) {sym_name = "a", address = 0 : i32} : memref<64xi32>
  %east = aie.tile(1, 1)
  aie.runtime_sequence() {
    %task = aiex.dma_configure_task(%east, MM2S, 4) {
      // expected-error @below {{channel 4 of tile (1, 1) reaches only that tile's own memory}}
      aie.dma_bd(%a : memref<64xi32>)
      aie.end
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.buffer(%mem) {sym_name = "a", address = 0 : i32} : memref<64xi32>
  aie.runtime_sequence() {
    %v = arith.constant 1 : i32
    // expected-error @below {{writes word 64, which lies past the 256 bytes of @a}}
    aiex.npu.rtp_write(@a, 64, %v) : i32
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-warning @below {{ends at byte 272 of argument 0}}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 4][2, 1, 1, 32][32, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 8][2, 1, 1, 32][32, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<9000xi32>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{an out-of-order transfer is one packet}}
      aie.dma_bd(%x : memref<9000xi32> len = 2066 sizes = [1033, 2] strides = [4, 2]) {out_of_order_id = 1 : i32, packet = #aie.packet_info<pkt_type = 0, pkt_id = 1>}
      aie.end
    }
  }
}

// -----

aiex.scratchpad_parameter @more : i32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-error @below {{whose step is 8 elements}}
      aie.dma_bd(%x : memref<64xi32> len = 16 sizes = [2, 8] strides = [16, 1]) {length_parameter = @more, length_unit = 4 : i32}
      aie.end
    }
  }
}

// -----

aie.device(xcve2302) {
  %shim = aie.tile(2, 0)
  // expected-note @below {{declared here}}
  %a = aie.external_buffer {sym_name = "a"} : memref<64xi32>
  aie.shim_dma(%shim) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // expected-error @below {{reaches element 79 of @a, which has 64}}
    aie.dma_bd(%a : memref<64xi32> offset = 16 len = 64)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}
