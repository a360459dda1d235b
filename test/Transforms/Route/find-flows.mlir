// RUN: aie-opt --aie-create-pathfinder-flows %s -o %t
// RUN: aie-opt --aie-find-flows --aie-find-flows %t | FileCheck %s --implicit-check-not=aie.flow \
// RUN:   --implicit-check-not=aie.packet_flow
// Routing the recovered flows adds nothing.
// RUN: aie-opt --aie-find-flows --aie-create-pathfinder-flows %t | diff %t -

// CHECK-DAG:  %[[SHIM:.*]] = aie.tile(2, 0)
// CHECK-DAG:  %[[A:.*]] = aie.tile(3, 2)
// CHECK-DAG:  %[[B:.*]] = aie.tile(5, 4)
// CHECK:      aie.flow(%[[SHIM]], DMA : 0, %[[A]], DMA : 1)
// CHECK-NEXT: aie.flow(%[[SHIM]], DMA : 0, %[[B]], Core : 1)
// CHECK-NEXT: aie.packet_flow(9)
// CHECK-NEXT:   aie.packet_source<%[[B]], DMA : 0>
// CHECK-NEXT:   aie.packet_dest<%[[SHIM]], DMA : 1>
// CHECK-NEXT: } {keep_pkt_header = true}
aie.device(xcvc1902) {
  %shim = aie.tile(2, 0)
  %a = aie.tile(3, 2)
  %b = aie.tile(5, 4)
  aie.flow(%shim, DMA : 0, %a, DMA : 1)
  aie.flow(%shim, DMA : 0, %b, Core : 1)
  aie.packet_flow(9) {
    aie.packet_source<%b, DMA : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
}
