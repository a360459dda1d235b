// RUN: aie-opt --split-input-file --verify-diagnostics --aie-objectfifo-liveness --aie-objectFifo-stateful-transform %s

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-note @below {{S2MM channel 0 is taken here}}
  aie.objectfifo @a(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-note @below {{S2MM channel 1 is taken here}}
  aie.objectfifo @b(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-error @below {{@c needs an S2MM channel of core tile (0, 2), but every one that suits is taken}}
  aie.objectfifo @c(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.logical_tile<CoreTile>(?, ?)
  // expected-error @below {{run aie-place-tiles first}}
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %far = aie.tile(4, 4)
  // expected-error @below {{@f is allocated on core tile (4, 4), whose memory its ends cannot both reach}}
  aie.objectfifo @f(%a, {%b}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.allocate @f(%far)
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error @below {{@f needs a lock that counts to 100}}
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) {repeat_count = 100 : i32} : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  // expected-error @below {{@f has a buffer of 200000 bytes that fits neither in mem tile (0, 1)}}
  // expected-note @below {{@f needs 3 x 200000 bytes there}}
  aie.objectfifo @f(%mem, {%shim}, 3 : i32) : !aie.objectfifo<memref<50000xi32>>
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @f(%a, {%b}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%a) {
    // expected-error @below {{uses @f for 2 objects at once, but this end has 1 buffers}}
    %0, %1 = aie.objectfifo.acquire @f(Produce, 2) : memref<8xi32>, memref<8xi32>
    aie.end
  }
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @f(%a, {%b}, 4 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%a) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %end = arith.constant 8 : index
    // expected-note @below {{in this loop}}
    scf.for %i = %zero to %end step %one {
      %0 = aie.objectfifo.acquire @f(Produce, 1) : memref<8xi32>
      // expected-error @below {{release 2 objects of @f on each pass, which acquires only 1}}
      aie.objectfifo.release @f(Produce, 2)
    }
    aie.end
  }
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence() {
    // expected-error @below {{names @f, which has no end on a shim tile}}
    aiex.npu.dma_wait {symbol = @f}
  }
}

// -----

aie.device(npu2) {
  %source = aie.tile(0, 2)
  %a = aie.tile(2, 2)
  %b = aie.tile(2, 4)
  // expected-error @below {{can deadlock at depth 2; raise the depth to 3}}
  aie.objectfifo @out(%source, {%a, %b}, 2 : i32) {repeat_count = 3 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @back(%a, {%source}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

aie.device(xcve2302) {
  %logic = aie.tile(1, 0)
  %tile = aie.tile(1, 2)
  // expected-error @below {{shim PL tile (1, 0), which has no DMA}}
  aie.objectfifo @f(%logic, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}
