// Acquires and releases in cores become lock operations and a choice of buffer.
#pragma once

#include "Ring.h"

namespace tessera {

/// An acquire or a release.
struct Access {
  mlir::Operation *op = nullptr;
  mlir::StringAttr fifo;
  FifoPort port = FifoPort::Produce;
  int count = 0;

  bool isRelease() const { return llvm::isa<aie::ObjectFifoReleaseOp>(op); }
};

std::optional<Access> accessOf(mlir::Operation *op);
/// Begins an error with "uses @NAME".
mlir::InFlightDiagnostic errorOn(const Access &access);

// Each takes all that one core does at one end of a ring, in order.

/// Refuses counts that the ring cannot serve. A ring that `startsFull` may be a table of constants,
/// which the core never releases.
mlir::LogicalResult checkCounts(llvm::ArrayRef<Access> accesses, const RingParts &ring,
                                bool startsFull);

/// Leaves counters for foldCounters. `loc` is that of the ring's declaration, and `name` its name.
void lowerAccesses(aie::CoreOp core, llvm::ArrayRef<Access> accesses, const RingUser &user,
                   mlir::Location loc, mlir::StringAttr name);

} // namespace tessera
