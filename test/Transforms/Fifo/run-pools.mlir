// Two cores fill the halves of each object of one pool, on tiles that the placer chooses. A mem
// tile program, which names its channels by endpoints, sends the objects on.
// RUN: tessera run %s --out 0=%t
// RUN: od -An -td4 -w32 %t | FileCheck %s
// RUN: aie-opt %s | tessera run - --dynamic-objFifos=false --verify-each --out 0=%t.unrolled
// RUN: cmp %t %t.unrolled
// CHECK: 0 0 0 0 100 100 100 100
// CHECK-NEXT: 1 1 1 1 101 101 101 101
// CHECK-NEXT: 2 2 2 2 102 102 102 102

// RUN: sed '/core_endpoint @second/s/@high/@low/; /%%y/d; /release @second/d' %s > %t.twice.mlir
// RUN: not aie-opt --aie-objectfifo-verify %t.twice.mlir 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: aie-opt --aie-objectfifo-lower-pools=skip-verify %t.twice.mlir | FileCheck %s --check-prefix=SKIPPED
// TWICE: error: segment @low of pool @shared has 2 endpoints that fill it; give it exactly one
// SKIPPED-NOT: objectfifo
// SKIPPED: aie.dma_start(MM2S, @send,

// RUN: sed 's/dma_start(S2MM, @arrive/dma_start(MM2S, @arrive/' %s | not tessera check - 2>&1 | FileCheck %s --check-prefix=BACKWARDS
// BACKWARDS: error: 'aie.dma_start' op starts @arrive as MM2S, but its route ends there; write S2MM

aie.device(npu2) {
  %shim = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.logical_tile<MemTile>(?, ?)
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)

  aie.core(%a) {
    affine.for %n = 0 to 3 {
      %value = arith.index_cast %n : index to i32
      %x = aie.objectfifo.acquire @first(1) : memref<4xi32>
      affine.for %i = 0 to 4 {
        memref.store %value, %x[%i] : memref<4xi32>
      }
      aie.objectfifo.release @first(1)
    }
    aie.end
  }
  aie.core(%b) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %three = arith.constant 3 : index
    %base = arith.constant 100 : i32
    scf.for %n = %zero to %three step %one {
      %count = arith.index_cast %n : index to i32
      %value = arith.addi %count, %base : i32
      %y = aie.objectfifo.acquire @second(1) : memref<4xi32, strided<[1], offset: 4>>
      affine.for %i = 0 to 4 {
        memref.store %value, %y[%i] : memref<4xi32, strided<[1], offset: 4>>
      }
      aie.objectfifo.release @second(1)
    }
    aie.end
  }

  aie.objectfifo.pool @shared(%a) {depth = 2 : i32} : memref<2x4xi32> {
    aie.objectfifo.segment @low {offset = 0 : i32, size = 4 : i32}
    aie.objectfifo.segment @high {offset = 4 : i32, size = 4 : i32}
  }
  aie.objectfifo.core_endpoint @first(%a) fills @shared {segments = [@low]}
  aie.objectfifo.core_endpoint @second(%b) fills @shared {segments = [@high]}
  aie.objectfifo.dma_endpoint @send(%a) drains @shared

  aie.route_endpoint @arrive(%mem) DMA
  aie.route_endpoint @leave(%mem) DMA {channelIndex = 3 : i32}
  aie.route_endpoint @out(%shim) DMA {fifoName = "out"}
  aie.route from @send to [@arrive]
  aie.route from @leave to [@out]

  %stage = aie.buffer(%mem) : memref<8xi32>
  %empty = aie.lock(%mem) {init = 1 : i32}
  %full = aie.lock(%mem) {init = 0 : i32}
  aie.memtile_dma(%mem) {
    aie.dma_start(S2MM, @arrive, ^take, ^second)
  ^take:
    aie.use_lock(%empty, AcquireGreaterEqual, 1)
    aie.dma_bd(%stage : memref<8xi32>)
    aie.use_lock(%full, Release, 1)
    aie.next_bd ^take
  ^second:
    aie.dma_start(MM2S, @leave, ^give, ^end)
  ^give:
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.dma_bd(%stage : memref<8xi32>)
    aie.use_lock(%empty, Release, 1)
    aie.next_bd ^give
  ^end:
    aie.end
  }

  aie.runtime_sequence(%result: memref<24xi32>) {
    aiex.npu.dma_memcpy_nd(%result[0, 0, 0, 0][1, 1, 1, 24][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<24xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
