// RUN: aie-opt --split-input-file --aie-objectFifo-stateful-transform %s | FileCheck %s

// Horizontal neighbours share only the western tile's memory.
// CHECK-LABEL: @shared
// CHECK: %f_buff_0 = aie.buffer(%tile_0_2)
// CHECK: %f_buff_2 = aie.buffer(%tile_0_2)
// CHECK: %f_prod_lock_0 = aie.lock(%tile_0_2) {init = 3 : i32
// CHECK: %f_cons_lock_0 = aie.lock(%tile_0_2) {init = 0 : i32
// CHECK-NOT: aie.flow
aie.device(npu2) @shared {
  %east = aie.tile(1, 2)
  %west = aie.tile(0, 2)
  aie.objectfifo @f(%east, {%west}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

// CHECK-LABEL: @delegate
// CHECK: %f_buff_0 = aie.buffer(%tile_0_3)
// CHECK-NOT: aie.flow
aie.device(npu2) @delegate {
  %low = aie.tile(0, 2)
  %between = aie.tile(0, 3)
  %high = aie.tile(0, 4)
  aie.objectfifo @f(%low, {%high}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.allocate @f(%between)
}

// -----

// A core end gets one buffer more than it holds. Initial values count as full, once per send.
// CHECK-LABEL: @depths
// CHECK: %f_cons_buff_2 = aie.buffer
// CHECK-NOT: %f_cons_buff_3
// CHECK: %f_cons_prod_lock_0 = aie.lock(%tile_0_2) {init = 3 : i32
// CHECK: %f_buff_1 = aie.buffer(%mem_tile_0_1) {{.*}}dense<2>
// CHECK: %f_prod_lock_0 = aie.lock(%mem_tile_0_1) {init = 0 : i32
// CHECK: %f_cons_lock_0 = aie.lock(%mem_tile_0_1) {init = 6 : i32
// CHECK-COUNT-3: aie.dma_bd(%f_buff_0
// CHECK-COUNT-3: aie.dma_bd(%f_buff_1
aie.device(npu2) @depths {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%mem, {%tile}, 2 : i32) {repeat_count = 3 : i32}
      : !aie.objectfifo<memref<8xi32>> = [dense<1> : memref<8xi32>, dense<2> : memref<8xi32>]
  aie.core(%tile) {
    %a, %b = aie.objectfifo.acquire @f(Consume, 2) : memref<8xi32>, memref<8xi32>
    aie.end
  }
}

// -----

// Initial values that are sent round after round need no locks, and the chain ends.
// CHECK-LABEL: @replayed
// CHECK-NOT: %f_prod_lock
// CHECK: aie.dma_start(MM2S, 0, {{.*}}, repeat_count = 14)
// CHECK-NOT: aie.use_lock
// CHECK: aie.next_bd ^[[END:bb[0-9]+]]
// CHECK-NEXT: ^[[END]]:
// CHECK-NEXT: aie.end
aie.device(npu2) @replayed {
  %mem = aie.tile(0, 1)
  %shim = aie.tile(0, 0)
  aie.objectfifo @f(%mem, {%shim}, 1 : i32) {repeat_count = 3 : i32, iter_count = 5 : i32}
      : !aie.objectfifo<memref<8xi32>> = [dense<1> : memref<8xi32>]
}

// -----

// CHECK-LABEL: @distribute
// CHECK: aiex.npu.dma_wait {symbol = @in_shim_alloc}
// CHECK: aie.shim_dma_allocation @in_shim_alloc(%shim_noc_tile_0_0, MM2S, 0)
// CHECK: aie.dma_start(S2MM, 0
// CHECK: aie.use_lock(%in_cons_prod_lock_0, AcquireGreaterEqual
// CHECK-NEXT: aie.dma_bd(%in_cons_buff_0 : memref<48xi32> offset = 0 len = 16)
// CHECK: aie.use_lock(%in_cons_prod_lock_1, AcquireGreaterEqual
// CHECK-NEXT: aie.dma_bd(%in_cons_buff_0 : memref<48xi32> offset = 16 len = 32)
// CHECK: aie.dma_start(MM2S, 1
// CHECK: aie.use_lock(%in_cons_cons_lock_1, AcquireGreaterEqual
// CHECK-NEXT: aie.dma_bd(%in_cons_buff_0 : memref<48xi32> offset = 16 len = 32)
// CHECK: aie.use_lock(%in_cons_prod_lock_1, Release
aie.device(npu2) @distribute {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<48xi32>>
  aie.objectfifo @small(%mem, {%a}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @large(%mem, {%b}, 1 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo.link [@in] -> [@small, @large]([] [0, 16])
  aie.runtime_sequence() {
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

// The third buffer has to go next door, so its fifo gets a channel that reaches there although the
// fifo before it would otherwise take it. A hand-written flow holds channel 0.
// CHECK-LABEL: @spill
// CHECK: %big_buff_1 = aie.buffer(%mem_tile_0_1)
// CHECK: %big_buff_2 = aie.buffer(%mem_tile_1_1)
// CHECK: %big_prod_lock_0 = aie.lock(%mem_tile_0_1)
// CHECK: aie.flow(%mem_tile_0_1, DMA : 2, {{.*}} {tessera.fifo = "little"}
// CHECK: aie.flow(%mem_tile_0_1, DMA : 1, {{.*}} {tessera.fifo = "big"}
aie.device(npu2) @spill {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.flow(%mem, DMA : 0, %tile, DMA : 0)
  aie.objectfifo @little(%mem, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @big(%mem, {%shim}, 3 : i32) : !aie.objectfifo<memref<50000xi32>>
}

// -----

// The emptier neighbour of tile (1, 1) is the only one of tile (3, 1).
// CHECK-LABEL: @spill_backtracks
// CHECK-DAG: %left_buff_1 = aie.buffer(%mem_tile_0_1)
// CHECK-DAG: %right_buff_1 = aie.buffer(%mem_tile_2_1)
aie.device(npu1) @spill_backtracks {
  %shim = aie.tile(0, 0)
  %west = aie.tile(0, 1)
  %middle = aie.tile(1, 1)
  %east = aie.tile(3, 1)
  %table = aie.buffer(%west) : memref<64xi32>
  aie.objectfifo @left(%middle, {%shim}, 2 : i32) : !aie.objectfifo<memref<100000xi32>>
  aie.objectfifo @right(%east, {%shim}, 2 : i32) : !aie.objectfifo<memref<100000xi32>>
}

// -----

// Two rings of 16 do not fit the 24 descriptors of the even channels.
// CHECK-LABEL: @descriptor_halves
// CHECK-DAG: aie.flow({{.*}}, %mem_tile_0_1, DMA : 0) {tessera.fifo = "in"}
// CHECK-DAG: aie.flow(%mem_tile_0_1, DMA : 1, {{.*}} {tessera.fifo = "out"}
aie.device(npu1) @descriptor_halves {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 16 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%mem, {%shim}, 16 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@out]([] [])
}

// -----

// A new channel joins a program whose end block also ends a chain of descriptors.
// CHECK-LABEL: @extends
// CHECK: aie.dma_start(S2MM, 0, ^[[MINE:bb[0-9]+]], ^[[NEXT:bb[0-9]+]])
// CHECK: aie.next_bd ^[[END:bb[0-9]+]]
// CHECK-NEXT: ^[[END]]:
// CHECK-NEXT: aie.end
// CHECK-NEXT: ^[[NEXT]]:
// CHECK-NEXT: aie.dma_start(S2MM, 1
aie.device(npu2) @extends {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %mine = aie.buffer(%tile) : memref<8xi32>
  aie.mem(%tile) {
    aie.dma_start(S2MM, 0, ^bd, ^end)
  ^bd:
    aie.dma_bd(%mine : memref<8xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.objectfifo @f(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

// CHECK-LABEL: @rearm
// CHECK: aiex.dma_channel_reset_for(@f_rearm)
// CHECK: aie.objectfifo_rearm_binding @f_rearm channels(%tile_0_2 : index) locks(%f_cons_prod_lock_0, %f_cons_cons_lock_0 : index, index)
// CHECK-SAME: lock_inits = array<i32: 2, 0>
aie.device(npu2) @rearm {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence() {
    aiex.dma_channel_reset_for(@f)
  }
}

// -----

// A buffer that a DMA program declares takes room too.
// CHECK-LABEL: @spill_beside_nested
// CHECK: %f_buff_0 = aie.buffer(%mem_tile_1_1)
aie.device(npu2) @spill_beside_nested {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.memtile_dma(%mem) {
    %table = aie.buffer(%mem) : memref<100000xi32>
    aie.end
  }
  aie.objectfifo @f(%mem, {%shim}, 1 : i32) : !aie.objectfifo<memref<50000xi32>>
}

// -----

// CHECK-LABEL: @beside_switch_setting
// CHECK: aie.flow(%mem_tile_0_1, DMA : 0, %tile_0_2, DMA : 1)
aie.device(npu2) @beside_switch_setting {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.switchbox(%tile) { aie.connect<North : 0, DMA : 0> }
  aie.objectfifo @f(%mem, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}

// -----

// One fifo's name and a consumer's number can spell the name of another.
// CHECK-LABEL: @namesakes
// CHECK-DAG: %f_1_cons_buff_0 = aie.buffer(%tile_1_5)
// CHECK-DAG: %f_1_cons__buff_0 = aie.buffer(%tile_0_5)
aie.device(npu2) @namesakes {
  %source = aie.tile(0, 2)
  %first = aie.tile(0, 4)
  %second = aie.tile(0, 5)
  %other = aie.tile(1, 5)
  aie.objectfifo @f(%source, {%first, %second}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @f_1(%source, {%other}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}
