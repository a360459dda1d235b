// In a design of early 2024, an offset that cannot be elements shows that all of them are bytes.
// RUN: sed s/SECOND/192/ %s | aie-opt 2>&1 | FileCheck %s --check-prefix=BYTES
// RUN: sed s/SECOND/48/ %s | aie-opt 2>&1 | FileCheck %s --check-prefix=ELEMENTS --implicit-check-not=warning

// BYTES: warning: this descriptor would start past its buffer
// BYTES: offset = 8 len = 16
// BYTES: offset = 48 len = 16
// ELEMENTS: offset = 32 len = 16
// ELEMENTS: offset = 48 len = 16
aie.device(ipu) {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<64xi32>
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^first, ^end)
  ^first:
    aie.dma_bd(%data : memref<64xi32>, 32, 16)
    aie.next_bd ^second
  ^second:
    aie.dma_bd(%data : memref<64xi32>, SECOND, 16)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  func.func @sequence() {
    aiex.ipu.write32 {address = 0 : ui32, column = 0 : i32, row = 1 : i32, value = 1 : ui32}
    return
  }
}
