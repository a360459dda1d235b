// Two multicasts that each took its nearer receiver first would wait for each other for ever.
// RUN: tessera run %s --out 0=%t.west --out 1=%t.east
// RUN: %show %t.west | FileCheck %s
// RUN: cmp %t.west %t.east
// CHECK: {{^( +3){64}$|^( +4){64}$}}
// CHECK-NEXT: {{^( +3){64}$|^( +4){64}$}}

aie.device(npu2) {
  %west = aie.tile(1, 0)
  %east = aie.tile(4, 0)
  %a = aie.tile(1, 1)
  %aData = aie.buffer(%a) : memref<64xi32> = dense<3>
  aie.packet_flow(3) {
    aie.packet_source<%a, DMA : 0>
    aie.packet_dest<%west, DMA : 0>
    aie.packet_dest<%east, DMA : 0>
  }
  aie.memtile_dma(%a) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%aData : memref<64xi32>) {packet = #aie.packet_info<pkt_type = 0, pkt_id = 3>}
    aie.next_bd ^end
  ^end:
    aie.end
  }
  %b = aie.tile(4, 1)
  %bData = aie.buffer(%b) : memref<64xi32> = dense<4>
  aie.packet_flow(4) {
    aie.packet_source<%b, DMA : 0>
    aie.packet_dest<%west, DMA : 0>
    aie.packet_dest<%east, DMA : 0>
  }
  aie.memtile_dma(%b) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%bData : memref<64xi32>) {packet = #aie.packet_info<pkt_type = 0, pkt_id = 4>}
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.shim_dma_allocation @toWest(%west, S2MM, 0)
  aie.shim_dma_allocation @toEast(%east, S2MM, 0)
  aie.runtime_sequence(%x: memref<128xi32>, %y: memref<128xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @toWest} : memref<128xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @toEast} : memref<128xi32>
    aiex.npu.dma_wait {symbol = @toWest}
    aiex.npu.dma_wait {symbol = @toEast}
  }
}
