// RUN: aie-opt --aie-place-tiles="cores-per-col=1" %s | FileCheck %s --check-prefix=SPREAD
// RUN: aie-opt --aie-place-tiles="merge-logical-tiles=false" %s | FileCheck %s --check-prefix=APART
// RUN: aie-opt --aie-place-tiles="placer=sa_placer sa-seed=5" %s | FileCheck %s --check-prefix=ANNEALED
// RUN: not aie-opt --aie-place-tiles="cores-per-col=5" %s 2>&1 | FileCheck %s --check-prefix=TOO-MANY
// RUN: not aie-opt --aie-place-tiles="placer=best" %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: tessera compile %s -o %t --cores-per-col=1
// RUN: FileCheck %s --check-prefix=DRIVER < %t/physical.mlir
// RUN: tessera compile %s -o %t --placer=sa_placer --sa-seed=5 --alloc-scheme=basic-sequential
// RUN: FileCheck %s --check-prefix=FLAGS --implicit-check-not=mem_bank < %t/physical.mlir

// FLAGS: aie.shim_dma_allocation @in_shim_alloc(%shim_noc_tile_3_0,
// SPREAD: @step(%tile_0_2, {%tile_1_2}
// APART: @in(%shim_noc_tile_0_0,
// APART: @out(%tile_0_3, {%shim_noc_tile_1_0,
// ANNEALED: @in(%shim_noc_tile_3_0, {%tile_3_2}
// TOO-MANY: error: cores-per-col is 5, but npu1 has 4 cores in a column
// UNKNOWN: error: unknown placer 'best'; use sequential_placer or sa_placer
// DRIVER: aie.tile(1, 2)
aie.device(npu1) {
  %source = aie.logical_tile<ShimNOCTile>(?, ?)
  %sink = aie.logical_tile<ShimNOCTile>(?, ?)
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)
  %far = aie.tile(3, 4)
  aie.objectfifo @in(%source, {%a}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @step(%a, {%b}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%b, {%sink, %far}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
}
