#include "Designs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <vector>

namespace tessera::bench {
namespace {

constexpr int kRows = 4;
constexpr int kColumns = 8;

/// Puts the values for $0, $1 and so on, since MLIR has too many braces for formatv.
template <typename... Values>
std::string fill(std::string text, const Values &...values) {
  const std::vector<std::string> strings{llvm::formatv("{0}", values).str()...};
  for (size_t at = 0; (at = text.find('$', at)) != std::string::npos;)
    text.replace(at, 2, strings.at(text[at + 1] - '0'));
  return text;
}

constexpr const char *kKernels = R"(
  func.func private @clear(memref<4096xi32>)
  func.func private @multiply_add(memref<4096xi16>, memref<4096xi16>, memref<4096xi32>))";

constexpr const char *kConstants = R"(
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index)";

constexpr const char *kBlockSequence = R"(
  aie.runtime_sequence(%a: memref<4096xi16>, %b: memref<4096xi16>, %c: memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @a} : memref<4096xi16>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @b} : memref<4096xi16>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 2 : i64, metadata = @c} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @c}
  })";

std::string coreNames(int row, int column, int rowStep, int count) {
  std::vector<std::string> names;
  for (int i = 0; i < count; ++i)
    names.push_back(fill("%core$0_$1", row + i * rowStep, column + i * (1 - rowStep)));
  return llvm::join(names, ", ");
}

/// Blocks go from a shim to cores, and the mem tile cuts them into tiles that are `width` wide.
std::string inputFifos(const std::string &name, int column, const std::string &cores, int width) {
  return fill(R"(
  aie.objectfifo @$0(%shim$1, {%mem$1}, 2 : i32) : !aie.objectfifo<memref<4096xi16>>
  aie.objectfifo @$0_tiles(%mem$1 dimensionsToStream [<size = 16, stride = 256>,
      <size = $3, stride = $4>, <size = 4, stride = 64>, <size = $4, stride = 1>],
      {$2}, 2 : i32) : !aie.objectfifo<memref<4096xi16>>
  aie.objectfifo.link [@$0] -> [@$0_tiles]([] []))",
              name, column, cores, kBlock / width, width);
}

std::string outputFifos(int column) {
  std::string text;
  for (int row = 0; row < kRows; ++row)
    text += fill(R"(
  aie.objectfifo @c$0_$1(%core$0_$1, {%mem$1}, 1 : i32) : !aie.objectfifo<memref<4096xi32>>)",
                 row, column);
  return text + fill(R"(
  aie.objectfifo @c$0(%mem$0 dimensionsToStream [<size = 16, stride = 256>, <size = 4, stride = 8>,
      <size = 8, stride = 32>, <size = 8, stride = 1>],
      {%shim$0}, 2 : i32) : !aie.objectfifo<memref<16384xi32>>
  aie.objectfifo.link [@c0_$0, @c1_$0, @c2_$0, @c3_$0] -> [@c$0]([0, 4096, 8192, 12288] []))",
                     column);
}

std::string multiplyingCore(int row, int column, int steps) {
  return fill(R"(
  aie.core(%core$0_$1) {$2
    %steps = arith.constant $3 : index
    scf.for %block = %zero to %forever step %one {
      %c = aie.objectfifo.acquire @c$0_$1(Produce, 1) : memref<4096xi32>
      func.call @clear(%c) : (memref<4096xi32>) -> ()
      scf.for %step = %zero to %steps step %one {
        %a = aie.objectfifo.acquire @a$0_tiles(Consume, 1) : memref<4096xi16>
        %b = aie.objectfifo.acquire @b$1_tiles(Consume, 1) : memref<4096xi16>
        func.call @multiply_add(%a, %b, %c) : (memref<4096xi16>, memref<4096xi16>, memref<4096xi32>) -> ()
        aie.objectfifo.release @a$0_tiles(Consume, 1)
        aie.objectfifo.release @b$1_tiles(Consume, 1)
      }
      aie.objectfifo.release @c$0_$1(Produce, 1)
    }
    aie.end
  })",
              row, column, kConstants, steps);
}

/// The transfers for the rows of C from `top` that the array computes at once.
std::string bandTransfers(int side, int top) {
  constexpr const char *kTransfer = R"(
    aiex.npu.dma_memcpy_nd(%$0[0, 0, $2, $3][$4, 64][$5, $6, 1]) {id = $7 : i64, metadata = @$0$1} : memref<$8>)";
  const int passes = side / (kColumns * kBlock);
  const std::string blocks = fill("$0, $1, 64", passes, side / kBlock);
  const std::string narrow = fill("$0xi16", side * side);
  std::string text;
  for (int column = 0; column < kColumns; ++column) {
    text += fill(kTransfer, "c", column, top, column * kBlock, fill("1, $0, 256", passes), "0, 512",
                 side, 0, fill("$0xi32", side * side));
    text += fill(kTransfer, "b", column, 0, column * kBlock, blocks, fill("512, $0", kBlock * side),
                 side, 1, narrow);
  }
  for (int row = 0; row < kRows; ++row)
    text += fill(kTransfer, "a", row, top + row * kBlock, 0, blocks, "0, 64", side, 2, narrow);
  for (int column = 0; column < kColumns; ++column)
    text += fill("\n    aiex.npu.dma_wait {symbol = @c$0}", column);
  return text;
}

} // namespace

