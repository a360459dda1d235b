// RUN: aie-opt --split-input-file --verify-diagnostics --aie-assign-buffer-addresses %s

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{buffer 'low' at 0x200..0x20f overlaps the stack at 0x0..0x3ff on core tile (0, 2)}}
  %b = aie.buffer(%t) {address = 512 : i32, sym_name = "low"} : memref<4xi32>
  // expected-note @below {{the stack is declared here}}
  aie.core(%t) { aie.end }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{has address 48, which is not a multiple of 32}}
  %b = aie.buffer(%t) {address = 48 : i32} : memref<4xi32>
}

// -----

// Older compilers put one buffer right after another, and that is no mistake.
aie.device(npu1) {
  %t = aie.tile(0, 2)
  %a = aie.buffer(%t) {address = 1024 : i32} : memref<48xi8>
  %b = aie.buffer(%t) {address = 1072 : i32} : memref<8xi8>
  // expected-error @below {{has address 1084, which is not a multiple of 32}}
  %c = aie.buffer(%t) {address = 1084 : i32} : memref<8xi8>
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{asks for bank 4, but the banks are 0 to 3}}
  %b = aie.buffer(%t) {mem_bank = 4 : i32} : memref<4xi32>
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2) {allocation_scheme = "bank-aware"}
  // expected-error @below {{asks for bank 1, but its address 64 is in bank 0}}
  %b = aie.buffer(%t) {address = 64 : i32, mem_bank = 1 : i32} : memref<4xi32>
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-warning @below {{keeps its address 16384, which is not in bank 0}}
  %b = aie.buffer(%t) {address = 16384 : i32, mem_bank = 0 : i32} : memref<4xi32>
}

// -----

aie.device(npu1) {
  // expected-error @below {{unknown allocation scheme 'banked'}}
  %empty = aie.tile(0, 2) {allocation_scheme = "banked"}
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2) {allocation_scheme = "bank-aware"}
  // expected-error @below {{keeps each buffer within a bank of 16384}}
  %b = aie.buffer(%t) : memref<16385xi8>
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{keeps 2048 bytes on a stack of 1024}}
  aie.core(%t) {
    // expected-note @below {{the largest array on the stack}}
    %m = memref.alloca() : memref<512xi32>
    aie.end
  } {stack_size = 1024 : i32}
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  aie.mem(%t) {
    // expected-error @below {{must be declared in the device}}
    %b = aie.buffer(%t) : memref<4xi32>
    aie.end
  }
}

// -----

aie.device(npu1) {
  %t = aie.tile(0, 2)
  // expected-error @below {{keeps 80000 bytes on its stack, but the tile has 65536}}
  aie.core(%t) {
    %size = arith.constant 20000 : index
    // expected-note @below {{the largest array}}
    %a = memref.alloca(%size) : memref<?xi32>
    aie.end
  }
}
