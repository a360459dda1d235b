// Each core waits for the other's object before it sends its own. The names are markup.
aie.device(npu2_2col) {
  %shim = aie.tile(0, 0)
  %left = aie.tile(0, 2)
  %right = aie.tile(1, 4)
  aie.objectfifo @"</script><img src=x onerror=say('ERROR')>"(%left, {%right}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @"<!--<script>/*SCRIPT*/&amp;\D8\B4"(%right, {%left}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%left, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>

  aie.core(%left) {
    %in = aie.objectfifo.acquire @"<!--<script>/*SCRIPT*/&amp;\D8\B4"(Consume, 1) : memref<16xi32>
    %next = aie.objectfifo.acquire @"</script><img src=x onerror=say('ERROR')>"(Produce, 1) : memref<16xi32>
    %out = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.objectfifo.release @"</script><img src=x onerror=say('ERROR')>"(Produce, 1)
    aie.objectfifo.release @"<!--<script>/*SCRIPT*/&amp;\D8\B4"(Consume, 1)
    aie.end
  }
  aie.core(%right) {
    %in = aie.objectfifo.acquire @"</script><img src=x onerror=say('ERROR')>"(Consume, 1) : memref<16xi32>
    %next = aie.objectfifo.acquire @"<!--<script>/*SCRIPT*/&amp;\D8\B4"(Produce, 1) : memref<16xi32>
    aie.objectfifo.release @"<!--<script>/*SCRIPT*/&amp;\D8\B4"(Produce, 1)
    aie.objectfifo.release @"</script><img src=x onerror=say('ERROR')>"(Consume, 1)
    aie.end
  }
  aie.runtime_sequence(%result: memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%result[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
