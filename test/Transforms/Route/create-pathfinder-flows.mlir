// RUN: aie-opt --split-input-file --aie-create-pathfinder-flows %s -o %t
// RUN: FileCheck %s --implicit-check-not=aie.flow --implicit-check-not=aie.packet_flow < %t
// RUN: aie-opt --split-input-file --aie-create-pathfinder-flows %t | diff %t -
// RUN: aie-opt --split-input-file --aie-create-pathfinder-flows=route-packet=false %s \
// RUN:   | FileCheck %s --check-prefix=CIRCUITS --implicit-check-not=aie.flow

// CIRCUITS: aie.packet_flow(4)

// CHECK-LABEL: @broadcast
// CHECK:      %[[MEM:.*]] = aie.tile(0, 1)
// CHECK:      aie.shim_mux
// CHECK-NEXT:   aie.connect<DMA : 1, North : 7>
// CHECK:      %[[LOW:.*]] = aie.switchbox
// CHECK-NEXT:   aie.connect<South : 7, North : [[K:[0-9]]]> {tessera.fifo = "samples"}
// CHECK:      %[[MIDDLE:.*]] = aie.switchbox(%[[MEM]])
// CHECK-NEXT:   aie.connect<South : [[K]], North : [[K]]>
// CHECK:      aie.switchbox
// CHECK-NEXT:   aie.connect<South : [[K]], DMA : 0>
// CHECK-NEXT:   aie.connect<South : [[K]], North : [[J:[0-9]]]>
// CHECK:      aie.switchbox
// CHECK-NEXT:   aie.connect<South : [[J]], DMA : 1>
// CHECK:      aie.wire(%[[LOW]] : North, %[[MIDDLE]] : South)
aie.device(npu2_1col) @broadcast {
  %shim = aie.tile(0, 0)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.flow(%shim, DMA : 1, %a, DMA : 0) {tessera.fifo = "samples"}
  aie.flow(%shim, DMA : 1, %b, DMA : 1) {tessera.fifo = "samples"}
}

// -----

// CHECK-LABEL: @two_ids
// CHECK:      aie.packet_rules(DMA : 0)
// CHECK-NEXT:   aie.rule(30, 4,
// CHECK:      aie.switchbox
// CHECK-DAG:    %[[FIRST:.*]] = aie.amsel<0>
// CHECK-DAG:    %[[SECOND:.*]] = aie.amsel<1>
// CHECK:        aie.masterset(DMA : 0, %[[FIRST]]){{$}}
// CHECK:        aie.masterset(DMA : 1, %[[SECOND]]) {keep_pkt_header = true}
// CHECK:        aie.rule(31, 4, %[[FIRST]])
// CHECK-NEXT:   aie.rule(31, 5, %[[SECOND]])
aie.device(npu2) @two_ids {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.packet_flow(4) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%b, DMA : 0>
  }
  aie.packet_flow(5) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%b, DMA : 1>
  } {keep_pkt_header = true}
}

// -----

// The first flow is connected by hand already; the second goes round it.
// CHECK-LABEL: @around_existing
// CHECK:      aie.connect<DMA : 0, North : 0>
// CHECK-NEXT: aie.connect<DMA : 1, North : 1>
// CHECK-NEXT: }
aie.device(npu2) @around_existing {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.switchbox(%a) { aie.connect<DMA : 0, North : 0> }
  aie.switchbox(%b) { aie.connect<South : 0, DMA : 0> }
  aie.flow(%a, DMA : 0, %b, DMA : 0)
  aie.flow(%a, DMA : 1, %b, DMA : 1)
}

// -----

// A new flow into a hand-written master must use that master's arbiter.
// CHECK-LABEL: @joins_existing
// CHECK:      %[[SELECT:.*]] = aie.amsel<3>
// CHECK:      aie.masterset(DMA : 0, %[[SELECT]])
// CHECK:      aie.packet_rules(Core : 0)
// CHECK-NEXT:   aie.rule(31, 1, %[[SELECT]])
// CHECK:      aie.packet_rules(DMA : 0)
// CHECK-NEXT:   aie.rule(31, 2, %[[SELECT]])
aie.device(npu2) @joins_existing {
  %a = aie.tile(0, 2)
  aie.switchbox(%a) {
    %select = aie.amsel<3>(2)
    aie.masterset(DMA : 0, %select)
    aie.packet_rules(Core : 0) { aie.rule(31, 1, %select) }
  }
  aie.packet_flow(2) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%a, DMA : 0>
  }
}
