// RUN: rm -rf %t && tessera compile --load-pdi-to-ctrl-pkt %s -o %t
// RUN: tessera disasm %t/ctrlpkt_main_both.bin | FileCheck %s --check-prefix=PACKETS
// RUN: aie-opt --aie-materialize-runtime-sequences --aie-expand-load-pdi=ctrl-pkt=true %t/physical.mlir | FileCheck %s
// RUN: tessera run --load-pdi-to-ctrl-pkt %s --launches 2 --out 0=%t/out.bin 2>&1 | count 0
// RUN: od -An -td4 -w16 -v %t/out.bin | FileCheck %s --check-prefix=DATA
// RUN: tessera compile %s -o %t/plain
// RUN: not aie-opt --aie-materialize-runtime-sequences --aie-expand-load-pdi=ctrl-pkt=true %t/plain/physical.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING

// CHECK:      aiex.npu.load_pdi {device_ref = @ctrl_pkt_overlay, expand_mode = 0
// CHECK-NEXT: aiex.control_packet
// CHECK-NOT:  aiex.npu.{{.*}}write
// CHECK:      aiex.npu.dma_wait
// CHECK:      aiex.npu.load_pdi {device_ref = @ctrl_pkt_overlay_copy, expand_mode = 0
// CHECK:      aiex.control_packet
// CHECK:      aiex.npu.maskpoll
// CHECK:      aie.device(npu2) @ctrl_pkt_overlay_copy

// PACKETS: write id=26 row 1 LOCK0_VALUE = 0x00000001

// DATA:      1 2 3 4
// DATA-NEXT: 1 2 3 4
// DATA-NEXT: 1 2 3 4
// DATA-NEXT: 1 2 3 4

// MISSING: error: {{.*}} needs a device @ctrl_pkt_overlay of kind npu2; compile with --load-pdi-to-ctrl-pkt

aie.device(npu2) @main {
  aie.runtime_sequence @both(%data: memref<16xi32>) {
    aiex.configure @broadcast {
      aiex.run @emit(%data) : (memref<16xi32>)
    }
    aiex.configure @copy {
      aiex.run @move(%data) : (memref<16xi32>)
    }
  }
}

// The channel has data from the start. If it began before both branches were routed, one would
// miss it.
aie.device(npu2) @broadcast {
  %near = aie.tile(0, 0)
  %far = aie.tile(3, 0)
  %mem = aie.tile(0, 1)
  %words = aie.buffer(%mem) : memref<4xi32> = dense<[1, 2, 3, 4]>
  %full = aie.lock(%mem) {init = 1 : i32}
  %sent = aie.lock(%mem) {init = 0 : i32}
  aie.flow(%mem, DMA : 0, %near, DMA : 0)
  aie.flow(%mem, DMA : 0, %far, DMA : 0)
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.dma_bd(%words : memref<4xi32>)
    aie.use_lock(%sent, Release, 1)
    aie.next_bd ^send
  ^end:
    aie.end
  }
  aie.shim_dma_allocation @first(%near, S2MM, 0)
  aie.shim_dma_allocation @second(%far, S2MM, 0)
  aie.runtime_sequence @emit(%data: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @first} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 4][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @second} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @first}
    aiex.npu.dma_wait {symbol = @second}
  }
}

// Both MM2S channels of column 1 carry circuits, so the overlay must hand its own over.
aie.device(npu2) @copy {
  %shim = aie.tile(1, 0)
  %mem = aie.tile(1, 1)
  aie.objectfifo @in0(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @in1(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%mem, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in0, @in1] -> [@out]([0, 4] [])
  aie.runtime_sequence @move(%data: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in0} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 4][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @in1} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 8][1, 1, 1, 8][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
