// Transfers that split, with a trip count from the host, move the words that their patterns name.
// RUN: python3 -c "import array, sys; array.array('i', range(9000)).tofile(sys.stdout.buffer)" > %t.in
// RUN: tessera run %s --scalar 2=2 --in 0=%t.in --out 1=%t.out
// RUN: python3 -c "import array, sys; sys.exit(array.array('i', sys.stdin.buffer.read())[:4132:2].tolist() \
// RUN:   != [row * 4000 + 3 * i for row in range(2) for i in range(1033)])" < %t.out

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<1033xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<1033xi32>>
  aie.objectfifo.link [@in] -> [@out]([] [])
  aie.runtime_sequence(%x: memref<9000xi32>, %y: memref<4132xi32>, %rows: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %pitch = arith.constant 4000 : i32
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 2, 1033][0, 0, 2066, 2]) {id = 0 : i64, metadata = @out} : memref<4132xi32>
    scf.for %row = %c0 to %rows step %c1 : i32 {
      %start = arith.muli %row, %pitch : i32
      %task = aiex.dma_configure_task_for @in {
        aie.dma_bd(%x : memref<9000xi32> offset = %start len = 1033 sizes = [1033] strides = [3])
        aie.end
      } {issue_token = true}
      aiex.dma_start_task(%task)
      aiex.dma_await_task(%task)
      aiex.dma_free_task(%task)
    }
    aiex.npu.dma_wait {symbol = @out}
  }
}
