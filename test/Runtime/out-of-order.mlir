// Two packets choose their descriptors on a static channel, so the halves change places.
// RUN: python3 -c "import struct; open('%t.in', 'wb').write(struct.pack('4i', 1, 2, 3, 4))"
// RUN: tessera run %s --in 0=%t.in --out 1=%t.out && od -An -td4 %t.out | FileCheck %s
// CHECK: 3 4 1 2
// RUN: sed 's/dma(S2MM, 0)/dma(MM2S, 1)/' %s | not aie-opt 2>&1 | FileCheck %s --check-prefix=SENDS
// SENDS: is out of order, which only an S2MM channel can be
// RUN: sed 's/= 3 : i32, packet = .*}/= 3 : i32}/' %s | not aie-opt 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: is on an out-of-order channel, so it needs a packet header
// RUN: sed 's/(%%room, Acq/(%%filled, Acq/' %s | not aie-opt 2>&1 | FileCheck %s --check-prefix=WAITS
// WAITS: waits for a lock that another descriptor of its out-of-order channel releases
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %words = aie.buffer(%tile) : memref<4xi32>
  %room = aie.lock(%tile) {init = 2 : i32}
  %filled = aie.lock(%tile)
  aie.packet_flow(1) {
    aie.packet_source<%shim, DMA : 0>
    aie.packet_dest<%tile, DMA : 0>
  } {keep_pkt_header = true}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.mem(%tile) {
    %0 = aie.dma(S2MM, 0) {out_of_order, repeat_count = 1 : i32} [{
      aie.use_lock(%room, AcquireGreaterEqual, 1)
      aie.dma_bd(%words : memref<4xi32> len = 2) {bd_id = 3 : i32, packet = #aie.packet_info<pkt_id = 1>}
      aie.use_lock(%filled, Release, 1)
    }, {
      aie.use_lock(%room, AcquireGreaterEqual, 1)
      aie.dma_bd(%words : memref<4xi32> offset = 2 len = 2) {bd_id = 7 : i32, packet = #aie.packet_info<pkt_id = 1>}
      aie.use_lock(%filled, Release, 1)
    }]
    %1 = aie.dma(MM2S, 0) [{
      aie.use_lock(%filled, AcquireGreaterEqual, 2)
      aie.dma_bd(%words : memref<4xi32>)
      aie.use_lock(%room, Release, 2)
    }]
    aie.end
  }
  aie.runtime_sequence(%x: memref<4xi32>, %y: memref<4xi32>) {
    %take = aiex.dma_configure_task(%shim, S2MM, 0) {
      aie.dma_bd(%y : memref<4xi32>)
      aie.end
    } {issue_token = true}
    %send = aiex.dma_configure_task(%shim, MM2S, 0, <pkt_id = 1>) {
      aie.dma_bd(%x : memref<4xi32> len = 2) {out_of_order_id = 7 : i32}
      aie.next_bd ^second
    ^second:
      aie.dma_bd(%x : memref<4xi32> offset = 2 len = 2) {out_of_order_id = 3 : i32}
      aie.end
    }
    aiex.dma_start_task(%take)
    aiex.dma_start_task(%send)
    aiex.dma_await_task(%take)
  }
}
