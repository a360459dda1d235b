// Five packet fifos meet in a join, and one column has four wires for them. Whichever two share
// one, the first can fill its segments and then keep the second from completing the object.
// RUN: not tessera compile %s -o %t.out 2>&1 | FileCheck %s -DLEVEL=error --check-prefixes CHECK,REFUSED
// RUN: tessera compile %s -o %t.out --allow-deadlock-prone-routing 2>&1 | FileCheck %s -DLEVEL=warning
// CHECK: [[LEVEL]]: found no routing that is safe from deadlock: {{.*}} while they stall on DMA : {{.}} of tile (0, 1)
// REFUSED-SAME: --allow-deadlock-prone-routing builds it anyway
// CHECK: note: fifo @{{.}}, from DMA : {{.*}} holds the arbiter
// CHECK: note: fifo @{{.}}, from DMA : {{.*}} waits for it

// Cores that send no more than the join has room for never stall.
// RUN: sed 's/constant 3 :/constant 2 :/' %s > %t.mlir
// RUN: tessera compile %t.mlir -o %t.out

aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %low = aie.tile(0, 2)
  %middle = aie.tile(0, 3)
  %high = aie.tile(0, 4)
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %objects = arith.constant 3 : index
  aie.objectfifo @a(%low, {%mem}, 2 : i32) {packet} : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%low, {%mem}, 2 : i32) {packet} : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @c(%middle, {%mem}, 2 : i32) {packet} : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @d(%middle, {%mem}, 2 : i32) {packet} : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @e(%high, {%mem}, 2 : i32) {packet} : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @all(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<320xi32>>
  aie.objectfifo.link [@a, @b, @c, @d, @e] -> [@all]([0, 64, 128, 192, 256] [])
  aie.core(%low) {
    scf.for %i = %zero to %objects step %one {
      %a = aie.objectfifo.acquire @a(Produce, 1) : memref<64xi32>
      aie.objectfifo.release @a(Produce, 1)
      %b = aie.objectfifo.acquire @b(Produce, 1) : memref<64xi32>
      aie.objectfifo.release @b(Produce, 1)
    }
    aie.end
  }
  aie.core(%middle) {
    scf.for %i = %zero to %objects step %one {
      %c = aie.objectfifo.acquire @c(Produce, 1) : memref<64xi32>
      aie.objectfifo.release @c(Produce, 1)
      %d = aie.objectfifo.acquire @d(Produce, 1) : memref<64xi32>
      aie.objectfifo.release @d(Produce, 1)
    }
    aie.end
  }
  aie.core(%high) {
    scf.for %i = %zero to %objects step %one {
      %e = aie.objectfifo.acquire @e(Produce, 1) : memref<64xi32>
      aie.objectfifo.release @e(Produce, 1)
    }
    aie.end
  }
}
