// Two cores with the same code share one compiled program, and each works on its own buffers.
// A strided memref reaches a kernel as a pointer to its first element.
// RUN: rm -rf %t && mkdir %t && echo 'void mark(int *x) { static int calls; *x += ++calls; }' > %t/mark.c
// RUN: env TESSERA_CACHE_DIR=%t tessera run %s -v --kernel %t/mark.c --out 0=%t/y.bin 2>&1 | FileCheck %s --check-prefix=BUILT
// RUN: %show %t/y.bin | FileCheck %s
// BUILT: compiled 1 kernels and 1 core programs
// CHECK: 10 11 20 21

!second = memref<1xi32, strided<[1], offset: 1>>
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 4)
  %seed_a = aie.buffer(%a) : memref<2xi32> = dense<10>
  %seed_b = aie.buffer(%b) : memref<2xi32> = dense<20>
  aie.objectfifo @from_a(%a, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  aie.objectfifo @from_b(%b, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  func.func private @mark(!second)
  aie.core(%a) {
    %view = aie.objectfifo.acquire @from_a(Produce, 1) : !aie.objectfifosubview<memref<2xi32>>
    %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<2xi32>> -> memref<2xi32>
    memref.copy %seed_a, %y : memref<2xi32> to memref<2xi32>
    %second = memref.subview %y[1][1][1] : memref<2xi32> to !second
    func.call @mark(%second) : (!second) -> ()
    aie.objectfifo.release @from_a(Produce, 1)
    aie.end
  }
  aie.core(%b) {
    %view = aie.objectfifo.acquire @from_b(Produce, 1) : !aie.objectfifosubview<memref<2xi32>>
    %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<2xi32>> -> memref<2xi32>
    memref.copy %seed_b, %y : memref<2xi32> to memref<2xi32>
    %second = memref.subview %y[1][1][1] : memref<2xi32> to !second
    func.call @mark(%second) : (!second) -> ()
    aie.objectfifo.release @from_b(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 0 : i64, metadata = @from_a} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 2][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @from_b} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @from_a}
    aiex.npu.dma_wait {symbol = @from_b}
  }
}
