// RUN: aie-opt --split-input-file --verify-diagnostics %s

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<8xi16>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{the length is 3 elements of 16 bits}}
    aie.dma_bd(%b : memref<8xi16> len = 3)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{reaches element 1031 of a buffer of 1024}}
    aie.dma_bd(%b : memref<1024xi32> len = 16 sizes = [2, 8] strides = [1024, 1])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{the size of dimension 0 in words is 256, but must be from 0 to 255}}
    aie.dma_bd(%b : memref<1024xi32> len = 512 sizes = [2, 256] strides = [512, 1])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{only a mem tile can}}
    aie.dma_bd(%b : memref<1024xi32> len = 6 sizes = [4] strides = [1] pad [<const_pad_before = 2, const_pad_after = 0>])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{which only a shim NoC tile has}}
    aie.dma_bd(%b : memref<1024xi32>) {burst_length = 64 : i32}
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{the current iteration is 2}}
    aie.dma_bd(%b : memref<1024xi32> len = 4) {iteration = #aie.bd_iteration<size = 2, stride = 4, current = 2>}
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<1024xi32>
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-note @below {{the first is here}}
    aie.dma_bd(%b : memref<1024xi32>)
    // expected-error @below {{is a second aie.dma_bd}}
    aie.dma_bd(%b : memref<1024xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %m = aie.tile(0, 1)
  %b = aie.buffer(%m) : memref<1024xi32>
  aie.memtile_dma(%m) {
    // expected-error @below {{only an MM2S channel of an AIE2P mem tile}}
    aie.dma_start(MM2S, 0, ^bd, ^end) {pad_value = 1 : i32}
  ^bd:
    aie.dma_bd(%b : memref<1024xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %l = aie.lock(%t)
  aie.mem(%t) {
    aie.dma_start(MM2S, 0, ^bd, ^end)
  ^bd:
    // expected-error @below {{is in a block without an aie.dma_bd}}
    aie.use_lock(%l, Release, 1)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}
