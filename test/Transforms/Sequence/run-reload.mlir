// A device that is configured twice in a row starts afresh, in every way of loading.
// DEFINE: %{run} = tessera run %s --sequence main:sequence --out 0=%t
// DEFINE: %{check} = od -An -td4 %t | FileCheck %s
// RUN: %{run} && %{check}
// RUN: %{run} --expand-load-pdis && %{check}
// RUN: %{run} --reconfigure=delta && %{check}
// So it does where the launch before has ended on it.
// RUN: %{run} --launches 2 && %{check}
// CHECK: 5 6 7 8

aie.device(npu2) @main {
  aie.runtime_sequence(%y: memref<4xi32>) {
    aiex.configure @source { aiex.run @take(%y) : (memref<4xi32>) }
    aiex.configure @source { aiex.run @take(%y) : (memref<4xi32>) }
  }
}
// Its channel sends once after each reset.
aie.device(npu2) @source {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<4xi32> = dense<[5, 6, 7, 8]>
  aie.flow(%mem, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%data : memref<4xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.runtime_sequence @take(%y: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
