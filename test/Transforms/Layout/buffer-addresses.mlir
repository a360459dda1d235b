// RUN: aie-opt --split-input-file --verify-diagnostics --aie-assign-buffer-addresses %s -o %t
// RUN: FileCheck %s < %t
// RUN: aie-opt --split-input-file --aie-assign-buffer-addresses %t | diff - %t

// CHECK-LABEL: @bank_aware
// CHECK: {address = 16384 : i32, mem_bank = 1 : i32, sym_name = "_anonymous0"}
// CHECK: {address = 1024 : i32, mem_bank = 0 : i32, sym_name = "large"}
// CHECK: {address = 49152 : i32, mem_bank = 3 : i32, sym_name = "_anonymous1"}
aie.device(npu1) @bank_aware {
  %t = aie.tile(0, 2)
  %small = aie.buffer(%t) : memref<3xi8>
  %large = aie.buffer(%t) {sym_name = "large"} : memref<256xi32>
  %banked = aie.buffer(%t) {mem_bank = 3 : i32} : memref<4xi32>
  aie.core(%t) { aie.end }
}

// -----

// CHECK-LABEL: @sequential
// CHECK: address = 2144
// CHECK: address = 2048
// CHECK: address = 2147
aie.device(npu2) @sequential {
  %t = aie.tile(0, 2) {allocation_scheme = "basic-sequential"}
  %small = aie.buffer(%t) : memref<3xi8>
  %large = aie.buffer(%t) : memref<17xi32>
  %loose = aie.buffer(%t) {aligned = false} : memref<2xi8>
  aie.core(%t) { aie.end } {stack_size = 2048 : i32}
}

// -----

// Neither customary layout uses the room below the pin.
// CHECK-LABEL: @around_a_pin
// CHECK: {address = 28672 : i32, sym_name = "pin"}
// CHECK: {address = 29696 : i32, sym_name = "upper"}
// CHECK: {address = 1024 : i32, sym_name = "lower"}
aie.device(npu1) @around_a_pin {
  // expected-warning @below {{do not fit the bank-aware layout}}
  %t = aie.tile(0, 2)
  %pin = aie.buffer(%t) {address = 28672 : i32, sym_name = "pin"} : memref<1024xi8>
  %upper = aie.buffer(%t) {sym_name = "upper"} : memref<35000xi8>
  %lower = aie.buffer(%t) {sym_name = "lower"} : memref<27000xi8>
  aie.core(%t) { aie.end }
}

// -----

// 2048 bytes here, 1024 in the deeper callee, and 512 for what the IR does not show.
// CHECK-LABEL: @measured_stack
// CHECK: address = 3584
// CHECK: stack_size = 3584
aie.device(npu2) @measured_stack {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<4xi32>
  func.func @shallow() {
    %m = memref.alloca() : memref<16xi32>
    return
  }
  func.func @deep() {
    %m = memref.alloca() : memref<256xi32>
    return
  }
  aie.core(%t) {
    %m = memref.alloca() : memref<512xi32>
    func.call @shallow() : () -> ()
    func.call @deep() : () -> ()
    aie.end
  }
}

// -----

// CHECK-LABEL: @moved_stack
// CHECK: address = 0
// CHECK: stack_address = 32768 : i32, stack_bank = 2
aie.device(npu2) @moved_stack {
  %t = aie.tile(0, 2)
  %b = aie.buffer(%t) : memref<4096xi32>
  aie.core(%t) { aie.end } {stack_bank = 2 : i32}
}

// -----

// Dealt to banks, these would leave no stretch of 40000 bytes.
// CHECK-LABEL: @static_data
// CHECK: address = 1024
// CHECK: address = 2048
// CHECK: address = 3072
aie.device(npu2) @static_data {
  // expected-warning @below {{do not fit the bank-aware layout}}
  %t = aie.tile(0, 2)
  %a = aie.buffer(%t) : memref<256xi32>
  %b = aie.buffer(%t) : memref<256xi32>
  %c = aie.buffer(%t) : memref<256xi32>
  aie.core(%t) { aie.end } {data_size = 40000 : i32}
}

// -----

// CHECK-LABEL: @declared_in_a_program
// CHECK: %taps = aie.buffer(%mem_tile_0_1) {address = 0
// CHECK-NEXT: aie.memtile_dma
aie.device(npu1) @declared_in_a_program {
  %t = aie.tile(0, 1)
  aie.memtile_dma(%t) {
    %taps = aie.buffer(%t) {sym_name = "taps"} : memref<2xi16> = dense<[1, -1]>
    aie.end
  }
}

// -----

// CHECK-LABEL: @sequential_with_bank
// CHECK: {address = 32768 : i32, mem_bank = 2 : i32
aie.device(npu1) @sequential_with_bank {
  %t = aie.tile(0, 2) {allocation_scheme = "basic-sequential"}
  %b = aie.buffer(%t) {mem_bank = 2 : i32} : memref<4xi32>
}
