// RUN: aie-opt --split-input-file --verify-diagnostics --aie-create-pathfinder-flows %s -o /dev/null

aie.device(npu1_1col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  // expected-note @below {{fifo @first, from DMA : 0 of tile (0, 2), crosses the South links from row 2 to row 1}}
  aie.flow(%a, DMA : 0, %mem, DMA : 0) {tessera.fifo = "first"}
  // expected-note @below {{the flow from DMA : 1 of tile (0, 2) crosses}}
  aie.flow(%a, DMA : 1, %mem, DMA : 1)
  // expected-note @below {{crosses}}
  aie.flow(%b, DMA : 0, %mem, DMA : 2)
  // expected-note @below {{crosses}}
  aie.flow(%b, DMA : 1, %mem, DMA : 3)
  // expected-error @below {{no routing exists: the South links from row 2 to row 1 have 4 free wires, and the flows that cross them need at least 5}}
  // expected-note @below {{crosses}}
  aie.flow(%c, DMA : 0, %mem, DMA : 4)
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  // expected-note @below {{ends there too}}
  aie.flow(%a, DMA : 0, %b, DMA : 0)
  // expected-error @below {{DMA : 0 of tile (0, 3) is the destination of two circuits}}
  aie.flow(%a, DMA : 1, %b, DMA : 0)
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  aie.switchbox(%a) { aie.connect<Core : 0, DMA : 0> }
  // expected-error @below {{an existing connection already drives it}}
  aie.flow(%a, DMA : 0, %a, DMA : 0)
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.logical_tile<CoreTile>(?, ?)
  // expected-error @below {{run --aie-place-tiles first}}
  aie.flow(%a, DMA : 0, %b, DMA : 0)
}

// -----

aie.device(xcve3858) {
  %shim = aie.tile(0, 0)
  %a = aie.tile(0, 3)
  // expected-error @below {{lies beyond the shim mux, whose ports are unconfirmed on xcve3858}}
  aie.flow(%shim, DMA : 0, %a, DMA : 0)
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %a = aie.tile(0, 2)
  // expected-note @below {{this flow keeps its headers there}}
  aie.packet_flow(1) {
    aie.packet_source<%a, Trace : 0>
    aie.packet_dest<%shim, DMA : 0>
  } {keep_pkt_header = true}
  // expected-error @below {{would store this flow's packet headers with its data}}
  aie.packet_flow(2) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%shim, DMA : 0>
  }
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  // expected-error @below {{keep_pkt_header = true, but the switch settings that already lead to DMA : 1 of tile (0, 2) drop headers}}
  aie.packet_flow(2) {
    aie.packet_source<%a, DMA : 1>
    aie.packet_dest<%a, DMA : 1>
  } {keep_pkt_header = true}
  aie.switchbox(%a) {
    %select = aie.amsel<0> (0)
    aie.masterset(DMA : 1, %select)
  }
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  aie.runtime_sequence() {
    // expected-error @below {{is inside aie.runtime_sequence, where nothing routes it}}
    aie.flow(%a, DMA : 0, %a, DMA : 0)
  }
}
