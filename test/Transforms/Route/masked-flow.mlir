// The ids under a mask share each rule, and so one path. Nothing else is given one of them.
// RUN: aie-opt --aie-objectFifo-stateful-transform %s | FileCheck %s --check-prefix=IDS
// RUN: aie-opt --aie-create-pathfinder-flows %s | FileCheck %s
// IDS: aie.packet_flow(0, mask = 28)
// IDS: aie.packet_flow(4)
// CHECK: aie.packet_rules(DMA : 0)
// CHECK-NEXT: aie.rule(28, 0,
// CHECK-NEXT: }

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(3, 4)
  aie.packet_flow(0, mask = 28) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%b, DMA : 0>
  }
  aie.objectfifo @other(%a, {%b}, 1 : i32) {packet} : !aie.objectfifo<memref<4xi32>>
}