std::string machineLoopDesign(const std::string &elf) {
  return fill(R"(aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  %x = aie.buffer(%core) {address = 0x4000 : i32} : memref<4096xi16>
  %y = aie.buffer(%core) {address = 0x8000 : i32} : memref<4096xi16>
  %z = aie.buffer(%core) {address = 0xC000 : i32} : memref<4096xi32> = dense<0>
  %arrived = aie.lock(%core, 0) {init = 0 : i32}
  %summed = aie.lock(%core, 1) {init = 0 : i32}
  %x_free = aie.lock(%core, 2) {init = 1 : i32}
  %y_free = aie.lock(%core, 3) {init = 1 : i32}
  %z_free = aie.lock(%core, 4) {init = 0 : i32}
  aie.flow(%shim, DMA : 0, %core, DMA : 0)
  aie.flow(%shim, DMA : 1, %core, DMA : 1)
  aie.flow(%core, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @a(%shim, MM2S, 0)
  aie.shim_dma_allocation @b(%shim, MM2S, 1)
  aie.shim_dma_allocation @c(%shim, S2MM, 0)
  aie.core(%core) {
    aie.end
  } {elf_file = "$0"}
  aie.mem(%core) {
    aie.dma_start(S2MM, 0, ^x, ^second)
  ^x:
    aie.use_lock(%x_free, AcquireGreaterEqual, 1)
    aie.dma_bd(%x : memref<4096xi16>, 0, 4096)
    aie.use_lock(%arrived, Release, 1)
    aie.next_bd ^x
  ^second:
    aie.dma_start(S2MM, 1, ^y, ^third)
  ^y:
    aie.use_lock(%y_free, AcquireGreaterEqual, 1)
    aie.dma_bd(%y : memref<4096xi16>, 0, 4096)
    aie.use_lock(%arrived, Release, 1)
    aie.next_bd ^y
  ^third:
    aie.dma_start(MM2S, 0, ^z, ^end)
  ^z:
    aie.use_lock(%summed, AcquireGreaterEqual, 1)
    aie.dma_bd(%z : memref<4096xi32>, 0, 4096)
    aie.use_lock(%z_free, Release, 1)
    aie.next_bd ^z
  ^end:
    aie.end
  }$1
})",
              elf, kBlockSequence);
}

std::string kernelLoopDesign(int calls) {
  return fill(R"(aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.objectfifo @a(%shim, {%core}, 1 : i32) : !aie.objectfifo<memref<4096xi16>>
  aie.objectfifo @b(%shim, {%core}, 1 : i32) : !aie.objectfifo<memref<4096xi16>>
  aie.objectfifo @c(%core, {%shim}, 1 : i32) : !aie.objectfifo<memref<4096xi32>>$0
  aie.core(%core) {$1
    %calls = arith.constant $2 : index
    %a = aie.objectfifo.acquire @a(Consume, 1) : memref<4096xi16>
    %b = aie.objectfifo.acquire @b(Consume, 1) : memref<4096xi16>
    %c = aie.objectfifo.acquire @c(Produce, 1) : memref<4096xi32>
    func.call @clear(%c) : (memref<4096xi32>) -> ()
    scf.for %call = %zero to %calls step %one {
      func.call @multiply_add(%a, %b, %c) : (memref<4096xi16>, memref<4096xi16>, memref<4096xi32>) -> ()
    }
    aie.objectfifo.release @c(Produce, 1)
    aie.end
  }$3
})",
              kKernels, kConstants, calls, kBlockSequence);
}

std::string wholeArrayDesign(int side) {
  std::string text = std::string("aie.device(npu2) {") + kKernels;
  for (int column = 0; column < kColumns; ++column) {
    text += fill("\n  %shim$0 = aie.tile($0, 0)\n  %mem$0 = aie.tile($0, 1)", column);
    for (int row = 0; row < kRows; ++row)
      text += fill("\n  %core$0_$1 = aie.tile($1, $2)", row, column, row + 2);
  }
  // A row of cores shares its blocks of A, and a column its blocks of B.
  for (int row = 0; row < kRows; ++row)
    text += inputFifos(fill("a$0", row), 2 * row, coreNames(row, 0, 0, kColumns), 4);
  for (int column = 0; column < kColumns; ++column) {
    text += inputFifos(fill("b$0", column), column, coreNames(0, column, 1, kRows), 8);
    text += outputFifos(column);
    for (int row = 0; row < kRows; ++row)
      text += multiplyingCore(row, column, side / kBlock);
  }
  text +=
      fill("\n  aie.runtime_sequence(%a: memref<$0xi16>, %b: memref<$0xi16>, %c: memref<$0xi32>) {",
           side * side);
  for (int top = 0; top < side; top += kRows * kBlock)
    text += bandTransfers(side, top);
  return text + "\n  }\n}\n";
}

std::string roundTripDesign(long words) {
  return fill(R"(aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %core = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo @up(%mem, {%core}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo.link [@in] -> [@up]([] [])
  aie.objectfifo @down(%core, {%mem}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo.link [@down] -> [@out]([] [])
  func.func private @copy(memref<1024xi32>, memref<1024xi32>)
  aie.core(%core) {$0
    scf.for %object = %zero to %forever step %one {
      %from = aie.objectfifo.acquire @up(Consume, 1) : memref<1024xi32>
      %to = aie.objectfifo.acquire @down(Produce, 1) : memref<1024xi32>
      func.call @copy(%from, %to) : (memref<1024xi32>, memref<1024xi32>) -> ()
      aie.objectfifo.release @up(Consume, 1)
      aie.objectfifo.release @down(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%in: memref<$1xi32>, %out: memref<$1xi32>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 1, $1][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<$1xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 1, $1][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<$1xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
})",
              kConstants, words);
}

} // namespace tessera::bench
