// A core tile distributes each object, and another joins the halves the other way round.
// RUN: python3 -c "import array, sys; array.array('i', range(32)).tofile(sys.stdout.buffer)" > %t.in
// RUN: tessera run %s --in 0=%t.in --out 1=%t -Wno-relaunch
// RUN: od -An -td4 -w32 %t | FileCheck %s
// CHECK: 4 5 6 7 0 1 2 3
// CHECK: 28 29 30 31 24 25 26 27

// With no mem tile, a core tile counts the passes: one pass of two objects is too few.
// RUN: sed 's/iter_count = 2/iter_count = 1/' %s | not tessera check - 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: {{.*}}hang

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %split = aie.tile(0, 2)
  %join = aie.tile(2, 4)
  aie.objectfifo @in(%shim, {%split}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @low(%split, {%join}, 2 : i32) {iter_count = 2 : i32} : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @high(%split, {%join}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%join, {%shim}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@low, @high]([] [0, 4])
  aie.objectfifo.link [@high, @low] -> [@out]([0, 4] [])
  aie.runtime_sequence(%x: memref<32xi32>, %y: memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<32xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
