// The registers that static programs, switches, initial values and cascades become.
// RUN: rm -rf %t && split-file %s %t
// RUN: tessera compile %t/aie2.mlir -o %t/aie2
// RUN: tessera disasm --device npu1 %t/aie2/main_aie_cdo_init.bin | FileCheck %s --check-prefix=AIE2
// RUN: tessera disasm --device npu1 %t/aie2/main_aie_cdo_enable.bin | FileCheck %s --check-prefix=ENABLE
// RUN: tessera compile %t/aie1.mlir -o %t/aie1
// RUN: tessera disasm --device xcvc1902 %t/aie1/main_aie_cdo_init.bin | FileCheck %s --check-prefix=AIE1
// RUN: not tessera compile %t/aie2ps.mlir -o %t/aie2ps 2>&1 | FileCheck %s --check-prefix=AIE2PS
// RUN: tessera compile %t/aie2ps.mlir -o %t/aie2ps --physical-only
// RUN: grep aie.connect %t/aie2ps/physical.mlir

// AIE2: write (0, 1) Lock5_value = 0x00000002
// AIE2: blockwrite (0, 2) data[0x800], 1 words
// AIE2-NEXT: 04030201
// AIE2-NEXT: maskwrite (0, 2) data[0x804] = 0x00000605 mask 0xffff
// The mem tile sees its own memory and locks in the middle of three windows.
// AIE2: DMA_BD24_0 = {{.*}} Buffer_Length=32
// AIE2-NEXT: Next_BD=24 Use_Next_BD=1 Base_Address=131088
// AIE2-NEXT: D0_Wrap=2{{$}}
// AIE2-NEXT: D1_Wrap=16 D1_Stepsize=3
// AIE2: Lock_Acq_Enable=1 Lock_Acq_Value=126 Lock_Acq_ID=69
// Rows of one 16-bit element are not words, but together they are one linear run.
// AIE2: DMA_BD0_0 = {{.*}} Buffer_Length=32
// AIE2: DMA_BD0_2 = 0x00000000
// AIE2: DMA_MM2S_1_Start_Queue = 0x00030018
// AIE2: maskwrite (0, 0) Demux_Config = 0x00000040 mask 0xc0
// AIE2: write (0, 2) Accumulator_Control = 0x00000002
// ENABLE: maskwrite (0, 2) Core_Control = 0x00000001 mask 0x1

//--- aie2.mlir
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %east = aie.tile(1, 2)
  %table = aie.buffer(%tile) {address = 2048 : i32} : memref<6xi8> = dense<[1, 2, 3, 4, 5, 6]>
  %data = aie.buffer(%mem) {address = 64 : i32} : memref<128xi16>
  %full = aie.lock(%mem, 5) {init = 2 : i32}
  %empty = aie.lock(%mem, 6)
  aie.flow(%mem, DMA : 1, %shim, DMA : 1)
  aie.cascade_flow(%tile, %east)
  aie.core(%tile) { aie.end }
  aie.memtile_dma(%mem) {
    %two = arith.constant 2 : i32
    aie.dma_start(MM2S, 1, ^send, ^next, repeat_count = 3)
  ^send:
    aie.use_lock(%full, AcquireGreaterEqual, %two)
    aie.dma_bd(%data : memref<128xi16> offset = 0 len = 64 sizes = [16, 4] strides = [8, 1])
    aie.use_lock(%empty, Release, %two)
    aie.next_bd ^send
  ^next:
    aie.dma_start(S2MM, 0, ^receive, ^end)
  ^receive:
    aie.dma_bd(%data : memref<128xi16> offset = 0 len = 64 sizes = [8, 8, 1] strides = [8, 1, 1])
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// AIE1: maskpoll (2, 1) {{.*}} = 0x00000001 mask 0x1
// AIE1: DMABD0ADDA = {{.*}} LOCKIDA=3 ENAREL=1 USERELVALA=1 ENAACQ=1 ACQVALA=1 USEACQVALA=1 BASADDA=256
// AIE1: DMABD02DX = {{.*}} XWRA=7 XOFF=4
// AIE1: DMABD02DY = {{.*}} YINC=7 YWRA=3 YOFF=1
// AIE1: DMABD0CTRL = {{.*}} VALBD=1 LEN=31
// AIE1: maskwrite (2, 1) DMAMM2S0CTR = 0x00000001 mask 0x1

//--- aie1.mlir
aie.device(xcvc1902) {
  %tile = aie.tile(2, 1)
  %data = aie.buffer(%tile) {address = 1024 : i32} : memref<32xi32>
  %lock = aie.lock(%tile, 3) {init = 1 : i32}
  aie.mem(%tile) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.use_lock(%lock, Acquire, %one)
    aie.dma_bd(%data : memref<32xi32> offset = 0 len = 32 sizes = [4, 8] strides = [1, 4])
    aie.use_lock(%lock, Release, %zero)
    aie.next_bd ^end
  ^end:
    aie.end
  }
}

// AIE2PS: error: {{.*}} is an xcve3858, which is configured by control code

//--- aie2ps.mlir
aie.device(xcve3858) {
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<MemTile>(?, ?)
  aie.objectfifo @f(%a, {%b}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
}
