// Passes four words through the machine code of scale.s. The lines marked HOST add a core of host
// code, which changes the factor from 3 to 5 before it lets the other start.
aie.device(NPUDEVICE) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %a = aie.buffer(%tile) {sym_name = "a", address = 1024 : i32} : memref<4xi32>
  %b = aie.buffer(%tile) {sym_name = "b", address = 1280 : i32} : memref<4xi32>
  %factor = aie.buffer(%tile) {sym_name = "factor", address = 1536 : i32} : memref<1xi32> = dense<3>
  %a_free = aie.lock(%tile, 0) {init = 1 : i32}
  %a_full = aie.lock(%tile, 1) {init = 0 : i32, sym_name = "a_full"}
  %b_free = aie.lock(%tile, 2) {init = 1 : i32}
  %b_full = aie.lock(%tile, 3) {init = 0 : i32}
  %go = aie.lock(%tile, 4) {init = 1 : i32}
  aie.flow(%shim, DMA : 0, %tile, DMA : 0)
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    aie.end
  } {elf_file = "scale.elf"}
  // HOST %other = aie.tile(0, 3)
  // HOST aie.core(%other) {
  // HOST   %c0 = arith.constant 0 : index
  // HOST   %five = arith.constant 5 : i32
  // HOST   memref.store %five, %factor[%c0] : memref<1xi32>
  // HOST   aie.use_lock(%go, Release, 1)
  // HOST   aie.end
  // HOST }
  aie.mem(%tile) {
    aie.dma_start(S2MM, 0, ^take, ^second)
  ^take:
    aie.use_lock(%a_free, AcquireGreaterEqual, 1)
    aie.dma_bd(%a : memref<4xi32>, 0, 4)
    aie.use_lock(%a_full, Release, 1)
    aie.next_bd ^take
  ^second:
    aie.dma_start(MM2S, 0, ^give, ^end)
  ^give:
    aie.use_lock(%b_full, AcquireGreaterEqual, 1)
    aie.dma_bd(%b : memref<4xi32>, 0, 4)
    aie.use_lock(%b_free, Release, 1)
    aie.next_bd ^give
  ^end:
    aie.end
  }
  aie.runtime_sequence(%x: memref<4xi32>, %y: memref<4xi32>) {
    // FULL-ELF aiex.npu.load_pdi {device_ref = @main}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
