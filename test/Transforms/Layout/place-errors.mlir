// RUN: aie-opt --split-input-file --verify-diagnostics --aie-place-tiles %s

aie.device(npu1) {
  %mem = aie.logical_tile<MemTile>(?, ?)
  // expected-error @below {{it fits on no tile; for example, core tile (0, 2) needs 3 input (S2MM) DMA channels, but has 2}}
  %core = aie.logical_tile<CoreTile>(?, ?)
  // expected-note @below {{aie.objectfifo @a takes 1 input (S2MM) DMA channel}}
  aie.objectfifo @a(%mem, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  // expected-note @below {{aie.objectfifo @b takes 1 input}}
  aie.objectfifo @b(%mem, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  // expected-note @below {{aie.flow takes 1 input}}
  aie.flow(%mem, DMA : 4, %core, DMA : 1)
}

// -----

aie.device(npu1) {
  // expected-error @below {{core tile (1, 3) needs 66560 bytes of memory, but has 65536}}
  %core = aie.logical_tile<CoreTile>(1, 3)
  // expected-note @below {{aie.buffer @table takes 65536 bytes of memory}}
  %table = aie.buffer(%core) {sym_name = "table"} : memref<16384xi32>
  // expected-note @below {{for its stack and static data, takes 1024 bytes}}
  aie.core(%core) { aie.end }
}

// -----

aie.device(npu1_1col) {
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)
  %c = aie.logical_tile<CoreTile>(?, ?)
  %d = aie.logical_tile<CoreTile>(?, ?)
  // expected-error @below {{the design needs 5 core tiles, but npu1_1col has 4}}
  %e = aie.logical_tile<CoreTile>(?, ?)
}

// -----

aie.device(npu1) {
  %corner = aie.logical_tile<CoreTile>(3, 2)
  // expected-error @below {{no legal placement exists; in the closest, a cascade from (3, 2) cannot reach}}
  %next = aie.logical_tile<CoreTile>(?, ?)
  // expected-note @below {{aie.cascade_flow joins the two tiles}}
  aie.cascade_flow(%corner, %next)
}

// -----

aie.device(npu1) {
  // expected-note @below {{the other tile}}
  %a = aie.logical_tile<CoreTile>(0, 2)
  // expected-error @below {{is pinned to (0, 2), like another tile, but each has a core}}
  %b = aie.logical_tile<CoreTile>(0, 2)
  aie.core(%a) { aie.end }
  aie.core(%b) { aie.end }
}

// -----

aie.device(xcve2802) {
  // expected-error @below {{xcve2802 has no shim NoC tile at (0, ?)}}
  %shim = aie.logical_tile<ShimNOCTile>(0, ?)
}

// -----

aie.device(xcve2802) {
  // expected-error @below {{give both coordinates}}
  %shim = aie.logical_tile<ShimPLTile>(0, ?)
}
