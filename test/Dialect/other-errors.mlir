// Refusals that do not fit the tables in Inputs/refusals.
// RUN: aie-opt --split-input-file --verify-diagnostics --aie-register-objectFifos %s

// expected-error @below {{has the unknown device number 99}}
"aie.device"() <{device = 99 : i32}> ({}) : () -> ()

// -----

// expected-error @below {{has a min_value of 2 above its max_value of 1}}
aiex.scratchpad_parameter @gain : i32 {min_value = 2, max_value = 1}

// -----

aie.device(npu2) {
  %tile = aie.tile(0, 2)
  aie.trace @probe(%tile) {
    // expected-note @below {{taken here}}
    aie.trace.port<0> port = DMA channel = 0 direction = S2MM
    // expected-error @below {{uses slot 0, which is taken}}
    aie.trace.port<0> port = DMA channel = 1 direction = S2MM
  }
}

// -----

aiex.cert.job(1) {
  // expected-error @below {{the address register is 24}}
  aiex.cert.write32_d(24, 0) {address_is_reg}
}

// -----

aiex.cert.job(1) {
  // expected-error @below {{the value register is 24}}
  aiex.cert.write32_d(0, 24) {value_is_reg}
}

// -----

aie.device(npu1) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @rows(%a, {%b}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func private @work()
  // expected-error @below {{has both an elf_file and a body}}
  aie.core(%b) { aie.end } {elf_file = "ready.elf"}
  %ones = arith.constant dense<1> : tensor<1xi32>
  %passes = arith.constant 4 : index
  aie.objectfifo.register_process @rows(Consume, %ones : tensor<1xi32>, %ones : tensor<1xi32>, @work, %passes)
}

// -----

aie.device(npu1) {
  // expected-error @below {{has tessera.static_bds = "all", which Tessera never writes}}
  %tile = aie.tile(0, 2) {tessera.static_bds = "all"}
}
