// RUN: aie-opt --split-input-file --aie-place-tiles="spare-control-channel=true" %s | FileCheck %s

// CHECK-LABEL: @spread
// CHECK: @a(%shim_noc_tile_0_0,
// CHECK: @b(%shim_noc_tile_1_0,
aie.device(npu1) @spread {
  %s = aie.logical_tile<ShimNOCTile>(?, ?)
  %t = aie.logical_tile<ShimNOCTile>(?, ?)
  %core = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @a(%s, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%t, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
}

// -----

// CHECK-LABEL: @no_room
// CHECK: @a(%shim_noc_tile_0_0,
aie.device(npu1) @no_room {
  %s = aie.logical_tile<ShimNOCTile>(?, ?)
  %core = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @a(%s, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%s, {%core}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
}

// -----

// The column that is named for trace keeps an S2MM channel.
// CHECK-LABEL: @trace_column
// CHECK: @a(%tile_0_2, {%shim_noc_tile_0_0}
// CHECK: @b(%tile_0_2, {%shim_noc_tile_1_0}
aie.device(npu1) @trace_column {
  %s = aie.logical_tile<ShimNOCTile>(?, ?)
  %t = aie.logical_tile<ShimNOCTile>(?, ?)
  %core = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @a(%core, {%s}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%core, {%t}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.runtime_sequence() {
    aie.trace.host_config {buffer_size = 4096 : i32, egress_shim_col = 0 : i32}
  }
}
