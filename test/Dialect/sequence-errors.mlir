// RUN: aie-opt --split-input-file --verify-diagnostics %s

aie.device(npu1) {
  %s = aie.tile(0, 0)
  aie.shim_dma_allocation @feed(%s, MM2S, 0)
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{cannot be encoded}}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][65, 1, 1, 4][4, 0, 0, 1]) {id = 0 : i64, metadata = @feed} : memref<64xi32>
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  aie.shim_dma_allocation @feed(%s, MM2S, 0)
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{has a burst length of 512 bytes}}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @feed, burst_length = 512 : i64} : memref<64xi32>
  }
}

// -----

aie.device(npu1) {
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{has run-time entries}}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, %n][0, 0, 0, 1]) {id = 0 : i64, metadata = @later} : memref<64xi32>
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    %k = aiex.dma_configure_task(%s, MM2S, 0) {
      // expected-error @below {{reaches element 64 of a buffer of 64}}
      aie.dma_bd(%x : memref<64xi32> offset = 1 len = 64)
      aie.end
    }
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) {sym_name = "b"} : memref<2xi32>
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{reaches byte 11 of @b, which has 8}}
    aiex.npu.write32 {buffer = @b, address = 2 : ui32, value = 0 : ui32}
  }
}

// -----

aie.device(npu1) {
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{the repeat count is 256}}
    aiex.npu.push_queue(0, 0, MM2S : 0) {bd_id = 0 : i32, repeat_count = 256 : i32, issue_token = false}
  }
}

// -----

aie.device(npu1) {
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    aiex.npu.create_scratchpad {size = 8 : ui32}
    // expected-error @below {{the index into a scratchpad of 8 bytes is 2}}
    aiex.npu.update_from_scratchpad {state_table_idx = 2 : ui8, address = 0 : ui32}
  }
}

// -----

aie.device(npu1) {
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{the end of the partition is 17}}
    %id = aiex.dma_bd_pool_pop(0, 0) partition [8, 17) : i32
  }
}

// -----

aie.device(npu1) {
  aie.runtime_sequence(%x: memref<64xi32>, %n: i64) {
    // expected-error @below {{needs 'value'}}
    aiex.npu.write32 {address = 0 : ui32}
  }
}
