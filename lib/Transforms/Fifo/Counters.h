// Counters: words on a core's stack that track its place in a fifo. They live in memory so that
// they need no threading through whatever control flow the core has.
#pragma once

#include "tessera/Dialect/Queries.h"

#include "mlir/IR/Builders.h"

namespace tessera {

/// Creates a counter that starts at 0, at the top of the core.
mlir::Value createCounter(aie::CoreOp core, mlir::Location loc);

/// Replaces each read of a counter that has one value on every path by that value, simplifies what
/// depends on it, and removes the counters that nothing reads.
void foldCounters(aie::CoreOp core);

} // namespace tessera
