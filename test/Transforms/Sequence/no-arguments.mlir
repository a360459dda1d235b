// A sequence and a chain may take no arguments.
// RUN: aie-opt %s | aie-opt | FileCheck %s
// RUN: tessera compile %s -o %t && tessera disasm %t/insts_main_sequence.bin | FileCheck %s --check-prefix=STREAM

// CHECK: aiex.run @send() : ()
// CHECK: aiex.dma_start_bd_chain @whole() : () on
// STREAM: load_pdi id=2
// STREAM: (0, 1) DMA_BD0_0, 8 words
aie.device(npu2) @main {
  aie.runtime_sequence() {
    aiex.configure @other { aiex.run @send() : () }
  }
}
aie.device(npu2) @other {
  %mem = aie.tile(0, 1)
  %data = aie.buffer(%mem) {sym_name = "data"} : memref<8xi32>
  aie.bd_chain @whole() {
    aie.dma_bd(%data : memref<8xi32> offset = 0 len = 8)
    aie.end
  }
  aie.runtime_sequence @send() {
    %task = aiex.dma_start_bd_chain @whole() : () on (%mem, MM2S, 0)
  }
}
