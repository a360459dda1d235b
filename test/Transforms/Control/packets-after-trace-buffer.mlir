// RUN: aie-opt --aie-generate-column-control-overlay=route-shim-to-tile-ctrl=true --aie-ctrl-packet-to-dma %s | FileCheck %s

// The trace goes to host buffer 2, which the sequence does not declare. The packets must not.
// CHECK: aie.runtime_sequence{{.*}}: i32, %{{.*}}: memref<512xi8>, %{{.*}}: memref<?xi32>)
aie.device(npu2) {
  %core = aie.tile(0, 2)
  "aie.runtime_sequence"() <{sym_name = "poke", trace_buffer = #aie.trace_buffer<arg_index = 2, offset = 0, size = 512, dedicated = true>}> ({
  ^entry(%data: memref<4xi32>, %count: i32):
    aiex.control_packet {address = 0x21F000 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 9>}
  }) : () -> ()
}
