// Two packet flows are routed by hand through one arbiter. The packet that comes first holds it, and
// its receiver has room only once the other has arrived.
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %first = aie.buffer(%mem) {sym_name = "first"} : memref<256xi32>
  %second = aie.buffer(%mem) {sym_name = "second"} : memref<256xi32>
  %start = aie.lock(%mem) {sym_name = "start", init = 1 : i32}
  %has_second = aie.lock(%mem) {sym_name = "has_second", init = 0 : i32}

  aie.shim_mux(%shim) {
    aie.connect<DMA : 0, North : 3>
    aie.connect<DMA : 1, North : 7>
  }
  aie.switchbox(%shim) {
    aie.connect<South : 3, North : 0>
    aie.connect<South : 7, North : 1>
  }
  aie.switchbox(%mem) {
    %to_first = aie.amsel<0> (0)
    %to_second = aie.amsel<0> (1)
    aie.masterset(DMA : 0, %to_first)
    aie.masterset(DMA : 1, %to_second)
    aie.packet_rules(South : 0) { aie.rule(31, 1, %to_first) }
    aie.packet_rules(South : 1) { aie.rule(31, 2, %to_second) }
  }
  aie.shim_dma_allocation @a(%shim, MM2S, 0)
  aie.shim_dma_allocation @b(%shim, MM2S, 1)

  aie.memtile_dma(%mem) {
    %one = arith.constant 1 : i32
    aie.dma_start(S2MM, 0, ^take_first, ^other)
  ^take_first:
    aie.use_lock(%has_second, AcquireGreaterEqual, %one)
    aie.dma_bd(%first : memref<256xi32> offset = 0 len = 256)
    aie.use_lock(%start, Release, %one)
    aie.next_bd ^take_first
  ^other:
    aie.dma_start(S2MM, 1, ^take_second, ^end)
  ^take_second:
    aie.use_lock(%start, AcquireGreaterEqual, %one)
    aie.dma_bd(%second : memref<256xi32> offset = 0 len = 256)
    aie.use_lock(%has_second, Release, %one)
    aie.next_bd ^take_second
  ^end:
    aie.end
  }

  aie.runtime_sequence(%x: memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1], packet = <pkt_type = 0, pkt_id = 1>) {id = 0 : i64, metadata = @a} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1], packet = <pkt_type = 0, pkt_id = 2>) {id = 1 : i64, metadata = @b, issue_token = true} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @b}
  }
}
