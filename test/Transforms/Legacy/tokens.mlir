// RUN: aie-opt --aie-create-cores --aie-lower-memcpy --aie-create-locks %s | FileCheck %s --implicit-check-not aiex. --implicit-check-not func.
// RUN: tessera compile %s -o %t

// The tiles are neighbours, yet each DMA waits only for its own core.
// CHECK: %[[SENT:.*]] = aie.lock(%tile_2_2) {init = 0 : i32}
// CHECK: %[[ARRIVED:.*]] = aie.lock(%tile_2_3) {init = 0 : i32}
// CHECK: aie.flow(%tile_2_2, DMA : 1, %tile_2_3, DMA : 0)
// CHECK: aie.core(%tile_2_2)
// CHECK:   memref.store %{{.*}}, %buffer_2_2[]
// CHECK:   aie.use_lock(%[[SENT]], Release, %c1
// CHECK: aie.core(%tile_2_3)
// CHECK:   aie.use_lock(%[[ARRIVED]], Acquire, %c1
// CHECK:   aie.use_lock(%[[ARRIVED]], Release, %c0
// CHECK:   memref.load %buffer_2_3[]
// CHECK: aie.mem(%tile_2_2)
// CHECK:   aie.dma_start(MM2S, 1,
// CHECK:   aie.use_lock(%[[SENT]], Acquire, %c1
// CHECK:   aie.dma_bd(%buffer_2_2
// CHECK:   aie.use_lock(%[[SENT]], Release, %c0
// CHECK: aie.mem(%tile_2_3)
// CHECK-NOT: aie.use_lock
// CHECK:   aie.dma_bd(%buffer_2_3
// CHECK:   aie.use_lock(%[[ARRIVED]], Release, %c1
aie.device(xcvc1902) {
  %from = aie.tile(2, 2)
  %to = aie.tile(2, 3)
  aie.flow(%from, DMA : 0, %to, Core : 0)
  %out = memref.alloc() : memref<i32>
  %in = memref.alloc() : memref<i32>
  %answer = arith.constant 42 : i32
  aiex.token(10) {sym_name = "turn"}
  func.func @fill(%slot: memref<i32>, %value: i32) {
    aiex.useToken @turn(Acquire, 10)
    memref.store %value, %slot[] : memref<i32>
    aiex.useToken @turn(Release, 11)
    return
  }
  func.func @read(%slot: memref<i32>) {
    aiex.useToken @turn(Acquire, 12)
    %value = memref.load %slot[] : memref<i32>
    return
  }
  func.call @fill(%out, %answer) {aie.x = 2, aie.y = 2} : (memref<i32>, i32) -> ()
  func.call @read(%in) {aie.x = 2, aie.y = 3} : (memref<i32>) -> ()
  aiex.memcpy @turn(11, 12) (%from : <%out, 0, 1>, %to : <%in, 0, 1>) : (memref<i32>, memref<i32>)
}
