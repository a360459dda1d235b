// RUN: aie-opt --aie-herd-routing --aie-create-cores --aie-create-locks --split-input-file --verify-diagnostics %s

aie.device(xcvc1902) {
  %near = aie.tile(1, 1)
  %far = aie.tile(5, 5)
  aiex.token(0) {sym_name = "turn"}
  aie.core(%near) {
    aiex.useToken @turn(Release, 1)
    aie.end
  }
  aie.core(%far) {
    // expected-error @below {{shares no memory with the release on tile (1, 1)}}
    aiex.useToken @turn(Acquire, 1)
    aie.end
  }
}

// -----

aie.device(xcvc1902) {
  func.func @idle() { return }
  // expected-error @below {{needs aie.x and aie.y to name a core tile}}
  func.call @idle() {aie.x = 1, aie.y = 0} : () -> ()
}

// -----

aie.device(xcvc1902) {
  %herd = aiex.herd[2][2]
  %wide = aiex.iter(0, 3, 1)
  // expected-error @below {{reaches outside its herd of 2 by 2 tiles}}
  %all = aiex.select(%herd, %wide, %wide)
  aiex.route(<%all, DMA : 0>, <%all, DMA : 0>)
}
