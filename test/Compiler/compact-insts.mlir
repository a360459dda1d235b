// RUN: tessera compile %s -o %t --compact-insts --elf
// RUN: tessera disasm %t/insts_main_sequence.bin | grep -v '^ ' | FileCheck %s
// CHECK:      blockwrite (0, 0) DMA_BD0_0, 8 words
// CHECK:      sync
// CHECK-NEXT: patch (0, 0) DMA_BD0_1 = argument 0 + 0x40
// CHECK-NEXT: write (0, 0) DMA_S2MM_0_TASK_QUEUE
// CHECK-NEXT: sync

// An ELF needs the block before each patch. So does a shim that control packets can write to.
// RUN: tessera disasm %t/insts_main_sequence.elf | grep -c '^blockwrite' | FileCheck %s --check-prefix=BOTH
// RUN: tessera compile %s -o %t --compact-insts --generate-ctrl-pkt-overlay
// RUN: tessera disasm %t/insts_main_sequence.bin | grep -c '^blockwrite' | FileCheck %s --check-prefix=BOTH
// BOTH: {{^2$}}

// RUN: tessera run %s --launches 2 --out 0=%t/plain.bin
// RUN: tessera run %s --launches 2 --out 0=%t/compact.bin --compact-insts
// RUN: cmp %t/plain.bin %t/compact.bin
// RUN: od -An -v -td4 -w64 %t/compact.bin | FileCheck %s --check-prefix=DATA
// DATA-COUNT-2: 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %length = arith.constant 16 : index
    %seven = arith.constant 7 : i32
    scf.for %round = %zero to %length step %one {
      %object = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
      scf.for %i = %zero to %length step %one {
        memref.store %seven, %object[%i] : memref<16xi32>
      }
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a: memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 16][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
