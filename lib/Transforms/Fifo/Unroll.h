#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Fifo/Passes.h"

namespace tessera {

/// On an `scf.for`: how many passes bring every ring that it moves back to the same buffer.
constexpr llvm::StringLiteral kUnrollHint = "aie.unroll_hint";

void unrollFifoLoops(aie::DeviceOp device, bool defaultDynamic, Peeling peeling);

} // namespace tessera
