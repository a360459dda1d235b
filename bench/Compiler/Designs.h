// The designs that the simulator's benchmarks run, as MLIR text.
#pragma once

#include <string>

namespace tessera::bench {

/// The side of the blocks that examples/matmul_int16 multiplies.
constexpr int kBlock = 64;

/// One core calls that example's kernel so many times, on blocks that stay in its memory.
std::string kernelLoopDesign(int calls);

/// The same for matmul.s, whose ELF has this path.
std::string machineLoopDesign(const std::string &elf);

/// The product of two square matrices on all 32 cores of npu2. `side` is a multiple of 512.
std::string wholeArrayDesign(int side);

/// Objects of 4 KiB go through a shim, a mem tile and a core that copies them, and back.
std::string roundTripDesign(long words);

} // namespace tessera::bench
