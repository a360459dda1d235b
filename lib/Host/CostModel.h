#pragma once

#include "llvm/IR/BasicBlock.h"

namespace tessera::host {

struct Cost {
  uint64_t cycles = 0;
  uint64_t vectorCycles = 0; ///< Those in which the vector unit works.
};

/// An estimate of the cycles that a core takes to run the instructions once, callees aside. It
/// depends only on the IR, never on the host.
Cost estimateCost(llvm::iterator_range<llvm::BasicBlock::const_iterator> instructions);

} // namespace tessera::host
