// Each of the eight columns takes an eighth of a vector and adds its own column number to it.
aie.device(npu2) {
  func.func private @add(memref<128xi32>, memref<128xi32>, i32) attributes {link_with = "add.o"}

  %shim0 = aie.tile(0, 0)
  %tile0 = aie.tile(0, 2)
  aie.objectfifo @in0(%shim0, {%tile0}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out0(%tile0, {%shim0}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile0) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 0 : i32
    %in = aie.objectfifo.acquire @in0(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out0(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in0(Consume, 1)
    aie.objectfifo.release @out0(Produce, 1)
    cf.br ^loop
  }

  %shim1 = aie.tile(1, 0)
  %tile1 = aie.tile(1, 2)
  aie.objectfifo @in1(%shim1, {%tile1}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out1(%tile1, {%shim1}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile1) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 1 : i32
    %in = aie.objectfifo.acquire @in1(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out1(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in1(Consume, 1)
    aie.objectfifo.release @out1(Produce, 1)
    cf.br ^loop
  }

  %shim2 = aie.tile(2, 0)
  %tile2 = aie.tile(2, 2)
  aie.objectfifo @in2(%shim2, {%tile2}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out2(%tile2, {%shim2}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile2) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 2 : i32
    %in = aie.objectfifo.acquire @in2(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out2(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in2(Consume, 1)
    aie.objectfifo.release @out2(Produce, 1)
    cf.br ^loop
  }

  %shim3 = aie.tile(3, 0)
  %tile3 = aie.tile(3, 2)
  aie.objectfifo @in3(%shim3, {%tile3}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out3(%tile3, {%shim3}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile3) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 3 : i32
    %in = aie.objectfifo.acquire @in3(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out3(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in3(Consume, 1)
    aie.objectfifo.release @out3(Produce, 1)
    cf.br ^loop
  }

  %shim4 = aie.tile(4, 0)
  %tile4 = aie.tile(4, 2)
  aie.objectfifo @in4(%shim4, {%tile4}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out4(%tile4, {%shim4}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile4) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 4 : i32
    %in = aie.objectfifo.acquire @in4(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out4(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in4(Consume, 1)
    aie.objectfifo.release @out4(Produce, 1)
    cf.br ^loop
  }

  %shim5 = aie.tile(5, 0)
  %tile5 = aie.tile(5, 2)
  aie.objectfifo @in5(%shim5, {%tile5}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out5(%tile5, {%shim5}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile5) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 5 : i32
    %in = aie.objectfifo.acquire @in5(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out5(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in5(Consume, 1)
    aie.objectfifo.release @out5(Produce, 1)
    cf.br ^loop
  }

  %shim6 = aie.tile(6, 0)
  %tile6 = aie.tile(6, 2)
  aie.objectfifo @in6(%shim6, {%tile6}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out6(%tile6, {%shim6}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile6) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 6 : i32
    %in = aie.objectfifo.acquire @in6(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out6(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in6(Consume, 1)
    aie.objectfifo.release @out6(Produce, 1)
    cf.br ^loop
  }

  %shim7 = aie.tile(7, 0)
  %tile7 = aie.tile(7, 2)
  aie.objectfifo @in7(%shim7, {%tile7}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.objectfifo @out7(%tile7, {%shim7}, 2 : i32) : !aie.objectfifo<memref<128xi32>>
  aie.core(%tile7) {
    cf.br ^loop
  ^loop:
    %column = arith.constant 7 : i32
    %in = aie.objectfifo.acquire @in7(Consume, 1) : memref<128xi32>
    %out = aie.objectfifo.acquire @out7(Produce, 1) : memref<128xi32>
    func.call @add(%in, %out, %column) : (memref<128xi32>, memref<128xi32>, i32) -> ()
    aie.objectfifo.release @in7(Consume, 1)
    aie.objectfifo.release @out7(Produce, 1)
    cf.br ^loop
  }

  aie.runtime_sequence(%in: memref<4096xi32>, %out: memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in0} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out0} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 512][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in1} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 512][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out1} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 1024][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in2} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 1024][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out2} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 1536][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in3} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 1536][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out3} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 2048][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in4} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 2048][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out4} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 2560][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in5} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 2560][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out5} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 3072][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in6} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 3072][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out6} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 3584][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in7} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 3584][1, 1, 1, 512][0, 0, 0, 1]) {id = 1 : i64, metadata = @out7} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @out0}
    aiex.npu.dma_wait {symbol = @out1}
    aiex.npu.dma_wait {symbol = @out2}
    aiex.npu.dma_wait {symbol = @out3}
    aiex.npu.dma_wait {symbol = @out4}
    aiex.npu.dma_wait {symbol = @out5}
    aiex.npu.dma_wait {symbol = @out6}
    aiex.npu.dma_wait {symbol = @out7}
  }
}
