// What the ops that compute mean to a skeleton: their opcodes, and the time that they take.
#pragma once

#include "CoreSlice.h"
#include "tessera/Cores/Skeleton/Skeleton.h"
#include "tessera/Device/Timing.h"

namespace tessera {

struct BinaryOpcode {
  check::Opcode opcode;
  bool swapsOperands = false;
};

/// For the binary integer ops and comparisons of `arith` and `index`.
std::optional<BinaryOpcode> binaryOpcodeOf(mlir::Operation *op);

/// 64 for `index`.
uint8_t widthOf(mlir::Type integer);

/// Work that a skeleton leaves out.
struct Effort {
  uint64_t cycles = 0;
  uint64_t kernelCalls = 0;

  /// Saturates.
  void add(Effort other, uint64_t times = 1);
};

/// By the rates that `tessera run` uses, for the ops that are certain to execute. Calls count as
/// kernels, whatever is in them.
Effort effortOf(mlir::Operation *op, const CoreTiming &core);

} // namespace tessera
