// RUN: tessera upgrade %s | FileCheck %s --implicit-check-not memref.global --implicit-check-not elf_file

// CHECK: aie.device(npu1) @programs
aie.device(ipu) @programs {
  memref.global "public" @feed : memref<8xi32>
  // CHECK: aie.shim_dma_allocation @feed(%shim_noc_tile_2_0, MM2S, 1)
  aie.shim_dma_allocation @feed(MM2S, 1, 2)
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile)
  // CHECK: aie.flow(%tile_0_2, TileControl : 0, %tile_0_2, DMA : 0)
  aie.flow(%tile, Ctrl : 0, %tile, DMA : 0)
  // CHECK: %table = aie.buffer(%tile_0_2) {sym_name = "table"}
  aie.core(%tile) {
    // CHECK: aie.use_lock(%lock_0_2, AcquireGreaterEqual, %c2_i32, Blocking)
    aie.use_lock(%lock, "AcquireGreaterEqual", 2, Blocking)
    // CHECK: aie.use_lock(%lock_0_2, Release, %c1_i32)
    aie.use_lock(%lock, Release)
    %table = aie.get_buffer @table : memref<i32>
    // CHECK: memref.load %table[]
    %entry = memref.load %table[] : memref<i32>
    aie.end
  } {elf_file = "core_0_2.elf"}
  aie.buffer @table(%tile) : memref<i32>
}

// CHECK-LABEL: @padding
aie.device(npu2) @padding {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) : memref<64xi32>
  aie.memtile_dma(%mem) {
    // CHECK: aie.dma_start(MM2S, 0, ^bb1, ^bb2) {pad_value = 7 : i32}
    aie.dma_start(MM2S, 0, ^send, ^done)
  ^send:
    // CHECK: offset = 16 len = 10 sizes = [8] strides = [2] pad [<const_pad_before = 2, const_pad_after = 0>]){{$}}
    aie.dma_bd(%data : memref<64xi32>, 16, 10, [<size = 8, stride = 2>], [<const_pad_before = 2, const_pad_after = 0>], pad_value = 7)
    aie.next_bd ^done
  ^done:
    aie.end
  }
}

// CHECK-LABEL: @fifos
aie.device(npu1_4col) @fifos {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @all(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<24xi32>>
  // CHECK: @low(%mem_tile_0_1 dimensionsToStream [<size = 8, stride = 1>], {%tile_0_2 dimensionsFromStream [<size = 4, stride = 2>]}, 2 : i32) {repeat_count = 3 : i32}
  aie.objectfifo @low(%mem toStream [<size = 8, stride = 1>], {%a fromStream [<size = 4, stride = 2>]}, 2 : i32)
      {memtile_repeat = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @high(%mem, {%b}, 2 : i32) {repeat_count = 3 : i32} : !aie.objectfifo<memref<16xi32>>
  // CHECK: aie.objectfifo.link [@all] -> [@low, @high]([] [0, 8])
  aie.objectfifo.link [@all] -> [@low, @high]()
  aie.objectfifo @into(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @only(%mem, {%a}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  // CHECK: aie.objectfifo.link [@into] -> [@only]([] [0])
  aie.objectfifo.link [@into] -> [@only]([] [0, 8, 16])
  // CHECK: aie.objectfifo.allocate @near(%tile_0_3)
  aie.objectfifo @near(%a, {%b}, 2 : i32) {via_shared_mem = 1 : i32} : !aie.objectfifo<memref<4xi32>>
  // CHECK: @ports({{.*}}) {aie_stream = 1 : i32, aie_stream_port = 0 : i32, prod_dma_channel = 1 : i32, via_DMA = true}
  aie.objectfifo @ports(%a, {%b}, 2 : i32) {transport = #aie.transport<dma>, prod_port = #aie.end_port<DMA : 1>,
      cons_ports = [#aie.end_port<Core : 0>]} : !aie.objectfifo<memref<4xi32>>
  // CHECK: aie.core
  aie.core(%a) {
    %none = aie.objectfifo.acquire @low(Consume, 0) : <memref<8xi32>>
    // CHECK-NEXT: %[[VIEW:.*]] = aie.objectfifo.acquire @low(Consume, 2) : !aie.objectfifosubview<memref<8xi32>>
    // CHECK-NEXT: %[[OLD:.*]] = aie.objectfifo.subview.access %[[VIEW]][0]
    // CHECK-NEXT: %[[NEW:.*]] = aie.objectfifo.subview.access %[[VIEW]][1]
    // CHECK-NEXT: memref.copy %[[NEW]], %[[OLD]]
    %old, %new = aie.objectfifo.acquire @low(Consume, 2) : memref<8xi32>, memref<8xi32>
    memref.copy %new, %old : memref<8xi32> to memref<8xi32>
    aie.end
  }
}

// CHECK-LABEL: @versal
aie.device(xcvc1902) @versal {
  // CHECK: aie.switchbox(%shim_noc_tile_3_0)
  %box = aie.shim_switchbox(3) {
    aie.connect<South : 0, North : 1>
  }
}
