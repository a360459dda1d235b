// RUN: aie-opt --aie-generate-column-control-overlay=route-shim-to-tile-ctrl=true --aie-create-pathfinder-flows %s -o %t
// RUN: aie-opt --convert-aie-to-transaction %t | FileCheck %s --check-prefix=WRITES
// RUN: aie-opt --convert-aie-to-control-packets %t | FileCheck %s --implicit-check-not=aiex.npu
// RUN: not aie-opt --convert-aie-to-transaction=device-name=other %t 2>&1 | FileCheck %s --check-prefix=NAME

// WRITES: memref.global "private" constant @[[TABLE:.*]] : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
// WRITES: aie.runtime_sequence @configure_0()
// WRITES:   aiex.npu.write32
// WRITES:   memref.get_global @[[TABLE]]
// WRITES:   aiex.npu.blockwrite({{.*}}) {address = 2098176 : ui32}
// WRITES:   aiex.npu.maskwrite32

// CHECK:      aie.runtime_sequence @configure_0()
// CHECK-NEXT:   aiex.control_packet {address = 2224128 : ui32, data = array<i32: 9>
// CHECK-NEXT:   aiex.control_packet {address = 2098176 : ui32, data = array<i32: 1, 2, 3, 4>
// CHECK-NEXT:   aiex.control_packet {address = 2098192 : ui32, data = array<i32: 5, 6>
// The mux takes both fields at once: MM2S 0 for control, MM2S 1 for data.
// CHECK-NEXT:   aiex.control_packet {address = 126976 : ui32, data = array<i32: 17408>
// CHECK-NOT:    address = 126976

// NAME: error: device-name is 'other', but no device has that name
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  %lock = aie.lock(%core, 0) {init = 9 : i32}
  %table = aie.buffer(%core) {address = 1024 : i32, sym_name = "table"} : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
  aie.flow(%shim, DMA : 1, %core, DMA : 0)
  aie.runtime_sequence @configure() {
  }
}
