// What is certain about the course of a core's body, whatever its data.
#pragma once

#include "mlir/IR/Operation.h"

namespace tessera {

/// The values of a counted loop's variable.
struct LoopRange {
  int64_t first = 0;
  int64_t last = 0;
};

/// Nothing unless `op` is a loop with constant bounds and at least one trip.
std::optional<LoopRange> rangeOfLoop(mlir::Operation *op);

/// Whether `op` is in a core, and no branch or empty loop can lead past it.
bool isAlwaysReached(mlir::Operation *op);

} // namespace tessera
