// Two devices, of which the first spans a whole Versal part.
aie.device(xcvc1902) @wide {
  %first = aie.tile(0, 1)
  %above = aie.tile(0, 2)
  %last = aie.tile(49, 8)
  aie.objectfifo @far(%first, {%last}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @near(%above, {%first}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.core(%above) {
    %object = aie.objectfifo.acquire @near(Produce, 1) : memref<256xi32>
    aie.objectfifo.release @near(Produce, 1)
    aie.end
  }
  aie.core(%first) {
    %object = aie.objectfifo.acquire @near(Consume, 1) : memref<256xi32>
    aie.objectfifo.release @near(Consume, 1)
    aie.end
  }
}
aie.device(npu2) @chain {
  %from = aie.tile(0, 2)
  %to = aie.tile(1, 2)
  aie.cascade_flow(%from, %to)
}
