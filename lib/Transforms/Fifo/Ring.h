// A ring of buffers with its locks, whether a fifo or a pool asks for it.
#pragma once

#include "tessera/Transforms/Fifo/FifoRules.h"

namespace tessera {

struct RingParts {
  int depth = 0;
  llvm::SmallVector<Segment, 1> segments;
  /// What one object counts for on a lock: how many times it is sent.
  int weight = 1;
  bool hasLocks = true;

  // Set once the ops exist.
  llvm::SmallVector<mlir::Value> buffers;
  /// Per segment, the lock that counts empty slots and then the one that counts full slots. On
  /// AIE1, one lock per buffer.
  llvm::SmallVector<mlir::Value> locks;

  mlir::Value emptyLock(int segment) const { return locks[2 * segment]; }
  mlir::Value fullLock(int segment) const { return locks[2 * segment + 1]; }
};

/// A core or a channel that fills or drains some segments of a ring.
struct RingUser {
  const RingParts &ring;
  bool fills = false;
  llvm::SmallVector<int> segments = {0};
};

} // namespace tessera
