// Shorthands and retired ops.
aie.device(xcvc1902) @herds {
  %workers = aiex.herd[3][3]
  %feeders = aiex.herd[3][3]
  aiex.place(%workers, %feeders, 4, -3)
  %both = aiex.iter(0, 2, 1)
  %first = aiex.iter(0, 1, 1)
  %all = aiex.select(%workers, %both, %first)
  %one = aiex.select(%feeders, %first, %first)
  aiex.route(<%one, DMA : 1>, <%all, DMA : 1>)
  %place = arith.constant 8 : index
  %tile = aiex.getTile(%place, %place)
  aiex.connection(%tile, Core : 0, %tile, DMA : 0)
}
aie.device(xcvc1902) @fans {
  %a = aie.tile(1, 1)
  %b = aie.tile(2, 2)
  %c = aie.tile(3, 3)
  aiex.multicast(%a, DMA : 0) { aiex.multi_dest<%b, DMA : 1> }
  aiex.broadcast_packet(%b, DMA : 1) {
    aiex.bp_id(4) { aiex.bp_dest<%c, DMA : 0> }
  }
}
aie.device(xcvc1902) @tokens {
  %from = aie.tile(2, 2)
  %to = aie.tile(2, 3)
  %out = aie.buffer(%from) : memref<8xi32>
  %in = aie.buffer(%to) : memref<8xi32>
  aiex.token(10) {sym_name = "turn"}
  aiex.token(0) {sym_name = "other"}
  aie.core(%from) {
    aiex.useToken @turn(Acquire, 10)
    aiex.useToken @turn(Release, 11)
    aiex.useToken @other(Acquire, 0)
    aie.end
  }
  aie.core(%to) {
    aiex.useToken @turn(Acquire, 12)
    aie.end
  }
  aiex.memcpy @turn(11, 12) (%from : <%out, 0, 2>, %to : <%in, 0, 2>) : (memref<8xi32>, memref<8xi32>)
}
aie.device(npu1) @processes {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  aie.objectfifo @rows(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @columns(%a, {%b}, 3 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func private @work()
  func.func private @rest()
  %ones = arith.constant dense<1> : tensor<1xi32>
  %passes = arith.constant 4 : index
  aie.objectfifo.register_process @rows(Consume, %ones : tensor<1xi32>, %ones : tensor<1xi32>, @work, %passes)
  aie.objectfifo.register_process @columns(Consume, %ones : tensor<1xi32>, %ones : tensor<1xi32>, @rest, %passes)
}
