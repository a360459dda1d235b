// Buffers, locks, cores, DMA programs and flows.
aie.device(npu2) {
  %shim = aie.tile(0, 0) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 15>}
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %east = aie.tile(1, 2)
  %lone = aie.tile(3, 3)
  %ready = aie.tile(3, 4)
  %free = aie.logical_tile<CoreTile>(5, 4)
  %spare = aie.logical_tile<CoreTile>(?, ?)
  aie.switchbox(%spare) {}
  %far = aie.external_buffer {sym_name = "far", address = 4096 : i64} : memref<64xi32>
  %odd = aie.buffer(%mem) : memref<65xi32>
  %rows = aie.buffer(%mem) {sym_name = "rows"} : memref<64xi32>
  %table = aie.buffer(%tile) {sym_name = "table"} : memref<33xi32> = dense<3>
  %line = aie.buffer(%tile) {sym_name = "line", aligned = true} : memref<16xi32>
  %a = aie.buffer(%free) : memref<16xi32>
  %b = aie.buffer(%free) : memref<16xi32>
  %first = aie.buffer(%lone) {mem_bank = 1 : i32} : memref<5xi32>
  %second = aie.buffer(%lone) {mem_bank = 1 : i32, aligned = false} : memref<3xi32>
  %empty = aie.lock(%tile, 1) {init = 1 : i32, sym_name = "empty"}
  %full = aie.lock(%tile)
  %room = aie.lock(%mem) {init = 2 : i32}
  %arrived = aie.lock(%mem)

  aie.flow(%mem, DMA : 0, %tile, DMA : 0)
  aie.flow(%east, DMA : 0, %lone, DMA : 0)
  aie.packet_flow(5) {
    aie.packet_source<%shim, DMA : 0>
    aie.packet_dest<%mem, DMA : 0>
  } {keep_pkt_header = true}
  aie.packet_flow(6) {
    aie.packet_source<%lone, DMA : 0>
    aie.packet_dest<%ready, DMA : 0>
  }
  aie.route_endpoint @from(%ready) DMA
  aie.route_endpoint @other(%ready) DMA
  aie.route_endpoint @to(%east) DMA {channelIndex = 1 : i32}
  aie.route_endpoint @unused(%east) Core
  aie.route from @from to [@to]
  aie.route from @other to [@unused] {packet, packet_id = 3 : i8}
  aie.packet_flow(20, mask = 28) {
    aie.packet_source<%ready, Core : 0>
    aie.packet_dest<%east, DMA : 0>
  }
  aie.configure_cascade(%lone, West, East)
  aie.configure_cascade(%ready, North, South)

  %hub = aie.tile(6, 3)
  %box = aie.switchbox(%hub) {
    aie.connect<DMA : 0, North : 1>
    %select = aie.amsel<1> (2)
    aie.masterset(South : 1, %select) {keep_pkt_header = false}
    aie.packet_rules(East : 1) { aie.rule(31, 4, %select) }
  }
  aie.wire(%hub : Core, %box : Core)
  %logic = aie.plio(6)

  aie.shim_dma(%shim) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd_packet(0, 5)
    aie.dma_bd(%far : memref<64xi32> len = 16) {burst_length = 64 : i32, out_of_order_id = 2 : i32}
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.memtile_dma(%mem) {
    aie.dma_start(S2MM, 0, ^take, ^second)
  ^take:
    aie.use_lock(%room, AcquireGreaterEqual, 1)
    aie.dma_bd(%rows : memref<64xi32> len = 16) {bd_id = 2 : i32, packet = #aie.packet_info<pkt_id = 5>}
    aie.use_lock(%arrived, Release, 1)
    aie.next_bd ^end
  ^second:
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%rows : memref<64xi32> offset = 4 len = 16 sizes = [2, 6] strides = [8, 1]
               pad [<const_pad_before = 0, const_pad_after = 0>, <const_pad_before = 1, const_pad_after = 1>])
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.mem(%tile) {
    %0 = aie.dma(S2MM, 0) [{
      aie.use_lock(%empty, AcquireGreaterEqual, 1)
      aie.dma_bd(%line : memref<16xi32>) {packet = #aie.packet_info<pkt_id = 5>}
      aie.use_lock(%full, Release, 1)
    }]
    aie.end
  }
  %pads = aie.tile(2, 1)
  %edge = aie.buffer(%pads) : memref<16xi32>
  %turn = aie.lock(%pads)
  aie.memtile_dma(%pads) {
    %0 = aie.dma(MM2S, 0) [{
      aie.use_lock(%turn, AcquireGreaterEqual, 1)
      aie.dma_bd(%edge : memref<16xi32>)
      aie.use_lock(%turn, Release, 1)
    }]
    aie.end
  }

  aie.core(%tile) {
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.event(0)
    aie.use_lock(%empty, Release, 1)
    aie.end
  } {link_with = "kernel.o"}
  aie.core(%free) { aie.end }
  aie.core(%lone) { aie.end }
  aie.core(%spare) { aie.end }
}
