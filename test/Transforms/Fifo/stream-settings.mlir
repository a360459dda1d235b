// RUN: aie-opt --split-input-file --aie-objectFifo-stateful-transform %s | FileCheck %s

// Neighbours do not share memory if the fifo has a setting that only a stream can carry out.
// CHECK-LABEL: aie.device
// CHECK: aie.flow(%{{.*}}, DMA : 1, %{{.*}}, DMA : 0)
// CHECK: aie.flow(%{{.*}}, DMA : 0, %{{.*}}, DMA : 1)
// CHECK: aie.packet_flow(1)
// CHECK: aie.packet_flow(0)
aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @sent(%a, {%b}, 1 : i32) {prod_dma_channel = 1 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @received(%a, {%b}, 1 : i32) {cons_dma_channels = array<i32: 1>} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @any(%b, {%a}, 1 : i32) {packet} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @given(%b, {%a}, 1 : i32) {packet_id = 0 : i8} : !aie.objectfifo<memref<8xi32>>
}

// -----

// CHECK-LABEL: aie.device
// CHECK: aie.dma_start(MM2S, 0, {{.*}}, repeat_count = 2)
aie.device(npu2) {
  %a = aie.tile(0, 1)
  %b = aie.tile(1, 1)
  aie.objectfifo @f(%a, {%b}, 1 : i32) {iter_count = 3 : i32} : !aie.objectfifo<memref<8xi32>>
}

// -----

// Initial values that a core replaces keep their locks.
// CHECK-LABEL: aie.device
// CHECK: sym_name = "f_prod_lock_0"
aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%tile, {%mem}, 1 : i32) {iter_count = 3 : i32} : !aie.objectfifo<memref<2xi32>> = [dense<1> : memref<2xi32>]
  aie.core(%tile) {
    %x = aie.objectfifo.acquire @f(Produce, 1) : memref<2xi32>
    aie.objectfifo.release @f(Produce, 1)
    aie.end
  }
}

// -----

// A layout of one element moves the whole word that it lies in.
// CHECK-LABEL: aie.device
// CHECK: aie.dma_bd(%{{.*}} : memref<2xbf16> {{(offset = 0 )?}}len = 2)
aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @f(%mem dimensionsToStream [<size = 1, stride = 2>, <size = 1, stride = 1>], {%tile}, 1 : i32) : !aie.objectfifo<memref<2xbf16>>
}
