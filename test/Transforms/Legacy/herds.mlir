// RUN: aie-opt --aie-herd-routing %s | FileCheck %s --implicit-check-not aiex.

aie.device(xcvc1902) {
  %workers = aiex.herd[2][1]
  %feeders = aiex.herd[2][1]
  aiex.place(%workers, %feeders, 1, -2)
  %both = aiex.iter(0, 2, 1)
  %first = aiex.iter(0, 1, 1)
  %all = aiex.select(%workers, %both, %first)
  %each = aiex.select(%feeders, %both, %first)
  %one = aiex.select(%feeders, %first, %first)
  // CHECK: aie.flow(%tile_1_1, DMA : 0, %tile_0_3, DMA : 0)
  // CHECK: aie.flow(%tile_2_1, DMA : 0, %tile_1_3, DMA : 0)
  aiex.route(<%each, DMA : 0>, <%all, DMA : 0>)
  // CHECK: aie.flow(%tile_1_1, DMA : 1, %tile_0_3, DMA : 1)
  // CHECK: aie.flow(%tile_1_1, DMA : 1, %tile_1_3, DMA : 1)
  aiex.route(<%one, DMA : 1>, <%all, DMA : 1>)

  %five = arith.constant 5 : index
  %tile = aiex.getTile(%five, %five)
  // CHECK: aie.flow(%tile_5_5, Core : 0, %tile_5_5, DMA : 0)
  aiex.connection(%tile, Core : 0, %tile, DMA : 0)
}
