// Each kind of sender gets its route's header, and packet routes may merge at an endpoint.
// RUN: aie-opt --aie-assign-bd-ids --aie-resolve-routes %s | FileCheck %s --check-prefix IR
// RUN: %words 5 6 > %t.in
// RUN: tessera run %s --in 0=%t.in --out 1=%t.bin && %show %t.bin | FileCheck %s --match-full-lines
// IR: aie.packet_flow(0)
// IR: aie.packet_flow(9)
// IR: aie.packet_flow(1)
// CHECK: 5 6 7 8 7 8

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.route_endpoint @host(%shim) DMA
  aie.route_endpoint @back(%shim) DMA
  aie.route_endpoint @task(%mem) DMA
  aie.route_endpoint @program(%tile) DMA {channelIndex = 1 : i32}
  aie.route from @host to [@back] {packet}
  aie.route from @task to [@back] {packet, packet_id = 9 : i8}
  aie.route from @program to [@back] {packet}
  %stored = aie.buffer(%mem) : memref<2xi32> = dense<[7, 8]>
  %local = aie.buffer(%tile) : memref<2xi32> = dense<[7, 8]>
  %go = aie.lock(%tile, 0) {init = 0 : i32}
  %gone = aie.lock(%tile, 1) {init = 0 : i32}
  aie.mem(%tile) {
    %0 = aie.dma(MM2S, 1) [{
      aie.use_lock(%go, AcquireGreaterEqual, 1)
      aie.dma_bd(%local : memref<2xi32>)
      aie.use_lock(%gone, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%x: memref<2xi32>, %y: memref<6xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 0 : i64, metadata = @host} : memref<2xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @back} : memref<6xi32>
    aiex.npu.dma_wait {symbol = @back}
    %send = aiex.dma_configure_task_for @task {
      aie.dma_bd(%stored : memref<2xi32>)
      aie.end
    }
    aiex.dma_start_task(%send)
    aiex.set_lock(%go, 1)
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 2][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @back} : memref<6xi32>
    aiex.npu.dma_wait {symbol = @back}
  }
}
