// Two packets follow each other through a switch with no gap, and leave it by different ports.
// RUN: tessera check --Werror %s | FileCheck %s
// RUN: tessera run %s 2>&1 | count 0
// CHECK: runs to its end

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %t0 = aie.tile(0, 3)
  aie.packet_flow(1) { aie.packet_source<%shim, DMA : 0> aie.packet_dest<%t0, DMA : 0> }
  %b0 = aie.buffer(%t0) {sym_name = "b0"} : memref<100xi32>
  aie.mem(%t0) {
    aie.dma_start(S2MM, 0, ^bd, ^end)
  ^bd:
    aie.dma_bd(%b0 : memref<100xi32>)
    aie.next_bd ^bd
  ^end:
    aie.end
  }
  %t1 = aie.tile(0, 5)
  aie.packet_flow(2) { aie.packet_source<%shim, DMA : 0> aie.packet_dest<%t1, DMA : 0> }
  %b1 = aie.buffer(%t1) {sym_name = "b1"} : memref<100xi32>
  aie.mem(%t1) {
    aie.dma_start(S2MM, 0, ^bd, ^end)
  ^bd:
    aie.dma_bd(%b1 : memref<100xi32>)
    aie.next_bd ^bd
  ^end:
    aie.end
  }
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%x: memref<4000xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4000][0, 0, 0, 1], packet = <pkt_type = 0, pkt_id = 2>) {id = 0 : i64, metadata = @in, issue_token = false} : memref<4000xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4000][0, 0, 0, 1], packet = <pkt_type = 0, pkt_id = 1>) {id = 1 : i64, metadata = @in, issue_token = true} : memref<4000xi32>
    aiex.npu.dma_wait {symbol = @in}
  }
}
