// An object is repeated whole, also where the link's input has more elements in fewer bytes.
// RUN: python3 -c "import array, sys; array.array('i', range(8)).tofile(sys.stdout.buffer)" > %t.in
// RUN: tessera run %s --in 0=%t.in --out 1=%t
// RUN: od -An -td4 -w64 %t | FileCheck %s
// CHECK: 0 1 2 3 4 5 6 7 0 1 2 3 4 5 6 7

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi8>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) {repeat_count = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@out]([] [])
  aie.runtime_sequence(%x: memref<8xi32>, %y: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
