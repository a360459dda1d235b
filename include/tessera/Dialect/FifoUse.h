// What a core's body did with fifos, kept once they are lowered, so that a run can tell which
// objects the core holds.
#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// One end of a fifo with counting locks.
struct FifoUse {
  mlir::StringAttr fifo;
  aie::LockOp acquired;
  aie::LockOp released;
  int64_t weight = 1;                       ///< What one object counts for on a lock.
  llvm::SmallVector<aie::BufferOp> buffers; ///< In the order in which the core gets them.
};

void addFifoUse(aie::CoreOp core, FifoUse use);

/// Finds the buffers and locks of one device by name.
class FifoUseReader {
public:
  explicit FifoUseReader(aie::DeviceOp device);
  /// Reports a record that is malformed, or that names something which the device lacks.
  mlir::FailureOr<llvm::SmallVector<FifoUse>> usesOf(aie::CoreOp core) const;

private:
  std::optional<FifoUse> parse(mlir::Attribute record) const;

  llvm::DenseMap<mlir::Attribute, aie::BufferOp> buffers;
  llvm::DenseMap<mlir::Attribute, aie::LockOp> locks;
};

} // namespace tessera
