// RUN: aie-opt --split-input-file --verify-diagnostics --aie-lower-scratchpad-parameters \
// RUN:   --aie-verify-runtime-rearm --aie-materialize-runtime-sequences --aie-unroll-runtime-sequence-loops \
// RUN:   --aie-lower-dynamic-bd-pool --aie-assign-runtime-sequence-bd-ids --aie-dma-tasks-to-npu %s

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c17 = arith.constant 17 : index
    scf.for %i = %c0 to %c17 step %c1 {
      // expected-error @+2 {{all 16 that MM2S 0 can use are taken: 16 by tasks}}
      // expected-note @+1 {{one of those tasks}}
      %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) aie.end }
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-note @+1 {{this task holds it}}
    %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) {bd_id = 3 : i32} aie.end }
    // expected-error @+1 {{bd_id 3, which is still in use}}
    %b = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) {bd_id = 3 : i32} aie.end }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) aie.end }
    // expected-note @+1 {{freed here}}
    aiex.dma_free_task(%t)
    // expected-error @+1 {{for the second time}}
    aiex.dma_free_task(%t)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) aie.end } {issue_token = true}
    // expected-error @+1 {{no token is outstanding on MM2S 0 of tile (0, 0)}}
    aiex.dma_await_task(%t)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-note @+1 {{add issue_token = true}}
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) aie.end }
    aiex.dma_start_task(%t)
    // expected-error @+1 {{its task issues no token}}
    aiex.dma_await_task(%t)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-error @+1 {{not a configured task}}
    aiex.dma_free_task(%shim)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %many = arith.constant 9223372036854775807 : index
    // expected-error @+1 {{past the limit of 1000000 ops}}
    scf.for %i = %c0 to %many step %c1 {
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-error @+1 {{has len 16, but its sizes span 8 elements}}
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32> len = 16 sizes = [2, 1, 2, 4] strides = [32, 0, 8, 1]) aie.end }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-note @+1 {{it has the type}}
    %odd = memref.subview %x[0][8][2] : memref<64xi32> to memref<8xi32, strided<[2]>>
    // expected-error @+1 {{not contiguous}}
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%odd : memref<8xi32, strided<[2]>>) aie.end }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>, %maybe: i1) {
    scf.if %maybe {
      // expected-error @+1 {{ids come from a pool}}
      %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) {bd_id = 3 : i32} aie.end }
    }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%x: memref<64xi32>, %maybe: i1) {
    %t = scf.if %maybe -> index {
      %a = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) aie.end }
      scf.yield %a : index
    } else {
      scf.yield %shim : index
    }
    // expected-error @+1 {{not a configured task on every path}}
    aiex.dma_free_task(%t)
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  // expected-note @+1 {{the sequence is here}}
  aie.runtime_sequence(%x: memref<64xi32>) {
    aiex.configure @main {
      // expected-error @+1 {{cannot recurse}}
      aiex.run @sequence(%x) : (memref<64xi32>)
    }
  }
}

// -----

aiex.scratchpad_parameter @p : i32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.core(%tile) {
    // expected-note @+1 {{the other use}}
    %p = aiex.read_scratchpad_parameter @p : i32
    aie.end
  }
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-error @+1 {{already of kind 'core'}}
    %t = aiex.dma_configure_task(%shim, MM2S, 0) { aie.dma_bd(%x : memref<64xi32>) {offset_parameter = @p} aie.end }
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %data = aie.buffer(%tile) : memref<8xi32>
  // expected-note @+1 {{uses this lock}}
  %lock = aie.lock(%tile, 0)
  aie.mem(%tile) {
    aie.dma_start(S2MM, 0, ^bd, ^end)
  ^bd:
    aie.use_lock(%lock, AcquireGreaterEqual, 1)
    aie.dma_bd(%data : memref<8xi32>)
    aie.use_lock(%lock, Release, 1)
    aie.next_bd ^bd
  ^end:
    aie.end
  }
  aie.runtime_sequence(%x: memref<64xi32>) {
    // expected-error @+1 {{none of that channel's locks is ever set again}}
    aiex.dma_channel_reset(%tile, S2MM, 0)
  }
}
