// RUN: aie-opt --aie-assign-tile-controller-ids %s | FileCheck %s -DID=27
// RUN: aie-opt --aie-assign-tile-controller-ids=column-wise-unique-ids=false %s | FileCheck %s -DID=22
// RUN: sed s/npu1/npu2/ %s | not aie-opt --aie-assign-tile-controller-ids=column-wise-unique-ids=false 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WIDE

// WIDE: error: the 48 tiles of npu2 cannot each have their own controller id
aie.device(npu1) {
  // CHECK: aie.tile(0, 0) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 15>}
  %shim = aie.tile(0, 0)
  // CHECK: aie.tile(1, 2) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = [[ID]]>}
  %core = aie.tile(1, 2)
  // CHECK: aie.tile(1, 3) {controller_id = #aie.packet_info<pkt_type = 1, pkt_id = 2>}
  %given = aie.tile(1, 3) {controller_id = #aie.packet_info<pkt_type = 1, pkt_id = 2>}
}
