// RUN: rm -rf %t && tessera compile %s -o %t
// RUN: FileCheck %s --check-prefixes=IR,FIRST --implicit-check-not=nocreateundeforpoison < %t/main_core_0_2.ll
// RUN: FileCheck %s --check-prefixes=IR,SECOND < %t/main_core_0_3.ll
// RUN: llvm-as %t/main_core_0_2.ll -o /dev/null
// RUN: aie-translate --aie-generate-ldscript --tilecol=0 --tilerow=3 %t/physical.mlir | diff - %t/main_core_0_3.ld.script
// RUN: FileCheck %s --check-prefix=SCRIPT < %t/main_core_0_3.ld.script

// Any 32-bit target will do to show that a linker takes the script.
// RUN: echo 'extern int lower; int x = 1; int core_0_3(void) { return lower + x; } void __start(void) {}' \
// RUN:   | clang -xc --target=i386-none-elf -fno-pic -fno-asynchronous-unwind-tables -c - -o %t/scale.o
// RUN: cd %t && ld.lld -m elf_i386 -T main_core_0_3.ld.script --orphan-handling=error -o core.elf
// RUN: llvm-nm %t/core.elf | FileCheck %s --check-prefix=LINKED

// The two cores share one lowering, and each gets its own names.
// IR: target triple = "aie2"
// FIRST: @lower = external global [64 x i32], align 32
// SECOND: @"upper half" = external global [64 x i32], align 32
// FIRST: define void @core_0_2()
// SECOND: define void @core_0_3()
// IR: icmp slt i64 %{{.*}}, 9223372036854775807
// IR: call void @llvm.aie2.acquire(i32 49, i32 -1)
// FIRST: call void @scale(ptr @lower)
// SECOND: call void @scale(ptr @"upper half")
// IR: load i32, ptr @{{[^,]*$}}

// SCRIPT: data (!RX) : ORIGIN = 0x74100, LENGTH = 0xBF00
// SCRIPT: _sp_start_value_DM_stack = 0x70000;
// SCRIPT: lower = 0x40400;
// SCRIPT: "upper half" = 0x74000;
// SCRIPT: PROVIDE(main = core_0_3);
// SCRIPT: INPUT(scale.o)

// LINKED: 00040400 A lower
// LINKED: 00074100 D x

aie.device(npu1) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %lower = aie.buffer(%a) {sym_name = "lower", address = 1024 : i32} : memref<64xi32>
  %upper = aie.buffer(%b) {sym_name = "upper half", address = 16384 : i32} : memref<64xi32>
  %ready_a = aie.lock(%a, 1)
  %ready_b = aie.lock(%b, 1)
  func.func private @scale(memref<64xi32>) attributes {link_with = "scale.o"}
  aie.core(%a) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %forever = arith.constant 9223372036854775807 : index
    scf.for %i = %c0 to %forever step %c1 {
      aie.use_lock(%ready_a, AcquireGreaterEqual, 1)
      func.call @scale(%lower) : (memref<64xi32>) -> ()
      %x = memref.load %lower[%c0] : memref<64xi32>
      %y = arith.maxsi %x, %x : i32
      %z = math.absi %y : i32
      memref.store %z, %lower[%c1] : memref<64xi32>
    }
    aie.end
  }
  aie.core(%b) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %forever = arith.constant 9223372036854775807 : index
    scf.for %i = %c0 to %forever step %c1 {
      aie.use_lock(%ready_b, AcquireGreaterEqual, 1)
      func.call @scale(%upper) : (memref<64xi32>) -> ()
      %x = memref.load %upper[%c0] : memref<64xi32>
      %y = arith.maxsi %x, %x : i32
      %z = math.absi %y : i32
      memref.store %z, %upper[%c1] : memref<64xi32>
    }
    aie.end
  }
}
