// RUN: aie-opt --aie-lower-scratchpad-parameters=output-params-file=%t.txt %s > %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: aie-opt --aie-lower-scratchpad-parameters %t.mlir | diff - %t.mlir
// RUN: FileCheck %s --check-prefix=TABLE --match-full-lines < %t.txt
// RUN: aie-opt --aie-assign-buffer-addresses --aie-assign-runtime-sequence-bd-ids --aie-dma-tasks-to-npu \
// RUN:   --aie-dma-to-npu %t.mlir | FileCheck %s --check-prefix=LOWERED

// TABLE: 4
// TABLE-NEXT: gain 0 bf16 core
// TABLE-NEXT: start 1 i32 addr
// TABLE-NEXT: extra 2 i32 addr
// TABLE-NEXT: again 3 i32 repeat 0 9
aiex.scratchpad_parameter @gain : bf16
aiex.scratchpad_parameter @start : i32
aiex.scratchpad_parameter @extra : i32
aiex.scratchpad_parameter @again : i32

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %once = aie.tile(0, 2)
  %each = aie.tile(0, 3)

  // CHECK: aie.core(%tile_0_2)
  // CHECK: use_lock(%[[ONCE:.*]], Acquire,
  // CHECK: memref.load %__param_gain_0_2_0
  // CHECK: arith.shrui
  // CHECK: arith.bitcast %{{.*}} : i16 to bf16
  aie.core(%once) {
    %gain = aiex.read_scratchpad_parameter @gain : bf16
    aie.end
  }
  // CHECK: aie.core(%tile_0_3)
  // CHECK: use_lock(%[[EACH:.*]], AcquireGreaterEqual,
  aie.core(%each) {
    aiex.wait_scratchpad_parameters
    %gain = aiex.read_scratchpad_parameter @gain : bf16
    aie.end
  }

  // CHECK: create_scratchpad {size = 16 : ui32}
  // CHECK-NEXT: write32({{.*}}) {buffer = @__param_gain_0_2_0}
  // CHECK-NEXT: update_from_scratchpad {address = 0 : ui32, buffer = @__param_gain_0_2_0, state_table_idx = 0 : ui8}
  // CHECK: set_lock(%[[ONCE]], 1)
  // CHECK-NEXT: set_lock(%[[EACH]], 1)

  // The second task skips to id 4, since an update clears the two low bits of what it writes.
  // LOWERED: address_patch({{.*}}) {addr = 118916 : ui32
  // LOWERED-NEXT: <mul> {address = 118916 : ui32, func_arg = 2 : ui32, state_table_idx = 1 : ui8}
  // LOWERED-NEXT: <mul> {address = 118912 : ui32, func_arg = 8 : ui32, state_table_idx = 2 : ui8}
  // LOWERED-NEXT: update_from_scratchpad {address = 119316 : ui32, func_arg = 2147483652 : ui32, state_table_idx = 3 : ui8}
  aie.runtime_sequence(%x: memref<256xi16>) {
    %first = aiex.dma_configure_task(%shim, S2MM, 0) { aie.dma_bd(%x : memref<256xi16>) aie.end }
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<256xi16> len = 32) {offset_parameter = @start, length_parameter = @extra, length_unit = 16 : i32}
      aie.end
    } {issue_token = true, repeat_count = 9 : i32}
    aiex.dma_start_task(%task) {repeat_parameter = @again}
  }
}

// The table may not replace the design, and an entry that is given must be the parameter's own.
// RUN: cp %s %t.own.mlir
// RUN: not aie-opt --aie-lower-scratchpad-parameters=output-params-file=%t.own.mlir %t.own.mlir
// RUN: diff %s %t.own.mlir
// RUN: sed 's/@start : i32$/& {state_table_idx = 7 : ui8}/' %s \
// RUN:   | not aie-opt --aie-lower-scratchpad-parameters 2>&1 | FileCheck %s --check-prefix=GIVEN
// GIVEN: has state_table_idx 7, but parameters are numbered in order, which makes it 1
// RUN: sed 's/read_scratchpad_parameter @gain : bf16$/& {buffer = @mine}/' %s \
// RUN:   | not aie-opt --aie-lower-scratchpad-parameters 2>&1 | FileCheck %s --check-prefix=BUFFER
// BUFFER: names a buffer, but the compiler makes the one that a parameter arrives in
