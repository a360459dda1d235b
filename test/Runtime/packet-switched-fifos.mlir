// Packets change how a fifo travels, not what arrives: dma_memcpy_nd sends the fifo's header, and a
// core that reads the stream itself never sees one.
// RUN: printf '\005\000\000\000\011\000\000\000' > %t.in
// RUN: tessera run %s --packet-sw-objFifos --in 0=%t.in --out 1=%t.bin && %show %t.bin | FileCheck %s
// CHECK: {{^ +}}9 5{{$}}

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) {aie_stream = 1 : i32, aie_stream_port = 0 : i32} : !aie.objectfifo<memref<2xi32>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  aie.core(%tile) {
    %port = arith.constant 0 : i32
    %first = aie.get_stream(%port : i32) : i32
    %second = aie.get_stream(%port : i32) : i32
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<2xi32>
    affine.store %second, %y[0] : memref<2xi32>
    affine.store %first, %y[1] : memref<2xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%x: memref<2xi32>, %y: memref<2xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<2xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
