// A core with no kernel can be too slow as well: six tasks then meet in a queue that holds five.
// RUN: tessera check %s --no-enforce-dma-queue-depth 2>&1 | FileCheck %s
// CHECK: warning: the design works only while its cores and transfers are fast: a task {{.*}} is lost
// CHECK: runs to its end

!object = memref<48xi32>
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<!object>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<!object>
  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %words = arith.constant 48 : index
    cf.br ^next
  ^next:
    %x = aie.objectfifo.acquire @in(Consume, 1) : !object
    %y = aie.objectfifo.acquire @out(Produce, 1) : !object
    scf.for %i = %zero to %words step %one {
      %value = memref.load %x[%i] : !object
      %square = arith.muli %value, %value : i32
      memref.store %square, %y[%i] : !object
    }
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^next
  }
  aie.runtime_sequence(%x: !object, %y: !object) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %five = arith.constant 5 : index
    %part = aiex.dma_configure_task_for @out { aie.dma_bd(%y : !object offset = 0 len = 8) aie.end }
    %last = aiex.dma_configure_task_for @out { aie.dma_bd(%y : !object offset = 8 len = 8) aie.end } {issue_token = true}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 48][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : !object
    scf.for %each = %zero to %five step %one {
      aiex.dma_start_task(%part)
    }
    aiex.dma_start_task(%last)
    aiex.dma_await_task(%last)
  }
}
