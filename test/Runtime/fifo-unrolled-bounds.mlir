// An unrolled loop makes the same passes as the rolled one, for any bounds and counter type.
// Each pass takes one object, and the result is the next object and the sum of the counter.
// RUN: %words 0 1 2 3 4 5 6 7 > %t.in
// DEFINE: %{edit} = s/TYPE/index/g
// DEFINE: %{bounds} =
// DEFINE: %{run} = sed -e '%{edit}; s/BOUNDS/%{bounds}/' %s > %t.mlir && tessera run %t.mlir --dynamic-objFifos=false \
// DEFINE:   --in 0=%t.in --out 1=%t.bin && %show %t.bin | FileCheck %s --match-full-lines --check-prefix

// REDEFINE: %{bounds} = %%two to %%runTimeMinusNine step %%two
// RUN: %{run} NONE
// NONE: 0 0
// REDEFINE: %{bounds} = %%runTimeMinusNine to %%two step %%four
// RUN: %{run} THREE
// THREE: 3 -15
// REDEFINE: %{bounds} = %%minusNine to %%two step %%four
// RUN: %{run} THREE

// Twice the step does not fit the counter.
// REDEFINE: %{edit} = s/TYPE/i8/g; s/index_cast %%sum/extsi %%sum/; s/index_cast/trunci/
// REDEFINE: %{bounds} = %%minusHundred to %%two step %%hundred
// RUN: %{run} NARROW
// NARROW: 2 -100

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %bound = aie.buffer(%tile) : memref<1xi32> = dense<-9>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<1xi32>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  aie.core(%tile) {
    %zero = arith.constant 0 : TYPE
    %two = arith.constant 2 : TYPE
    %four = arith.constant 4 : TYPE
    %hundred = arith.constant 100 : TYPE
    %minusNine = arith.constant -9 : TYPE
    %minusHundred = arith.constant -100 : TYPE
    %loaded = affine.load %bound[0] : memref<1xi32>
    %runTimeMinusNine = arith.index_cast %loaded : i32 to TYPE
    %sum = scf.for %i = BOUNDS iter_args(%before = %zero) -> (TYPE) : TYPE {
      %skipped = aie.objectfifo.acquire @in(Consume, 1) : memref<1xi32>
      aie.objectfifo.release @in(Consume, 1)
      %after = arith.addi %before, %i : TYPE
      scf.yield %after : TYPE
    }
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<1xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<2xi32>
    %next = affine.load %x[0] : memref<1xi32>
    %total = arith.index_cast %sum : TYPE to i32
    affine.store %next, %y[0] : memref<2xi32>
    affine.store %total, %y[1] : memref<2xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%x: memref<8xi32>, %y: memref<2xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
