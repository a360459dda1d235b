// RUN: aie-opt --aie-canonicalize-device --aie-lower-multicast --aie-lower-broadcast-packet %s | FileCheck %s --implicit-check-not aiex.

// CHECK: aie.device(xcvc1902)
%a = aie.tile(1, 1)
%b = aie.tile(2, 2)
%c = aie.tile(3, 3)

// CHECK: aie.flow(%tile_1_1, DMA : 0, %tile_2_2, DMA : 1)
// CHECK: aie.flow(%tile_1_1, DMA : 0, %tile_3_3, Core : 0)
aiex.multicast(%a, DMA : 0) {
  aiex.multi_dest<%b, DMA : 1>
  aiex.multi_dest<%c, Core : 0>
}

// CHECK: aie.packet_flow(4)
// CHECK-NEXT: aie.packet_source<%tile_1_1, DMA : 1>
// CHECK-NEXT: aie.packet_dest<%tile_2_2, DMA : 0>
// CHECK-NEXT: aie.packet_dest<%tile_3_3, DMA : 0>
// CHECK: aie.packet_flow(5)
// CHECK-NEXT: aie.packet_source<%tile_1_1, DMA : 1>
// CHECK-NEXT: aie.packet_dest<%tile_3_3, DMA : 1>
aiex.broadcast_packet(%a, DMA : 1) {
  aiex.bp_id(4) {
    aiex.bp_dest<%b, DMA : 0>
    aiex.bp_dest<%c, DMA : 0>
  }
  aiex.bp_id(5) { aiex.bp_dest<%c, DMA : 1> }
}
