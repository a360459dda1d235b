// Circuits take all six wires out of the mem tile's north side, so the design is routed without the
// overlay. Packets still load it, and then hand the wires over.
// RUN: rm -rf %t && tessera compile --load-pdi-to-ctrl-pkt %s -o %t
// RUN: FileCheck %s < %t/physical.mlir
// RUN: tessera disasm %t/ctrlpkt_main_sequence.bin | FileCheck %s --check-prefix=PACKETS
// RUN: tessera run --load-pdi-to-ctrl-pkt %s --launches 2 --out 0=%t/out.bin 2>&1 | count 0
// RUN: od -An -td4 %t/out.bin | FileCheck %s --check-prefix=DATA

// CHECK-LABEL: aie.device(npu2_1col) @crowded
// CHECK-NOT:   masterset(TileControl
// CHECK:       aie.device(npu2_1col) @ctrl_pkt_overlay
// CHECK:       masterset(TileControl
// PACKETS: row 4 {{.*}}LOCK0_VALUE
// DATA: 5 6 7 8

aie.device(npu2_1col) @main {
  aie.runtime_sequence(%y: memref<4xi32>) {
    aiex.configure @crowded {
      aiex.run @fetch(%y) : (memref<4xi32>)
    }
  }
}
aie.device(npu2_1col) @crowded {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %low = aie.tile(0, 2)
  %middle = aie.tile(0, 3)
  %high = aie.tile(0, 4)
  aie.flow(%mem, DMA : 0, %low, DMA : 0)
  aie.flow(%mem, DMA : 1, %low, DMA : 1)
  aie.flow(%mem, DMA : 2, %middle, DMA : 0)
  aie.flow(%mem, DMA : 3, %middle, DMA : 1)
  aie.flow(%mem, DMA : 4, %high, DMA : 0)
  aie.flow(%mem, DMA : 5, %high, DMA : 1)
  aie.flow(%high, DMA : 0, %shim, DMA : 0)
  %words = aie.buffer(%high) : memref<4xi32> = dense<[5, 6, 7, 8]>
  %full = aie.lock(%high, 0) {init = 1 : i32}
  %sent = aie.lock(%high, 1) {init = 0 : i32}
  aie.mem(%high) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.dma_bd(%words : memref<4xi32>)
    aie.use_lock(%sent, Release, 1)
    aie.next_bd ^send
  ^end:
    aie.end
  }
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence @fetch(%y: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
