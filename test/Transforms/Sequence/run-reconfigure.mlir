// Each way of switching between two designs gives the same data, also on a second launch.
// DEFINE: %{run} = tessera run %s --sequence main:sequence --param amount=3 --launches 2 --out 0=%t
// DEFINE: %{check} = od -An -td4 %t | FileCheck %s
// RUN: %{run} && %{check}
// RUN: %{run} --expand-load-pdis && %{check}
// RUN: %{run} --reconfigure=delta 2> %t.log && %{check}
// RUN: %{run} --reconfigure=delta --load-pdi-to-ctrl-pkt 2>> %t.log && %{check}
// RUN: not grep "in full" %t.log

// From 0: add 3, times 3, times 3, and all that again.
// CHECK: 270 270 270 270

aiex.scratchpad_parameter @amount : i32

aie.device(npu2) @main {
  aie.runtime_sequence(%x: memref<4xi32>) {
    aiex.configure @add { aiex.run @apply(%x) : (memref<4xi32>) }
    aiex.configure @multiply {
      aiex.run @apply(%x) : (memref<4xi32>)
      aiex.run @apply(%x) : (memref<4xi32>)
    }
  }
}
aie.device(npu2) @add {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %amount = aiex.read_scratchpad_parameter @amount : i32
    scf.for %round = %c0 to %c4 step %c1 {
      %in = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
      %out = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
      scf.for %i = %c0 to %c4 step %c1 {
        %x = memref.load %in[%i] : memref<4xi32>
        %y = arith.addi %x, %amount : i32
        memref.store %y, %out[%i] : memref<4xi32>
      }
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence @apply(%x: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
aie.device(npu2) @multiply {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %amount = aiex.read_scratchpad_parameter @amount : i32
    scf.for %round = %c0 to %c4 step %c1 {
      %in = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
      %out = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
      scf.for %i = %c0 to %c4 step %c1 {
        %x = memref.load %in[%i] : memref<4xi32>
        %y = arith.muli %x, %amount : i32
        memref.store %y, %out[%i] : memref<4xi32>
      }
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence @apply(%x: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
