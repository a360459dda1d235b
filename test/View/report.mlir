// RUN: tessera compile %s -o %t --physical-only --report | FileCheck %s
// RUN: tessera compile %s -o %t --report=json > %t.json
// RUN: python3 -c "import json, sys; print(json.load(sys.stdin))" < %t.json | FileCheck %s --check-prefix=JSON

// Physical IR gives the same report.
// RUN: tessera compile %t/physical.mlir -o %t.again --report=json | diff - %t.json

// CHECK:      device @main (npu2_1col): 1 of 4 cores
// CHECK-NEXT: tile   kind          memory bytes full S2MM MM2S locks descriptors
// CHECK-NEXT: (0, 0) shim NoC tile -            -    0/2  1/2  2/16  2/16
// CHECK-NEXT: (0, 2) core tile     21504/65536  32%  1/2  0/2  2/16  3/16
// CHECK-NEXT: routes: 2; wires: 2; links in use: 2; full links: none
// CHECK-NEXT: sequence @sequence: 6 instructions, 256 bytes

// JSON-DAG: 'links': [{'direction': 'North', 'limit': 6, 'tile': [0, 0], 'used': 1}, {'direction': 'North', 'limit': 6, 'tile': [0, 1], 'used': 1}]
// JSON-DAG: 'kind': 'circuit', 'name': 'in', 'packet_ids': [], 'source': {'port': ['DMA', 0], 'tile': [0, 0]}
// JSON-DAG: 'items': [{'id': 3, 'name': 'sequence @sequence'}, {'id': 7, 'name': 'sequence @sequence'}]
// JSON-DAG: {'address': 28672, 'bytes': 8192, 'fifo': '', 'name': 'across_banks', 'stack': False}

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %table = aie.buffer(%tile) {sym_name = "across_banks", address = 28672 : i32} : memref<2048xi32>
  aie.objectfifo @in(%shim, {%tile}, [2 : i32, 3 : i32]) : !aie.objectfifo<memref<1024xi32>>
  aie.core(%tile) {
    aie.end
  }
  aie.runtime_sequence(%a: memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 3 : i64, metadata = @in} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 7 : i64, metadata = @in} : memref<1024xi32>
  }
}
