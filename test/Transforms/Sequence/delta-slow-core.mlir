// No wait depends on the second listener. With a fifo that holds all that is sent, it cannot leave
// words in the stream however slow it is. With a shorter one it can.
// RUN: sed s/DEPTH/4/ %s | tessera compile - -o %t --reconfigure=delta 2>&1 | FileCheck %s --check-prefix=DEEP --allow-empty
// RUN: sed s/DEPTH/2/ %s | tessera compile - -o %t --reconfigure=delta 2>&1 | FileCheck %s --check-prefix=SHORT

// DEEP-NOT: configured in full
// SHORT: remark: @pair is configured in full: if core (0, 4) is slow, words may still be on their way

aie.device(npu2) @main {
  aie.runtime_sequence(%x: memref<8xi32>) {
    aiex.configure @pair { aiex.run @once(%x) : (memref<8xi32>) }
    aiex.configure @pair { aiex.run @once(%x) : (memref<8xi32>) }
  }
}
aie.device(npu2) @pair {
  %shim = aie.tile(0, 0)
  %copier = aie.tile(0, 2)
  %listener = aie.tile(0, 4)
  aie.objectfifo @in(%shim, {%copier, %listener}, [2, 2, DEPTH]) : !aie.objectfifo<memref<1xi32>>
  aie.objectfifo @out(%copier, {%shim}, 2 : i32) : !aie.objectfifo<memref<1xi32>>
  aie.core(%copier) {
    cf.br ^next
  ^next:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<1xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1xi32>
    memref.copy %x, %y : memref<1xi32> to memref<1xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^next
  }
  aie.core(%listener) {
    cf.br ^next
  ^next:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<1xi32>
    aie.objectfifo.release @in(Consume, 1)
    cf.br ^next
  }
  aie.runtime_sequence @once(%x: memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 4][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
