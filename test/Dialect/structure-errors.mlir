// RUN: aie-opt --split-input-file --verify-diagnostics %s

aie.device(npu1) {
  // expected-error @below {{names tile (4, 2), but npu1 has columns 0 to 3}}
  %t = aie.tile(4, 2)
}

// -----

aie.device(npu1) {
  // expected-error @below {{asks for a mem tile, but (0, 2) is a core tile}}
  %t = aie.logical_tile<MemTile>(0, 2)
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{is 16, but must be from 0 to 15}}
  %l = aie.lock(%t, 16)
}

// -----

aie.device(npu1) {
  %s = aie.tile(0, 0)
  // expected-error @below {{needs a core tile or mem tile, but has shim NoC tile (0, 0)}}
  %b = aie.buffer(%s) : memref<4xi32>
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-note @below {{the first is here}}
  aie.core(%t) { aie.end }
  // expected-error @below {{is a second core on tile (0, 2)}}
  aie.core(%t) { aie.end }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{stack_bank is 4}}
  aie.core(%t) { aie.end } {stack_bank = 4 : i32}
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  %east = aie.tile(1, 2)
  // expected-note @below {{declared here}}
  %l = aie.lock(%east)
  aie.core(%t) {
    // expected-error @below {{which the core of tile (0, 2) cannot reach}}
    aie.use_lock(%l, Release, 1)
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.core(%t) {
    // expected-error @below {{is 512 bits wide}}
    %v = aie.get_cascade() : i384
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.switchbox(%t) {
    // expected-note @below {{taken here}}
    aie.connect<DMA : 0, North : 1>
    // expected-error @below {{uses output North : 1, which is taken}}
    aie.connect<DMA : 1, North : 1>
  }
}

// -----

aie.device(npu1) {
  %m = aie.tile(0, 1)
  aie.switchbox(%m) {
    %a = aie.amsel<0>(0)
    aie.masterset(North : 1, %a)
    aie.packet_rules(South : 0) {
      // expected-error @below {{leads from South : 0 to North : 1}}
      aie.rule(31, 1, %a)
    }
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.trace @probe(%t) {
    // expected-error @below {{names an event of MemTileEventAIE2}}
    aie.trace.event<MemTileEventAIE2::TRUE>
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.trace @probe(%t) {
    // expected-error @below {{needs either}}
    aie.trace.start
  }
}
