// A layout counts the elements and objects of its own fifo, whatever the link's buffers hold.
// RUN: %words 0 1 2 3 4 5 6 7 8 9 10 11 > %t.in
// DEFINE: %{in} = memref<12xi32>
// DEFINE: %{from} =
// DEFINE: %{out} = memref<12xi32>
// DEFINE: %{to} =
// DEFINE: %{pad} =
// DEFINE: %{run} = sed -e 's/IN_TYPE/%{in}/; s/OUT_TYPE/%{out}/; s/FROM_STREAM/%{from}/; s/TO_STREAM/%{to}/; s/PADDING/%{pad}/' %s > %t.mlir \
// DEFINE:   && tessera run %t.mlir --in 0=%t.in --out 1=%t.bin && %show %t.bin | FileCheck %s --match-full-lines --check-prefix

// REDEFINE: %{out} = memref<6xi32>
// REDEFINE: %{to} = dimensionsToStream [<size = 3, stride = 1>, <size = 2, stride = 3>]
// RUN: %{run} EACH
// EACH: 0 3 1 4 2 5 6 9 7 10 8 11

// With all four dimensions in use, two merge to make room for the objects.
// REDEFINE: %{to} = dimensionsToStream [<size = 3, stride = 1>, <size = 1, stride = 1>, <size = 2, stride = 3>, <size = 1, stride = 1>]
// RUN: %{run} EACH

// Words picked from buffers of bytes.
// REDEFINE: %{in} = memref<48xi8>
// REDEFINE: %{to} = dimensionsToStream [<size = 3, stride = 1>, <size = 2, stride = 3>]
// RUN: %{run} EACH

// The output has fewer elements than the input, but more bytes.
// REDEFINE: %{in} = memref<12xi8>
// RUN: %{run} EACH

// A smaller input scatters each of its objects.
// REDEFINE: %{in} = memref<12xi16>
// REDEFINE: %{from} = dimensionsFromStream [<size = 2, stride = 2>, <size = 3, stride = 4>, <size = 2, stride = 1>]
// REDEFINE: %{out} = memref<48xi8>
// REDEFINE: %{to} =
// RUN: %{run} EACH

// REDEFINE: %{in} = memref<16xi8>
// REDEFINE: %{from} =
// REDEFINE: %{out} = memref<4xi32>
// REDEFINE: %{to} = dimensionsToStream [<size = 3, stride = 1>]
// REDEFINE: %{pad} = {padDimensions = #aie<bd_pad_layout_array[<const_pad_before = 1, const_pad_after = 0>]>}
// RUN: %{run} PADDED
// PADDED: 0 0 1 2 0 4 5 6 0 8 9 10

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem FROM_STREAM}, 2 : i32) : !aie.objectfifo<IN_TYPE>
  aie.objectfifo @out(%mem TO_STREAM, {%shim}, 2 : i32) PADDING : !aie.objectfifo<OUT_TYPE>
  aie.objectfifo.link [@in] -> [@out]([] [])
  aie.runtime_sequence(%x: memref<12xi32>, %y: memref<12xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 12][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<12xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 12][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<12xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
