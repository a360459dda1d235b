// RUN: not aie-opt --aie-assign-buffer-addresses %s 2>&1 | FileCheck %s
// RUN: not tessera compile %s -o %t --alloc-scheme=tight 2>&1 | FileCheck %s --check-prefix=SCHEME

// CHECK: memory-map.mlir:[[#@LINE+8]]:{{.*}} core tile (0, 2) is out of memory: it needs 74752 bytes and has 65536
// CHECK-NEXT: 0x00000..0x003ff bank 0 1024 bytes the stack (fixed)
// CHECK-NEXT: 0x00400..0x0a3ff bank 0 40960 bytes buffer 'weights'
// CHECK-NEXT: 0x0a400..0x0ffff bank 2 23552 bytes (free)
// CHECK-NEXT: does not fit 32768 bytes buffer 'scratch'
// SCHEME: unknown allocation scheme 'tight'
aie.device(npu1) {
  %t = aie.tile(0, 2)
  %weights = aie.buffer(%t) {sym_name = "weights"} : memref<40960xi8>
  %scratch = aie.buffer(%t) {sym_name = "scratch"} : memref<32768xi8>
  aie.core(%t) { aie.end }
}
