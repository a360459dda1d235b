// RUN: aie-opt --split-input-file --aie-place-tiles %s | FileCheck %s --implicit-check-not=logical_tile

// Cores fill column 0. The mem tiles and the shims merge, since their channels fit together.
// CHECK-LABEL: @customary
// CHECK: @in(%shim_noc_tile_0_0, {%mem_tile_0_1}
// CHECK: @feed(%mem_tile_0_1, {%tile_0_2}
// CHECK: @pass(%tile_0_2, {%tile_0_3}
// CHECK: @out(%tile_0_3, {%shim_noc_tile_0_0}
aie.device(npu2) @customary {
  %source = aie.logical_tile<ShimNOCTile>(?, ?)
  %sink = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.logical_tile<MemTile>(?, ?)
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @in(%source, {%mem}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @feed(%mem, {%a}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo.link [@in] -> [@feed]([] [])
  aie.objectfifo @pass(%a, {%b}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%b, {%sink}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
}

// -----

// CHECK-LABEL: @given_coordinates
// CHECK: %tile_2_2 = aie.tile(2, 2) {allocation_scheme = "basic-sequential"}
// CHECK: aie.flow(%tile_2_2, DMA : 0, %tile_0_4, DMA : 0)
// CHECK: aie.flow(%tile_0_2, DMA : 0, %tile_0_3, DMA : 0)
aie.device(npu1) @given_coordinates {
  %taken = aie.tile(0, 2)
  %col = aie.logical_tile<CoreTile>(2, ?) {allocation_scheme = "basic-sequential"}
  %row = aie.logical_tile<CoreTile>(?, 4)
  %free = aie.logical_tile<CoreTile>(?, ?)
  aie.flow(%col, DMA : 0, %row, DMA : 0)
  aie.flow(%taken, DMA : 0, %free, DMA : 0)
}

// -----

// Both shims name MM2S 0, so they cannot be one tile.
// CHECK-LABEL: @named_channels
// CHECK: aie.flow(%shim_noc_tile_0_0, DMA : 0, %tile_0_2, DMA : 0)
// CHECK: aie.flow(%shim_noc_tile_1_0, DMA : 0, %tile_0_2, DMA : 1)
aie.device(npu1) @named_channels {
  %s = aie.logical_tile<ShimNOCTile>(?, ?)
  %t = aie.logical_tile<ShimNOCTile>(?, ?)
  %core = aie.logical_tile<CoreTile>(?, ?)
  aie.flow(%s, DMA : 0, %core, DMA : 0)
  aie.flow(%t, DMA : 0, %core, DMA : 1)
}

// -----

// CHECK-LABEL: @cascade_and_reach
// CHECK: aie.cascade_flow(%tile_0_3, %tile_0_2)
// CHECK: aie.buffer(%tile_2_5)
// CHECK: aie.core(%tile_2_4)
aie.device(npu1) @cascade_and_reach {
  %last = aie.logical_tile<CoreTile>(0, 2)
  %first = aie.logical_tile<CoreTile>(?, ?)
  aie.cascade_flow(%first, %last)
  %owner = aie.logical_tile<CoreTile>(2, 5)
  %user = aie.logical_tile<CoreTile>(?, ?)
  %table = aie.buffer(%owner) : memref<i32>
  aie.core(%user) {
    %v = memref.load %table[] : memref<i32>
    aie.end
  }
}

// -----

// Together the rings exceed one mem tile.
// CHECK-LABEL: @memory
// CHECK: @a(%mem_tile_0_1,
// CHECK: @b(%mem_tile_1_1,
aie.device(npu1) @memory {
  %m = aie.logical_tile<MemTile>(?, ?)
  %n = aie.logical_tile<MemTile>(?, ?)
  %shim = aie.logical_tile<ShimNOCTile>(0, 0)
  aie.objectfifo @a(%m, {%shim}, 2 : i32) : !aie.objectfifo<memref<40000xi32>>
  aie.objectfifo @b(%n, {%shim}, 2 : i32) : !aie.objectfifo<memref<40000xi32>>
}

// -----

// A tile without a core may be declared again, to hold a fifo's objects.
// CHECK-LABEL: @alias
// CHECK: aie.objectfifo.allocate @f(%tile_0_2)
aie.device(npu1) @alias {
  %core = aie.logical_tile<CoreTile>(0, 2)
  %again = aie.logical_tile<CoreTile>(0, 2)
  %above = aie.logical_tile<CoreTile>(0, 3)
  aie.objectfifo @f(%above, {%above}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo.allocate @f(%again)
  aie.core(%core) { aie.end }
}

// -----

// CHECK-LABEL: @shared_transport
// CHECK: @f(%tile_3_5, {%tile_2_5}
aie.device(npu1) @shared_transport {
  %corner = aie.tile(3, 5)
  %free = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @f(%corner, {%free}, 2 : i32) {transport = #aie.transport<shared_mem>} : !aie.objectfifo<memref<64xi32>>
}

// -----

// Two consumers of one fifo cannot become one.
// CHECK-LABEL: @two_consumers
// CHECK: @in(%{{.*}}, {%mem_tile_0_1, %mem_tile_1_1}
aie.device(npu2) @two_consumers {
  %shim = aie.logical_tile<ShimNOCTile>(?, ?)
  %a = aie.logical_tile<MemTile>(?, ?)
  %b = aie.logical_tile<MemTile>(?, ?)
  aie.objectfifo @in(%shim, {%a, %b}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
}

// -----

// Shims whose transfers name the same descriptor stay apart.
// CHECK-LABEL: @same_id
// CHECK: @in(%shim_noc_tile_0_0,
// CHECK: @out(%{{.*}}, {%shim_noc_tile_1_0}
aie.device(npu2) @same_id {
  %source = aie.logical_tile<ShimNOCTile>(?, ?)
  %sink = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%source, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%mem, {%sink}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.runtime_sequence(%x: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
  }
}

// -----

// They do merge if there is no other room.
// CHECK-LABEL: @same_id_one_shim
// CHECK: @in(%shim_noc_tile_0_0,
// CHECK: @out(%{{.*}}, {%shim_noc_tile_0_0}
aie.device(npu2_1col) @same_id_one_shim {
  %source = aie.logical_tile<ShimNOCTile>(?, ?)
  %sink = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%source, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%mem, {%sink}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.runtime_sequence(%x: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
  }
}
