// Two configurations are written and torn down in turn. The blank device stays blank under every flag.
// DEFINE: %{run} = tessera run %s --launches 2 --out 0=%t
// DEFINE: %{check} = od -An -td4 %t | FileCheck %s
// RUN: %{run} && %{check}
// RUN: %{run} --expand-load-pdis && %{check}
// RUN: %{run} --load-pdi-to-ctrl-pkt && %{check}

// CHECK: 1 2 3 4

aie.device(npu2) @blank {}
aie.device(npu2) @main {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence(%y: memref<4xi32>) {
    aiex.npu.load_pdi {device_ref = @blank}
    aiex.npu.write_config @first
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.write_teardown @first
    aiex.npu.write_config @second
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 2][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.write_teardown @second
  }
}
aie.device(npu2) @first {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 1)
  %words = aie.buffer(%tile) : memref<2xi32> = dense<[1, 2]>
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.memtile_dma(%tile) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%words : memref<2xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}
aie.device(npu2) @second {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %words = aie.buffer(%tile) : memref<2xi32> = dense<[3, 4]>
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.mem(%tile) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%words : memref<2xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}
