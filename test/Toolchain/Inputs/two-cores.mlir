// One core calls a kernel, and the other stores a constant.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(0, 3)
  aie.objectfifo @in(%shim, {%first}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%second, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  func.func private @work(memref<16xi32>) attributes {link_with = "kernel.o"}

  aie.core(%first) {
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    func.call @work(%x) : (memref<16xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  }
  aie.core(%second) {
    %zero = arith.constant 0 : index
    %value = arith.constant 1234 : i32
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
    memref.store %value, %y[%zero] : memref<16xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }

  aie.runtime_sequence(%x: memref<16xi32>, %y: memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 16][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
