// RUN: aie-opt --split-input-file --verify-diagnostics %s

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  // expected-error @below {{has 3 depths, but needs 2}}
  aie.objectfifo @f(%s, {%t}, [1, 2, 3]) : !aie.objectfifo<memref<16xi32>>
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  // expected-error @below {{cannot have repeat_count with a shim producer}}
  aie.objectfifo @f(%s, {%t}, 2 : i32) {repeat_count = 2 : i32} : !aie.objectfifo<memref<16xi32>>
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  aie.objectfifo @in(%s, {%t}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.core(%t) {
    // expected-error @below {{which is not the producer of @in}}
    aie.objectfifo.release @in(Produce, 1)
    aie.end
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  aie.objectfifo @in(%s, {%t}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.core(%t) {
    // expected-error @below {{but the objects of @in are}}
    %o = aie.objectfifo.acquire @in(Consume, 1) : memref<8xi32>
    aie.end
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  aie.objectfifo @in(%s, {%t}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-error @below {{needs a fifo, but @out is not declared}}
  aie.objectfifo.link [@in] -> [@out]([] [])
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  aie.objectfifo @in(%s, {%t}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.runtime_sequence(%x: memref<256xi32>) {
    // expected-error @below {{move 96 bytes through @in, which is not a whole number of transfers}}
    %k = aiex.dma_configure_task_for @in {
      aie.dma_bd(%x : memref<256xi32> len = 24)
      aie.end
    }
    aiex.dma_start_task(%k)
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %m = aie.tile(0, 1)
  %t = aie.tile(0, 2)
  %u = aie.tile(0, 3)
  aie.objectfifo @in(%s, {%m}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @a(%m, {%t}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @b(%m, {%u}, 2 : i32) : !aie.objectfifo<memref<12xi32>>
  aie.objectfifo.link [@in] -> [@a, @b]([] [0, 4])
  // One object and the first segment of the next.
  aie.runtime_sequence(%x: memref<256xi32>) {
    %k = aiex.dma_configure_task_for @in {
      aie.dma_bd(%x : memref<256xi32> len = 20)
      aie.end
    }
    aiex.dma_start_task(%k)
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %m = aie.tile(0, 1)
  %t = aie.tile(0, 2)
  %u = aie.tile(0, 3)
  aie.objectfifo @in(%s, {%m}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @a(%m, {%t}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @b(%m, {%u}, 2 : i32) : !aie.objectfifo<memref<12xi32>>
  aie.objectfifo.link [@in] -> [@a, @b]([] [0, 4])
  aie.runtime_sequence(%x: memref<256xi32>) {
    // expected-error @below {{that end moves 16, 48 bytes at a time}}
    %k = aiex.dma_configure_task_for @in {
      aie.dma_bd(%x : memref<256xi32> len = 24)
      aie.end
    }
    aiex.dma_start_task(%k)
  }
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  %t = aie.tile(0, 2)
  aie.objectfifo @in(%s, {%t}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  // With compression on, the two sides count differently.
  aie.runtime_sequence(%x: memref<256xi32>) {
    aiex.npu.write32 {column = 0 : i32, row = 2 : i32, address = 0x1DE00 : ui32, value = 16 : ui32}
    %k = aiex.dma_configure_task_for @in {
      aie.dma_bd(%x : memref<256xi32> len = 24)
      aie.end
    }
    aiex.dma_start_task(%k)
  }
}
