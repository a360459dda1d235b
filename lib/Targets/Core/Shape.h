#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// A core's code, apart from which buffers it works on.
struct CoreShape {
  /// Equal for two cores of a device exactly if one program can serve both.
  std::vector<uintptr_t> code;
  llvm::SmallVector<aie::BufferOp> buffers; ///< In order of first use.

  static mlir::FailureOr<CoreShape> of(aie::CoreOp core);
};

} // namespace tessera
