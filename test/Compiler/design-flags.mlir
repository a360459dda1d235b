// compile and run know each flag of aiecc that changes a design's meaning.
// RUN: tessera compile %s -o %t --no-materialize --bf16-emulation=false --physical-only
// RUN: tessera compile %s -o %t && test -s %t/insts_main_sequence.bin
// RUN: not tessera run %s --sequence main:sequence --no-materialize 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: not tessera run %s --bf16-emulation 2>&1 | FileCheck %s --check-prefix=BF16
// NESTED: error: 'aiex.configure' op
// BF16: --bf16-emulation option: it needs MLIR-AIE's aievec dialect

// aie-opt takes a core all the way to the LLVM dialect.
// RUN: aie-opt --aie-localize-locks --aie-standard-lowering=device=inner --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm %s | FileCheck %s --check-prefix=LLVM
// LLVM: llvm.func @core_0_2
// LLVM: llvm.call @llvm.aie2p.release

aie.device(npu2) {
  aie.runtime_sequence(%x: memref<4xi32>) {
    aiex.configure @inner {
      aiex.run @sequence(%x) : (memref<4xi32>)
    }
  }
}
aie.device(npu2) @inner {
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile, 0)
  aie.core(%tile) {
    aie.use_lock(%lock, Release, 1)
    aie.end
  }
  aie.runtime_sequence(%x: memref<4xi32>) {
  }
}
