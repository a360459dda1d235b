// An offset is a whole number of words, and added length continues the outermost dimension.
// RUN: python3 -c "import array, sys; array.array('h', range(256)).tofile(sys.stdout.buffer)" > %t.in
// DEFINE: %{run} = tessera run %s --in 0=%t.in --out 1=%t.out
// RUN: %{run} --param skip=2 --param more=1 2>&1 | FileCheck %s --check-prefix=WARNS
// RUN: od -An -td2 -w8 -N32 %t.out | FileCheck %s
// WARNS: warning: the host must set @skip to a multiple of 2
// CHECK: 2 3 4 5
// CHECK-NEXT: 34 35 36 37
// CHECK-NEXT: 66 67 68 69
// CHECK-NEXT: 98 99 100 101

// RUN: not %{run} --param skip=3 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: error: parameter @skip cannot be '3': it is an offset, and must be a multiple of 2 elements
// RUN: not %{run} --param more=-1 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: error: scratchpad entry 1 is 4294967295, which makes a transfer longer than 2^32 words

// The simulator sees the same of a host program, which writes the scratchpad itself.
// RUN: aie-opt --aie-lower-scratchpad-parameters %s | sed 's/tessera.multiple_of = 2/tessera.multiple_of = 1/' \
// RUN:   | not tessera run - --in 0=%t.in --param skip=3 2>&1 | FileCheck %s --check-prefix=HOST
// HOST: error: scratchpad entry 0 is 3, which moves a transfer by 6 bytes

aiex.scratchpad_parameter @skip : i32
aiex.scratchpad_parameter @more : i32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.flow(%shim, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence(%x: memref<256xi16>, %y: memref<64xi16>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1])
      {id = 1 : i64, metadata = @out, length_parameter = @more, length_unit = 8 : i64} : memref<64xi16>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 2, 4][0, 0, 32, 1])
      {id = 0 : i64, metadata = @in, offset_parameter = @skip, length_parameter = @more, length_unit = 8 : i64} : memref<256xi16>
    aiex.npu.dma_wait {symbol = @out}
  }
}
